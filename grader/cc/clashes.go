package cc

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"grader/grader/csource"
	"grader/grader/sandbox"
)

// shareVariables merges the variables of one name that have no initial value, as gcc did
// by default before version 10.
const (
	shareVariables   = "-fcommon"
	shareNoVariables = "-fno-common"
)

var definedTwice = regexp.MustCompile("multiple definition of [`']([^']+)'")

// linkApart is linkSparingly, and gets past the names that are defined twice through no
// fault of the author's: one that the examiner's hidden code has too, and a variable in
// a header, which older versions of gcc accept.
func (c Compiler) linkApart(ctx context.Context, unit Unit) (Build, error) {
	build, err := c.linkSparingly(ctx, unit)
	var names []string
	for _, m := range definedTwice.FindAllStringSubmatch(build.Output, -1) {
		names = append(names, m[1])
	}
	if err != nil || build.Failure == "" || names == nil {
		return build, err
	}
	slices.Sort(names)
	names = slices.Compact(names)

	apart, renamed := unit.withGivenRenamed(names)
	shared := slices.DeleteFunc(names, func(name string) bool { return slices.Contains(renamed, name) })
	if len(shared) > 0 && slices.Contains(unit.Flags, shareNoVariables) {
		return build, nil
	}
	if len(shared) > 0 {
		apart.Flags = append(slices.Clone(unit.Flags), shareVariables)
	}
	second, err := c.linkSparingly(ctx, apart)
	second.Shared = shared
	if second.Failure != "" {
		second.Shared = nil
	}
	return second, err
}

// withGivenRenamed gives other names to the examiner's functions and variables among
// names. A variable that a given header speaks of is meant to be shared, and stays.
func (u Unit) withGivenRenamed(names []string) (_ Unit, renamed []string) {
	var macros string
	for _, name := range names {
		inFile := func(extension string) bool {
			return slices.ContainsFunc(u.Given, func(f sandbox.File) bool {
				return strings.HasSuffix(f.Name, extension) && hasWord(f.Content, name)
			})
		}
		isFunction := slices.ContainsFunc(u.Given, func(f sandbox.File) bool { return csource.Defines(f.Content, name) })
		isDeclaredOnly := slices.ContainsFunc(u.Given, func(f sandbox.File) bool { return declaresOnly(f.Content, name) })
		if name != "main" && (isFunction || inFile(".c") && !inFile(".h") && !isDeclaredOnly) {
			macros, renamed = macros+fmt.Sprintf("#define %s grader_given_%[1]s\n", name), append(renamed, name)
		}
	}
	if renamed == nil {
		return u, nil
	}
	u.Given = slices.Clone(u.Given)
	for i, file := range u.Given {
		if strings.HasSuffix(file.Name, ".c") {
			u.Given[i].Content = macros + "#line 1\n" + file.Content
		}
	}
	return u, renamed
}

func hasWord(source, word string) bool {
	return slices.ContainsFunc(csource.Tokens(source), func(t csource.Token) bool { return t.Kind == csource.Word && t.Text == word })
}

func declaresOnly(source, function string) bool {
	return slices.ContainsFunc(csource.Functions(source), func(f csource.Function) bool { return f.Name == function && !f.Defined })
}
