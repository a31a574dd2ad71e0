package cc

import (
	"context"
	"debug/dwarf"
	"debug/elf"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"grader/grader/csource"
	"grader/grader/text"
)

// A unitView is the student's own part of a program, as the compiler saw it.
type unitView struct {
	unit Unit
	// From the preprocessor, with the student's line numbers.
	tokens               []expanded
	includes             []place
	initialised, changed map[string]bool
	// From the object file and its debugging data.
	undefined         []string
	declared, defined map[string]bool
	structLines       []int
	globals           []place
	// From the call graph, by caller.
	calls map[string][]place
}

type place struct {
	name string
	line int
}

type expanded struct {
	csource.Token
	// fromLibrary is true of what a system header's macro put there.
	fromLibrary bool
}

// examine looks at each of the files that are compiled, the examiner's only if
// they include one of the student's.
func (c Compiler) examine(ctx context.Context, unit Unit, bans Bans) (*unitView, error) {
	view := &unitView{unit: unit, declared: map[string]bool{}, defined: map[string]bool{}, calls: map[string][]place{}}
	files, args := unit.layOut(nil)
	for _, file := range files {
		includesOwn := slices.ContainsFunc(csource.Includes(file.Content), func(name string) bool { return strings.HasSuffix(name, ".c") && unit.fileIndex(name) >= 0 })
		if slices.Contains(args, file.Name) && (unit.fileIndex(file.Name) >= 0 || includesOwn) {
			unit.only = file.Name
			if err := c.examineFile(ctx, unit, bans, view); err != nil {
				return nil, err
			}
		}
	}
	view.undefined = slices.DeleteFunc(view.undefined, func(name string) bool { return view.defined[name] })
	return view, nil
}

func (c Compiler) examineFile(ctx context.Context, unit Unit, bans Bans, view *unitView) error {
	// Without -fno-builtin and __NO_CTYPE, one function turns into another.
	flags := []string{"-c", "-w", "-O0", "-g", "-save-temps", "-fno-builtin", "-D__NO_CTYPE", "-fno-eliminate-unused-debug-types"}
	if bans.has(Recursion) {
		flags = append(flags, "-fcallgraph-info")
	}
	base := strings.TrimSuffix(unit.only, ".c")
	outcome, err := c.gcc(ctx, unit, flags, []string{base + ".i", base + ".o", base + ".ci"})
	if err != nil {
		return err
	}
	if len(bans.Headers) > 0 && outcome.Succeeded() {
		// Only a run of the preprocessor alone keeps the #include lines.
		kept, err := c.gcc(ctx, unit, []string{"-E", "-dI", "-w", "-D__NO_CTYPE", "-o", base + ".i"}, []string{base + ".i"})
		if err != nil {
			return err
		}
		outcome.Files = slices.Concat(kept.Files, outcome.Files[1:])
	}
	if gccSays(outcome, "-fcallgraph-info") {
		return errors.New("`banned: [recursion]` needs gcc 10 or later; install that, or lift the ban")
	}
	if !outcome.Succeeded() {
		return errors.New("gcc could not check the bans: " + text.Clip(tidyOutput(outcome.Stderr), 3, 300))
	}
	view.readPreprocessed(outcome.Files[0])
	view.findWrites()
	view.readCallGraph(outcome.Files[2])
	if err := view.readObject(outcome.Files[1]); err != nil {
		return fmt.Errorf("read gcc's debugging data: %w", err)
	}
	return nil
}

var (
	lineMarker  = regexp.MustCompile(`^# (\d+) "(.*)"((?: \d)*)\n`)
	includeLine = regexp.MustCompile(`^#(?:include|include_next|import) [<"](.*)[>"]`)
)

func (v *unitView) readPreprocessed(preprocessed string) {
	own, fromLibrary, number := false, false, 0
	for line := range strings.Lines(preprocessed) {
		if strings.HasPrefix(line, "# ") {
			if m := lineMarker.FindStringSubmatch(line); m != nil {
				number, _ = strconv.Atoi(m[1])
				file := v.unit.fileIndex(m[2])
				own, fromLibrary = file >= 0 && !(path.IsAbs(m[2]) && strings.HasSuffix(m[2], ".h")), strings.Contains(m[3], "3")
				number += file * linesPerFile
				continue
			}
		}
		if own {
			v.readOwnLine(line, number, fromLibrary)
		}
		number++
	}
}

func (v *unitView) readOwnLine(line string, number int, fromLibrary bool) {
	if m := includeLine.FindStringSubmatch(line); m != nil {
		v.includes = append(v.includes, place{strings.TrimPrefix(path.Clean(m[1]), "/usr/include/"), number})
	}
	for _, token := range csource.Tokens(line) {
		if token.Kind != csource.Space && !token.Directive {
			token.Line = number
			v.tokens = append(v.tokens, expanded{token, fromLibrary})
		}
	}
}

