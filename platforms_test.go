package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

// Only our own packages are type-checked, and nothing is linked: a build for each system takes minutes in all.
func TestTheSourceCompilesForOtherSystems(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads the source of every dependency")
	}
	for _, target := range []string{"linux/arm64", "darwin/arm64", "windows/amd64"} {
		system, processor, _ := strings.Cut(target, "/")
		program, err := packages.Load(&packages.Config{
			Mode:      packages.NeedName | packages.NeedImports | packages.NeedDeps | packages.NeedTypes | packages.NeedModule,
			ParseFile: parseLightly(t),
			Env:       append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+processor),
		}, ".")
		if err != nil {
			t.Fatal(err)
		}
		for p := range packages.Postorder(program) {
			isOurs := p.Module != nil && p.Module.Main
			if isOurs && len(p.Errors) > 0 {
				t.Errorf("%s: %v", target, p.Errors)
			}
		}
	}
}

// parseLightly leaves out the bodies of the libraries' functions, which are most of the work.
func parseLightly(t *testing.T) func(*token.FileSet, string, []byte) (*ast.File, error) {
	ours, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	return func(files *token.FileSet, path string, source []byte) (*ast.File, error) {
		file, err := parser.ParseFile(files, path, source, parser.SkipObjectResolution)
		if err != nil || strings.HasPrefix(path, ours) {
			return file, err
		}
		for _, declaration := range file.Decls {
			function, isFunction := declaration.(*ast.FuncDecl)
			if isFunction {
				function.Body = nil
			}
		}
		return file, nil
	}
}
