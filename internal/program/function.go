package program

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"grader/grader/cc"
	"grader/grader/machine"
	"grader/grader/result"
	"grader/grader/sandbox"
	"grader/internal/c/isolate"
	"grader/internal/call"
)

// compileFunction builds the asked function with what it needs, and without the file's
// other functions, whose mistakes are not its own. The Build's unit is that part of the file.
func compileFunction(ctx context.Context, terms Terms, runners machine.Runners, unit cc.Unit) (cc.Build, error) {
	if !slices.Contains(unit.Others, terms.Driver) {
		unit.Others = append(slices.Clip(unit.Others), terms.Driver)
	}
	name, file := terms.Call.Name, isolate.Read(unit.Source)
	compile := func(source string) (cc.Build, error) {
		build, err := runners.Compiler.Compile(ctx, unit.With(0, source))
		if slices.Contains(build.Imports, name) { // the library's function of that name was linked
			build.Binary, build.Failure = "", NoFunction(name)
		}
		return build, err
	}
	if _, isThere := file.Find(name); !isThere {
		// A macro or a header may define it.
		build, err := compile(file.WithoutMain())
		isWhy := !isolate.MayDefine(unit.Source, name) || strings.Contains(build.Failure, "'"+name+"'")
		if build.Failure != "" && file.Definitions != nil && isWhy {
			build = cc.Build{Unit: build.Unit, Failure: NoFunction(name)}
		}
		return build, err
	}
	part, whole := file.Keep(name), file.WithoutMain()
	build, err := compile(part)
	if err != nil || build.Failure == "" || part == whole {
		return build, err
	}
	// Cutting must never cost marks, as it could by leaving a variable unused under -Werror.
	second, err := compile(whole)
	if err != nil || second.Failure == "" {
		return second, err
	}
	return build, nil
}

// NoFunction is the Failure of a file that lacks the asked function.
func NoFunction(function string) string {
	return fmt.Sprintf("The file has no function called %s.", function)
}

// spareMain lets a file of functions be linked by itself.
const spareMain = "__attribute__((weak)) int main(void) { return 0; }\n"

// Signature reads a function's types from a build of unit, whose Failure says if there is none.
func Signature(ctx context.Context, runners machine.Runners, unit cc.Unit, name string) (call.Signature, cc.Build, error) {
	unit.Flags = append(slices.Clone(unit.Flags), "-w", "-O0", "-g")
	unit.Others = []sandbox.File{{Name: "grader-main.c", Content: spareMain}}
	build, err := runners.Compiler.Compile(ctx, unit)
	if err != nil || build.Failure != "" {
		return call.Signature{}, build, err
	}
	signature, err := call.ReadSignature(build.Binary, cc.Unit{Source: unit.Source, Own: unit.Own, Given: headersOf(unit.Given)}.Text(), name)
	return signature, build, err
}

func headersOf(files []sandbox.File) []sandbox.File {
	return slices.DeleteFunc(slices.Clone(files), func(f sandbox.File) bool { return !strings.HasSuffix(f.Name, ".h") })
}

// leakOfCall keeps a block that nothing points to after a call. One that the function was
// handed counts only if the model's frees anything.
func leakOfCall(function *call.Function, leak cc.Leak) []cc.Leak {
	wasHanded := leak.At.Line == 0
	if !leak.IsUnreachable || wasHanded && !function.Frees() {
		return nil
	}
	if wasHanded {
		leak.At.Message = result.Text(function.Name + " drops memory that it was given, and does not free it.")
	}
	return []cc.Leak{leak}
}