// lines returns where the student wrote word, in person or through a macro.
func (v *unitView) lines(word string) []int {
	var lines []int
	for _, token := range v.tokens {
		if token.Text == word && !token.fromLibrary {
			lines = append(lines, token.Line)
		}
	}
	return lines
}

// uses returns the lines that call a function, and all those that name it.
func (v *unitView) uses(function string) (calls, mentions []int) {
	depth := 0
	for i, token := range v.tokens {
		depth += braceDepth(token.Text)
		if !strings.Contains(token.Text, function) || plainName(strings.Trim(token.Text, `"`)) != function {
			continue
		}
		mentions = append(mentions, token.Line)
		if depth > 0 && i+1 < len(v.tokens) && v.tokens[i+1].Text == "(" {
			calls = append(calls, token.Line)
		}
	}
	return calls, mentions
}

func (v *unitView) readObject(object string) error {
	file, err := elf.NewFile(strings.NewReader(object))
	if err != nil {
		return err
	}
	symbols, err := file.Symbols()
	if err != nil {
		return err
	}
	v.undefined = append(v.undefined, undefinedNames(symbols)...)
	for _, symbol := range symbols {
		v.defined[symbol.Name] = v.defined[symbol.Name] || symbol.Section != elf.SHN_UNDEF && elf.ST_BIND(symbol.Info) != elf.STB_LOCAL
	}
	data, err := file.DWARF()
	if err != nil {
		return err
	}
	reader := data.Reader()
	var files []*dwarf.LineFile
	for depth := 0; ; {
		entry, err := reader.Next()
		if entry == nil {
			return err
		}
		if entry.Tag == dwarf.TagCompileUnit {
			if lines, _ := data.LineReader(entry); lines != nil {
				files = lines.Files()
			}
		}
		index, ok := entry.Val(dwarf.AttrDeclFile).(int64)
		if ok && int(index) < len(files) && files[index] != nil && v.unit.fileIndex(files[index].Name) >= 0 && !strings.Contains(files[index].Name, "/include/") {
			v.readDeclaration(data, entry, v.unit.fileIndex(files[index].Name), depth == 1)
		}
		if entry.Children {
			depth++
		} else if entry.Tag == 0 {
			depth--
		}
	}
}

func (v *unitView) readDeclaration(data *dwarf.Data, entry *dwarf.Entry, file int, atFileScope bool) {
	name, _ := entry.Val(dwarf.AttrName).(string)
	line, _ := entry.Val(dwarf.AttrDeclLine).(int64)
	line += int64(file) * linesPerFile
	// `extern int opterr;` names the library's variable, and makes none.
	isLibrarys := entry.Val(dwarf.AttrDeclaration) != nil && !v.defined[name]
	switch {
	case entry.Tag == dwarf.TagStructType:
		v.structLines = append(v.structLines, int(line))
	case entry.Tag == dwarf.TagVariable && atFileScope && !isLibrarys && !v.isConstant(data, entry, name):
		v.globals = append(v.globals, place{name, int(line)})
	}
	if entry.Val(dwarf.AttrDeclaration) == nil {
		v.declared[name] = true
	}
}

// isConstant lets constants be global, and tables of strings that are filled
// where they are declared. A pointer to constants is itself a variable.
func (v *unitView) isConstant(data *dwarf.Data, variable *dwarf.Entry, name string) bool {
	offset, _ := variable.Val(dwarf.AttrType).(dwarf.Offset)
	for kind, _ := data.Type(offset); ; {
		switch t := kind.(type) {
		case *dwarf.QualType:
			if t.Qual == "const" {
				return true
			}
			kind = t.Type
		case *dwarf.ArrayType:
			kind = t.Type
		case *dwarf.PtrType:
			if !v.initialised[name] || v.changed[name] {
				return false
			}
			kind = t.Type
		case *dwarf.TypedefType:
			kind = t.Type
		default:
			return false
		}
	}
}

// findWrites notes which names are given a value outside any function, and which
// are assigned to, stepped or have their address taken inside one.
func (v *unitView) findWrites() {
	v.initialised, v.changed = map[string]bool{}, map[string]bool{}
	depth := 0
	var indexed []string // the name before each open [
	subject, before := "", ""
	for _, token := range v.tokens {
		depth += braceDepth(token.Text)
		switch t := token.Text; {
		case token.Kind == csource.Word:
			subject = t
			v.changed[t] = v.changed[t] || depth > 0 && (before == "++" || before == "--" || before == "&")
		case t == "[":
			indexed, subject = append(indexed, subject), ""
		case t == "]" && len(indexed) > 0:
			subject, indexed = indexed[len(indexed)-1], indexed[:len(indexed)-1]
		case t == "=" && depth == 0:
			v.initialised[subject] = true
		case t == "=" || t == "+=" || t == "-=" || t == "++" || t == "--":
			v.changed[subject] = true
		case t != ")":
			subject = ""
		}
		before = token.Text
	}
}
