// Grader marks C programming exams. See README.md.
package main

import (
	"embed"
	"io/fs"
	"os"

	"grader/grader/cli"
	"grader/reference"
	"grader/reference/checkers"
	"grader/reference/scrabble"
)

//go:embed grader.yaml
var settings []byte

//go:embed cases
var files embed.FS

func main() {
	cases, _ := fs.Sub(files, "cases")
	os.Exit(cli.Main(os.Args, cli.BuiltIn{
		Papers:   []reference.Paper{scrabble.Paper(), checkers.Paper()},
		Settings: settings,
		Cases:    cases,
	}))
}
