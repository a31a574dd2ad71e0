package submission

import (
	"context"
	"fmt"
	"slices"

	"grader/grader/cc"
	"grader/grader/csource"
	"grader/grader/lms"
	"grader/grader/result"
	"grader/internal/words"
)

// mostScratchRounds allows for a header that does not compile, the file that includes it, and one more.
const mostScratchRounds = 3

// withoutScratchFiles leaves out the files of a project that do not compile, if the rest then
// link, and so never needed them. The examiner may hold them against the student, so it raises a doubt.
func (m *Marker) withoutScratchFiles(ctx context.Context, entry lms.Entry) lms.Entry {
	if !m.exam.IsProject() || entry.Others == nil {
		return entry
	}
	rest := entry
	var dropped []string
	for range mostScratchRounds + 1 {
		build, err := m.compile(ctx, rest)
		if err != nil || build.Failure == "" && dropped == nil {
			return entry
		}
		if build.Failure == "" {
			said := fmt.Sprintf("The project does not compile with %s. The program needs nothing from there, so it was built without.", words.Some(dropped))
			rest.Notes, rest.Doubts = append(slices.Clip(rest.Notes), said), append(slices.Clip(rest.Doubts), said)
			return rest
		}
		broken := brokenFiles(build)
		files := append([]lms.Companion{{Name: rest.BuiltAs, Read: rest.Read}}, rest.Others...)
		files = slices.DeleteFunc(files, func(file lms.Companion) bool { return slices.Contains(broken, file.Name) })
		// Without the file that has main, some other main would run.
		losesMain := slices.Contains(broken, rest.BuiltAs) && !csource.Defines(cc.Unit{Given: build.Unit.Given}.Text(), "main")
		if broken == nil || len(files) == 0 || losesMain {
			return entry
		}
		rest.BuiltAs, rest.Read, rest.Others = files[0].Name, files[0].Read, files[1:]
		dropped = append(dropped, broken...)
	}
	return entry
}

// brokenFiles returns the names of the student's files that gcc has errors in, or that are not text.
func brokenFiles(build cc.Build) (names []string) {
	for _, file := range build.Unit.Files() {
		hasError := func(d result.Message) bool { return d.Severity == "error" && d.File == file.Name }
		if cc.IsBinary(file.Content) || slices.ContainsFunc(build.Diagnostics, hasError) {
			names = append(names, file.Name)
		}
	}
	return names
}
