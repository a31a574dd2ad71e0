package cc

import (
	"cmp"
	"context"
	"debug/dwarf"
	"debug/elf"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"grader/grader/csource"
	"grader/grader/text"
)

// A unitView is the student's own part of a program, as the compiler saw it.
type unitView struct {
	unit    Unit
	given   givenCode
	written writtenCode
	// From the preprocessor, with the student's line numbers.
	definitions []*definition
	includes    []place
	// spareMains never run, since they give way to the examiner's main or to the first.
	spareMains []*definition
	// headerText is the rest of the preprocessor's output, with the names of its files.
	headerText strings.Builder
	// From the object files and their debugging data.
	named                        map[symbol][]*definition
	undefined                    []string
	declared, defined, variables map[string]bool
	structLines                  []int
	globals                      []global
	// From the call graph.
	calls []call
}

func newUnitView(unit Unit) *unitView {
	return &unitView{
		unit: unit, given: readGiven(unit), written: readWritten(unit), named: map[symbol][]*definition{},
		declared: map[string]bool{}, defined: map[string]bool{}, variables: map[string]bool{},
	}
}

type place struct {
	name string
	line int
}

type expanded struct {
	csource.Token
	// fromLibrary is true of what a system header's macro put there.
	fromLibrary bool
	// outer is its name if it means something that no function declares, and otherwise empty.
	outer string
	// isArray is true on the line that declares an array of this name.
	isArray bool
}

func (t expanded) isName() bool { return t.Kind == csource.Word && !csource.IsKeyword(t.Text) }

// examine looks at each of the files that are compiled, the examiner's only if
// they include one of the student's.
func (c Compiler) examine(ctx context.Context, unit Unit, bans Bans) (*unitView, error) {
	view := newUnitView(unit)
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
	view.undefined = slices.Compact(slices.Sorted(slices.Values(view.undefined)))
	return view, nil
}

func (c Compiler) examineFile(ctx context.Context, unit Unit, bans Bans, view *unitView) error {
	// Without -fno-builtin and __NO_CTYPE, one function turns into another.
	flags := []string{"-c", "-w", "-O0", "-g", "-save-temps", "-fno-builtin", "-D__NO_CTYPE", "-fno-eliminate-unused-debug-types"}
	if bans.has(Recursion) || bans.requires(Recursion) {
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
		return errors.New("a rule about recursion needs gcc 10 or later; install that, or lift the rule")
	}
	if !outcome.Succeeded() {
		return errors.New("gcc could not check the bans: " + text.Clip(tidyOutput(outcome.Stderr), 3, 300))
	}
	data, err := view.readObject(outcome.Files[1])
	if err != nil {
		return fmt.Errorf("the rules cannot be checked, since what gcc made of %s is unreadable; check that `flags:` has no -g or -flto option (%w)", unit.only, err)
	}
	view.addDefinitions(unit.only, view.readPreprocessed(outcome.Files[0]), data)
	view.readCallGraph(unit.only, outcome.Files[2])
	return nil
}

// readObject notes the symbols of one compilation, and returns its debugging data.
func (v *unitView) readObject(object string) (*declarations, error) {
	file, err := elf.NewFile(strings.NewReader(object))
	if err != nil {
		return nil, err
	}
	symbols, err := file.Symbols()
	if err != nil && !errors.Is(err, elf.ErrNoSymbols) {
		return nil, err
	}
	// A file that declares nothing has no debugging data.
	var entries *dwarf.Data
	if file.Section(".debug_info") != nil {
		entries, err = file.DWARF()
	}
	if err != nil {
		return nil, err
	}
	data, err := readDeclarations(v.unit, entries)
	if err != nil {
		return nil, err
	}
	for _, name := range undefinedNames(symbols) {
		v.undefined = append(v.undefined, cmp.Or(data.renamed[name], name))
	}
	for _, symbol := range symbols {
		v.defined[symbol.Name] = v.defined[symbol.Name] || symbol.Section != elf.SHN_UNDEF && elf.ST_BIND(symbol.Info) != elf.STB_LOCAL
	}
	maps.Copy(v.declared, data.declared)
	maps.Copy(v.variables, data.variables)
	v.structLines = append(v.structLines, data.structLines...)
	return data, nil
}
