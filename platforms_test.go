package main

import (
	"os"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

// Checking the types from source finds what a build for each system would, in a tenth of the time.
func TestTheSourceCompilesForOtherSystems(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads the source of every dependency")
	}
	for _, target := range []string{"linux/arm64", "darwin/arm64", "windows/amd64"} {
		system, processor, _ := strings.Cut(target, "/")
		program, err := packages.Load(&packages.Config{
			Mode: packages.LoadAllSyntax,
			Env:  append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+processor),
		}, ".")
		if err != nil {
			t.Fatal(err)
		}
		for p := range packages.Postorder(program) {
			for _, problem := range p.Errors {
				t.Errorf("%s: %v", target, problem)
			}
		}
	}
}
