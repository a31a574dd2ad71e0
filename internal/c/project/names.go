package project

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// longestName is in bytes, and well inside what file systems allow.
const longestName = 100

// FileName returns the name under which a file is built. All files are built in one
// folder, and no name can be taken for an option of gcc's or upset its messages.
func FileName(filePath string) string {
	base := path.Base(strings.ReplaceAll(filePath, `\`, "/"))
	name := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_.+-", r) {
			return r
		}
		return '_'
	}, base)
	name = strings.ToValidUTF8(name[max(len(name)-longestName, 0):], "")
	if strings.HasPrefix(name, "-") || strings.HasPrefix(name, ".") {
		name = "_" + name[1:]
	}
	if IsCode(name) {
		return name[:len(name)-2] + strings.ToLower(name[len(name)-2:])
	}
	return name
}

// IsSource reports whether a name is a C file's.
func IsSource(name string) bool { return strings.EqualFold(path.Ext(name), ".c") }

// IsCode reports whether a name is a C file's or a header's.
func IsCode(name string) bool { return IsSource(name) || strings.EqualFold(path.Ext(name), ".h") }

// Find returns the place among names of the file that an include means, or -1. Folders
// are ignored, and so is letter case, as it is on most students' own machines.
func Find(names []string, included string) int {
	wanted := FileName(included)
	exact := slices.Index(names, wanted)
	if exact >= 0 {
		return exact
	}
	return slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, wanted) })
}

var includeLine = regexp.MustCompile(`(?m)^([ \t]*#[ \t]*include[ \t]*)(?:"([^"\n]+)"|<([^>\n]+)>)`)

// Flatten points a source's includes at files that lie beside it. Those in quotes may
// mean any of names. Those in angle brackets may mean only one of libraries, since an
// author's time.h is not meant by <time.h>. Every line keeps its number.
func Flatten(source string, names, libraries []string) string {
	return includeLine.ReplaceAllStringFunc(source, func(line string) string {
		m := includeLine.FindStringSubmatch(line)
		directive, quoted, bracketed := m[1], m[2], m[3]
		if slices.Contains(libraries, bracketed) {
			return directive + `"` + bracketed + `"`
		}
		at := Find(names, quoted)
		if quoted == "" || at < 0 {
			return line
		}
		return directive + `"` + names[at] + `"`
	})
}
