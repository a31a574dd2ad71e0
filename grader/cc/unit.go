package cc

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"grader/grader/csource"
	"grader/grader/result"
	"grader/grader/sandbox"
	"grader/internal/c/project"
)

// A Unit is the files of one program, and the exam's flags for them.
type Unit struct {
	Name string
	// Source comes from Normalise, as does the content of Own and Given.
	Source string
	Flags  []string
	// Own are the author's further sources and headers.
	Own []sandbox.File
	// Given are the examiner's. No ban applies to them, and no message quotes them.
	Given []sandbox.File
	// Others are the grader's, to be linked in.
	Others []sandbox.File

	// only, if set, is the one file to compile.
	only string
}

// Files returns the author's files, the first of them Source.
func (u Unit) Files() []sandbox.File {
	return slices.Concat([]sandbox.File{{Name: u.Name, Content: u.Source}}, u.Own)
}

// With returns the unit with other content for one of its Files.
func (u Unit) With(file int, content string) Unit {
	if file == 0 {
		u.Source = content
	} else {
		u.Own = slices.Clone(u.Own)
		u.Own[file-1].Content = content
	}
	return u
}

// Text returns all the code, given or the author's.
func (u Unit) Text() string {
	all := u.Source
	for _, file := range slices.Concat(u.Own, u.Given) {
		all += "\n" + file.Content
	}
	return all
}

// shown is a file's name for messages, which is left out if there is only one.
func (u Unit) shown(name string) string {
	if len(u.Own)+len(u.Given) == 0 {
		return ""
	}
	return name
}

// fileIndex returns the place of a path among Files, or -1.
func (u Unit) fileIndex(name string) int {
	return slices.IndexFunc(u.Files(), func(f sandbox.File) bool { return f.Name == path.Base(name) })
}

func (u Unit) mentions(word string) bool {
	return strings.Contains(u.Text(), word) || slices.ContainsFunc(u.Others, func(f sandbox.File) bool { return strings.Contains(f.Content, word) })
}

func definesMain(files []sandbox.File) bool {
	return slices.ContainsFunc(files, func(f sandbox.File) bool { return csource.Defines(f.Content, "main") })
}

// HasSpareMain reports whether the author has a main beside the examiner's, which is the one that runs.
func (u Unit) HasSpareMain() bool { return definesMain(u.Given) && definesMain(u.Files()) }

// compiled returns those of the files that are C and that no other includes.
func (u Unit) compiled(files []sandbox.File) (names []string) {
	var included []string
	if len(u.Own)+len(u.Given) > 0 {
		included = csource.Includes(project.Flatten(u.Text(), namesOf(slices.Concat(u.Files(), u.Given)), nil))
	}
	for _, file := range files {
		if strings.HasSuffix(file.Name, ".c") && !slices.Contains(included, file.Name) {
			names = append(names, file.Name)
		}
	}
	return names
}

// layOut returns the files for gcc's folder, and the arguments that name them.
func (u Unit) layOut(objects []sandbox.File) (files []sandbox.File, args []string) {
	var givenText string
	for _, file := range u.Given {
		givenText += file.Content + "\n"
	}
	for _, file := range u.Given {
		// Under a name that cannot be guessed, a student cannot include the examiner's code.
		if strings.HasSuffix(file.Name, ".c") && !slices.Contains(csource.Includes(givenText), file.Name) {
			file.Name = fmt.Sprintf("given-%.8x-%s", sha256.Sum256([]byte(file.Content)), file.Name)
			args = append(args, file.Name)
		} else if strings.HasSuffix(file.Name, ".o") {
			args = append(args, file.Name)
		}
		files = append(files, file)
	}
	own := u.withOneMain()
	args = append(args, u.compiled(own)...)
	for _, file := range slices.Concat(u.Others, objects) {
		args = append(args, file.Name)
	}
	if u.only != "" || args == nil {
		args = []string{cmp.Or(u.only, u.Name)}
	}
	if len(u.Own)+len(u.Given) > 0 {
		// An author's header may be included in angle brackets, where the system has none of its name.
		args = append(args, shareNoVariables, "-idirafter.")
	}
	return slices.Concat(u.flattened(slices.Concat(files, own)), u.Others, objects), args
}

func namesOf(files []sandbox.File) (names []string) {
	for _, file := range files {
		names = append(names, file.Name)
	}
	return names
}

// flattened has the files find each other in one folder, wherever their authors kept them.
func (u Unit) flattened(files []sandbox.File) []sandbox.File {
	if len(files) == 1 {
		return files
	}
	names := namesOf(files)
	for i, file := range files {
		libraries := slices.DeleteFunc(namesOf(u.Given), func(name string) bool { return name == file.Name || !strings.HasSuffix(name, ".h") })
		if !strings.HasSuffix(file.Name, ".o") {
			files[i].Content = project.Flatten(file.Content, names, libraries)
		}
	}
	return files
}

// withOneMain returns Files, in which every main gives way to the examiner's, or else
// to the first.
func (u Unit) withOneMain() []sandbox.File {
	files := u.Files()
	if len(u.Own)+len(u.Given) == 0 {
		return files
	}
	compiled, hasMain := u.compiled(files), definesMain(u.Given)
	for i, file := range files {
		if !slices.Contains(compiled, file.Name) || !csource.Defines(file.Content, "main") {
			continue
		}
		if hasMain {
			files[i].Content = strings.TrimSuffix(file.Content, "\n") + "\n#pragma weak main\n"
		}
		hasMain = true
	}
	return files
}

var folderOfFile = regexp.MustCompile(`(?m)(^|\s)/(?:[^\s/:]+/)*([^\s/:]+:\d+:)`)

// withoutFolders takes the sandbox's path off the unit's files, where debugging data has put it.
func (u Unit) withoutFolders(output string) string {
	return folderOfFile.ReplaceAllStringFunc(output, func(place string) string {
		m := folderOfFile.FindStringSubmatch(place)
		name, _, _ := strings.Cut(m[2], ":")
		isOurs := u.fileIndex(name) >= 0 && !strings.Contains(place, "/include/") || disguise.MatchString(name)
		if !isOurs {
			return place
		}
		return m[1] + m[2]
	})
}

var (
	disguise   = regexp.MustCompile(`given-[0-9a-f]{16}-`)
	speaksOf   = regexp.MustCompile(`^(?:\./)?([^:\s]+):`)
	quotedCode = regexp.MustCompile(`^ *[\d+]* \|`)
)

// withoutGivenText takes the examiner's code out of gcc's output, and with it
// the warnings about that code.
func (u Unit) withoutGivenText(output string) string {
	if len(u.Given) == 0 {
		return output
	}
	var kept strings.Builder
	given := false
	for line := range strings.Lines(disguise.ReplaceAllString(output, "")) {
		if m := speaksOf.FindStringSubmatch(line); m != nil {
			given = slices.ContainsFunc(u.Given, func(f sandbox.File) bool { return f.Name == m[1] })
		}
		if !given || !quotedCode.MatchString(line) && !strings.Contains(line, " warning: ") && !strings.Contains(line, ": In function") {
			kept.WriteString(line)
		}
	}
	return kept.String()
}

// Place returns a message about a line of one of the unit's Files.
func (u Unit) Place(file, line int, message string) result.Message {
	return result.Message{File: u.shown(u.Files()[file].Name), Line: line, Message: result.Text(message)}
}
