package cc

import "grader/grader/csource"

// writtenCode has the words of the student's files, before any macro is expanded.
type writtenCode struct {
	words  map[string]bool
	places map[place]bool
	// macroWords are those in their directives.
	macroWords map[string]bool
}

func readWritten(unit Unit) writtenCode {
	written := writtenCode{map[string]bool{}, map[place]bool{}, map[string]bool{}}
	for i, file := range unit.Files() {
		for _, token := range csource.Tokens(file.Content) {
			if token.Kind == csource.Word {
				written.words[token.Text] = true
				written.places[place{token.Text, i*linesPerFile + token.Line}] = true
				written.macroWords[token.Text] = written.macroWords[token.Text] || token.Directive
			}
		}
	}
	return written
}
