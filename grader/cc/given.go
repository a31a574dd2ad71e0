package cc

import (
	"debug/elf"
	"slices"
	"strings"

	"grader/grader/csource"
)

// givenCode is what the files that are not the student's have to do with theirs.
type givenCode struct {
	// defines are neither the library's functions nor the student's.
	defines map[string]bool
	// names are those that the code mentions. A header's prototypes call nothing, and are left out.
	names map[string]bool
	// macroWords are those in its directives.
	macroWords map[string]bool
}

func readGiven(unit Unit) givenCode {
	given := givenCode{map[string]bool{}, map[string]bool{}, map[string]bool{}}
	for _, file := range slices.Concat(unit.Given, unit.Others) {
		object, err := elf.NewFile(strings.NewReader(file.Content))
		if err == nil {
			given.readObject(object)
		} else {
			given.readSource(file.Content, strings.HasSuffix(file.Name, ".c"))
		}
	}
	return given
}

func (g givenCode) readObject(object *elf.File) {
	symbols, _ := object.Symbols() // a stripped object has none
	for _, symbol := range symbols {
		if symbol.Section == elf.SHN_UNDEF {
			g.names[symbol.Name] = true
		} else if elf.ST_BIND(symbol.Info) != elf.STB_LOCAL {
			g.defines[symbol.Name] = true
		}
	}
}

func (g givenCode) readSource(source string, isCompiled bool) {
	for _, function := range csource.Functions(source) {
		isPrivate := isCompiled && slices.Contains(strings.Fields(function.Header), "static")
		if function.Defined && !isPrivate {
			g.defines[function.Name] = true
		}
	}
	depth := 0
	for _, token := range csource.Tokens(source) {
		depth += braceDepth(token.Text)
		if token.Kind == csource.Word && (isCompiled || depth > 0 || token.Directive) {
			g.names[token.Text] = true
		}
		if token.Kind == csource.Word && token.Directive && !isCompiled {
			g.macroWords[token.Text] = true
		}
	}
}
