package call

import (
	"debug/dwarf"
	"debug/elf"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"grader/grader/csource"
	"grader/internal/c/isolate"
)

// A Signature is a function as gcc understands it, and how its body uses each parameter.
type Signature struct {
	Name string
	// Header is its first line, as written.
	Header     string
	returns    dwarf.Type
	parameters []declared
	isVariadic bool
	// frees is true if it may free or move a block, and allocates if it may get one.
	frees, allocates bool
}

type declared struct {
	name string
	dwarf.Type
	// sizes are what stands in each pair of square brackets after its name, which gcc forgets.
	sizes []string
	// isIndexed is true if the body treats it as an array, and isPassedOn if it hands it to a function.
	isIndexed, isPassedOn bool
	// isStoredFirst is true if the first thing that the body does with it is to store through it.
	isStoredFirst bool
	// isRead is true if the body does anything else with it.
	isRead bool
}

// isFixed reports whether its declaration gives its length.
func (d declared) isFixed() bool { return len(d.sizes) > 0 && d.sizes[0] != "" }

// ErrNoFunction means that a program does not define the function.
var ErrNoFunction = errors.New("there is no such function")

// ReadSignature takes a program that was built with debugging data, and its source.
func ReadSignature(binary, source, name string) (Signature, error) {
	file, err := elf.NewFile(strings.NewReader(binary))
	if err != nil {
		return Signature{}, err
	}
	data, err := file.DWARF()
	if err != nil {
		return Signature{}, err
	}
	reader := data.Reader()
	for {
		entry, err := reader.Next()
		if err != nil {
			return Signature{}, err
		}
		if entry == nil {
			return Signature{}, ErrNoFunction
		}
		isDefinition := entry.Tag == dwarf.TagSubprogram && entry.Val(dwarf.AttrLowpc) != nil
		if isDefinition && entry.Val(dwarf.AttrName) == name {
			s, err := readDefinition(data, reader, entry)
			s.Name = name
			s.readSource(source)
			return s, err
		}
	}
}

func readDefinition(data *dwarf.Data, reader *dwarf.Reader, function *dwarf.Entry) (s Signature, err error) {
	typeOf := func(entry *dwarf.Entry) (dwarf.Type, error) {
		offset, hasType := entry.Val(dwarf.AttrType).(dwarf.Offset)
		if !hasType {
			return &dwarf.VoidType{}, nil
		}
		return data.Type(offset)
	}
	s.returns, err = typeOf(function)
	for err == nil && function.Children {
		var entry *dwarf.Entry
		entry, err = reader.Next()
		if err != nil || entry == nil || entry.Tag == 0 {
			break
		}
		s.isVariadic = s.isVariadic || entry.Tag == dwarf.TagUnspecifiedParameters
		if entry.Tag == dwarf.TagFormalParameter {
			var p declared
			p.name, _ = entry.Val(dwarf.AttrName).(string)
			p.Type, err = typeOf(entry)
			s.parameters = append(s.parameters, p)
		}
		reader.SkipChildren()
	}
	return s, err
}

var (
	bracketed  = regexp.MustCompile(`\[([^\]]*)\]`)
	freeing    = regexp.MustCompile(`\b(free|realloc)\b`)
	storesInto = []string{"strcpy", "strncpy", "sprintf", "snprintf", "memcpy", "memset"}
)

func (s *Signature) readSource(source string) {
	file := isolate.Read(source)
	definition, _ := file.Find(s.Name)
	s.Header = strings.Join(strings.Fields(source[definition.Start:definition.HeaderEnd]), " ")
	s.frees = slices.ContainsFunc(codeOf(file.Keep(s.Name)), freeing.MatchString)
	s.allocates = slices.ContainsFunc(codeOf(file.Keep(s.Name)), func(word string) bool { return strings.HasSuffix(word, "alloc") })
	body := codeOf(source[definition.HeaderEnd:definition.End])
	for i := range s.parameters {
		p := &s.parameters[i]
		brackets := regexp.MustCompile(`\b` + regexp.QuoteMeta(p.name) + `\s*((?:\[[^\]]*\]\s*)+)`).FindStringSubmatch(s.Header)
		if brackets != nil {
			for _, m := range bracketed.FindAllStringSubmatch(brackets[1], -1) {
				p.sizes = append(p.sizes, expanded(strings.TrimSpace(m[1]), source))
			}
		}
		p.readUses(body)
	}
}

