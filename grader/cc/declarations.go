package cc

import (
	"debug/dwarf"
	"path"
	"strings"
)

// declarations are what gcc says that the student declares in one compilation.
type declarations struct {
	functions, members map[place]bool
	// outer are the variables and types outside any function.
	outer  map[place]declaration
	locals map[local]bool
	// arrays are variables and members. Parameters are never arrays, however written.
	arrays map[local]bool
	// external are the names that other files can see.
	external    map[string]bool
	structLines []int
	// declared has every name that the student gives to something.
	declared map[string]bool
	// variables has the name of each that is declared with extern, in any header too.
	variables map[string]bool
	// renamed are the functions that a header links under another symbol, by that symbol.
	renamed map[string]string
}

// A local is a name that is declared in a function, or in none if that is empty.
type local struct {
	function string
	place
}

type declaration struct {
	isVariable, isConstant bool
	// pointsToConstants is true of a pointer to constants, and of a table of those.
	pointsToConstants bool
	// dimensions is 0 for anything but an array.
	dimensions int
}

type declarationReader struct {
	declarations
	unit    Unit
	data    *dwarf.Data
	files   []*dwarf.LineFile
	entries map[dwarf.Offset]*dwarf.Entry
}

func readDeclarations(unit Unit, data *dwarf.Data) (*declarations, error) {
	r := &declarationReader{unit: unit, data: data, entries: map[dwarf.Offset]*dwarf.Entry{}, declarations: declarations{
		functions: map[place]bool{}, members: map[place]bool{}, outer: map[place]declaration{},
		locals: map[local]bool{}, arrays: map[local]bool{}, external: map[string]bool{},
		declared: map[string]bool{}, variables: map[string]bool{}, renamed: map[string]string{},
	}}
	if data == nil {
		return &r.declarations, nil
	}
	// An entry can refer to a later one, so all are loaded first.
	entries, err := r.load()
	if err != nil {
		return nil, err
	}
	depth, function := 0, ""
	for _, entry := range entries {
		if depth == 1 {
			function = ""
			if entry.Tag == dwarf.TagSubprogram {
				function = r.text(entry, dwarf.AttrName)
			}
		}
		r.read(entry, function, depth == 1)
		if entry.Children {
			depth++
		} else if entry.Tag == 0 {
			depth--
		}
	}
	return &r.declarations, nil
}

func (r *declarationReader) load() (entries []*dwarf.Entry, err error) {
	for reader := r.data.Reader(); ; {
		entry, err := reader.Next()
		if entry == nil {
			return entries, err
		}
		if entry.Tag == dwarf.TagCompileUnit {
			lines, _ := r.data.LineReader(entry)
			if lines != nil {
				r.files = lines.Files()
			}
		}
		if entry.Tag != 0 {
			r.entries[entry.Offset] = entry
		}
		entries = append(entries, entry)
	}
}

// follow returns the entry that an attribute refers to, or nil.
func (r *declarationReader) follow(entry *dwarf.Entry, attr dwarf.Attr) *dwarf.Entry {
	offset, ok := entry.Val(attr).(dwarf.Offset)
	if !ok {
		return nil
	}
	return r.entries[offset]
}

// holder returns the entry that has an attribute: a definition leaves out whatever an
// earlier declaration has said.
func (r *declarationReader) holder(entry *dwarf.Entry, attr dwarf.Attr) *dwarf.Entry {
	earlier := r.follow(entry, dwarf.AttrSpecification)
	if earlier != nil && entry.Val(attr) == nil {
		return earlier
	}
	return entry
}

func (r *declarationReader) text(entry *dwarf.Entry, attr dwarf.Attr) string {
	text, _ := r.holder(entry, attr).Val(attr).(string)
	return text
}

func (r *declarationReader) file(entry *dwarf.Entry) string {
	index, ok := r.holder(entry, dwarf.AttrDeclFile).Val(dwarf.AttrDeclFile).(int64)
	if !ok || index < 0 || int(index) >= len(r.files) || r.files[index] == nil {
		return ""
	}
	return r.files[index].Name
}

// isLibrarys reports whether a system header or gcc itself declares entry.
func (r *declarationReader) isLibrarys(entry *dwarf.Entry) bool {
	file := r.file(entry)
	return file == "" || path.Base(file) == "<built-in>" || path.IsAbs(file) && strings.Contains(file, "/include/")
}

func (r *declarationReader) read(entry *dwarf.Entry, function string, atFileScope bool) {
	name := r.text(entry, dwarf.AttrName)
	if entry.Val(dwarf.AttrDeclaration) != nil { // `extern int opterr;` makes no variable
		linked := r.text(entry, dwarf.AttrLinkageName)
		if entry.Tag == dwarf.TagVariable {
			r.variables[name] = true
		} else if linked != "" && r.isLibrarys(entry) {
			r.renamed[plainName(linked)] = name
		}
		return
	}
	file := r.unit.fileIndex(r.file(entry))
	if file < 0 || r.isLibrarys(entry) {
		return
	}
	line, _ := r.holder(entry, dwarf.AttrDeclLine).Val(dwarf.AttrDeclLine).(int64)
	here := place{name, file*linesPerFile + int(line)}
	r.declared[name] = true
	if atFileScope && r.holder(entry, dwarf.AttrExternal).Val(dwarf.AttrExternal) != nil {
		r.external[name] = true
	}
	var declared declaration
	if entry.Tag == dwarf.TagVariable || entry.Tag == dwarf.TagMember {
		declared = r.describe(entry)
	}
	if declared.dimensions > 0 {
		r.arrays[local{function, here}] = true
	}
	if entry.Tag == dwarf.TagStructType {
		r.structLines = append(r.structLines, here.line)
	}
	switch {
	case entry.Tag == dwarf.TagMember:
		r.members[here] = true
	case name == "" || entry.Tag == dwarf.TagLabel || entry.Tag == dwarf.TagEnumerationType:
	case entry.Tag == dwarf.TagStructType || entry.Tag == dwarf.TagUnionType:
		r.outer[place{tagged(name), here.line}] = declared
	case !atFileScope:
		r.locals[local{function, here}] = true
	case entry.Tag == dwarf.TagSubprogram:
		r.functions[here] = true
	default:
		r.outer[here] = declared
	}
}

// describe reads the type of a variable from the outside in.
func (r *declarationReader) describe(variable *dwarf.Entry) declaration {
	d := declaration{isVariable: true}
	isBehindPointer, isOpaque := false, false
	for kind := r.follow(r.holder(variable, dwarf.AttrType), dwarf.AttrType); kind != nil; kind = r.follow(kind, dwarf.AttrType) {
		switch kind.Tag {
		case dwarf.TagConstType:
			d.isConstant = d.isConstant || !isBehindPointer
			d.pointsToConstants = d.pointsToConstants || isBehindPointer
		case dwarf.TagPointerType:
			isBehindPointer = true
		case dwarf.TagTypedef:
			// It is not the student's doing that va_list is an array on some machines.
			isOpaque = isOpaque || r.isLibrarys(kind)
		case dwarf.TagArrayType:
			if !isBehindPointer && !isOpaque {
				d.dimensions += r.countChildren(kind)
			}
		case dwarf.TagVolatileType, dwarf.TagRestrictType:
		default:
			return d
		}
	}
	return d
}

func (r *declarationReader) countChildren(entry *dwarf.Entry) (count int) {
	reader := r.data.Reader()
	reader.Seek(entry.Offset)
	for child, _ := reader.Next(); entry.Children && child != nil && child.Tag != 0; child, _ = reader.Next() {
		count++
	}
	return max(count-1, 1) // the first was entry itself
}