// expanded returns the number that a macro stands for, or else the word itself.
func expanded(word, source string) string {
	m := regexp.MustCompile(`#\s*define\s+` + regexp.QuoteMeta(word) + `[ \t]+\(?(\d+)\b`).FindStringSubmatch(source)
	if word == "" || m == nil {
		return word
	}
	return m[1]
}

func codeOf(source string) (code []string) {
	for _, t := range csource.Tokens(source) {
		if t.Kind != csource.Space && t.Kind != csource.Comment {
			code = append(code, t.Text)
		}
	}
	return code
}

func (p *declared) readUses(body []string) {
	text := func(at int) string {
		if at < 0 || at >= len(body) {
			return ""
		}
		return body[at]
	}
	isFirst := true
	for i, word := range body {
		if word != p.name || text(i-1) == "." || text(i-1) == "->" {
			continue
		}
		before, after := text(i-1), text(i+1)
		p.isIndexed = p.isIndexed || after == "[" || after == "++" || before == "++" || before != "*" && (after == "+" || after == "+=")
		isWhole := slices.Contains([]string{"(", ",", "="}, before) && slices.Contains([]string{")", ",", ";"}, after)
		isTest := text(i-2) == "if" || text(i-2) == "assert" || before == "!" || before != "*" && (after == "==" || after == "!=" || after == "&&") || before == "return" && after == ";"
		p.isPassedOn = p.isPassedOn || isWhole && !isTest
		if isTest {
			continue
		}
		stores := before == "(" && slices.Contains(storesInto, text(i-2)) || isStore(body[i+1:], p.name) && (before == "*" || after != "=")
		p.isStoredFirst, p.isRead, isFirst = p.isStoredFirst || isFirst && stores, p.isRead || !stores, false
	}
}

// isStore reports whether what follows a pointer's name assigns to a place that it leads
// to, without reading from there.
func isStore(rest []string, name string) bool {
	depth := 0
	for i, word := range rest {
		depth += strings.Count(word, "[") - strings.Count(word, "]")
		isPartOfPlace := depth > 0 || slices.Contains([]string{"]", ".", "->", "++"}, word) || i > 0 && (rest[i-1] == "." || rest[i-1] == "->")
		if !isPartOfPlace {
			return word == "=" && !slices.Contains(rest[i:i+max(slices.Index(rest[i:], ";"), 0)], name)
		}
	}
	return false
}

// Fits reports whether a call that is made for one function means the same to the other.
func (s Signature) Fits(other Signature) bool { return s.layout() == other.layout() }

func (s Signature) layout() string {
	layout := layoutOf(s.returns, nil)
	for _, p := range s.parameters {
		layout += "," + layoutOf(p.Type, nil)
	}
	return layout
}

// layoutOf describes how a type lies in memory. Inside are the structures that it is a part of.
func layoutOf(t dwarf.Type, inside []dwarf.Type) string {
	switch t := plain(t).(type) {
	case *dwarf.PtrType:
		return "*" + layoutOf(t.Type, inside)
	case *dwarf.ArrayType:
		return fmt.Sprintf("[%d]%s", t.Count, layoutOf(t.Type, inside))
	case *dwarf.StructType:
		if slices.Contains(inside, dwarf.Type(t)) {
			return "itself"
		}
		layout := "{"
		for _, field := range t.Field {
			layout += layoutOf(field.Type, append(slices.Clip(inside), t)) + ";"
		}
		return layout + "}"
	case *dwarf.FloatType:
		return fmt.Sprint("real", t.Size())
	default:
		return fmt.Sprint("whole", t.Size())
	}
}

// plain looks through typedefs and qualifiers.
func plain(t dwarf.Type) dwarf.Type {
	switch t := t.(type) {
	case *dwarf.TypedefType:
		return plain(t.Type)
	case *dwarf.QualType:
		return plain(t.Type)
	}
	return t
}

func isConstant(t dwarf.Type) bool {
	switch t := t.(type) {
	case *dwarf.TypedefType:
		return isConstant(t.Type)
	case *dwarf.ArrayType:
		return isConstant(t.Type)
	case *dwarf.QualType:
		return t.Qual == "const" || isConstant(t.Type)
	}
	return false
}

// pointee returns nil for a type that is no pointer.
func pointee(t dwarf.Type) dwarf.Type {
	pointer, isPointer := plain(t).(*dwarf.PtrType)
	if !isPointer {
		return nil
	}
	return pointer.Type
}
