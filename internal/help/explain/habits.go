package explain

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"grader/grader/result"
	"grader/internal/c/syntax"
	"grader/internal/program"
)

var complaint = regexp.MustCompile(`^([\w.]+): No such file|'(\w+)'`)

// foreignHabits names what gcc could not find because it is Windows's or Turbo C's.
func foreignHabits(_ context.Context, p *pass) ([]Finding, error) {
	var names []string
	for _, d := range p.program.Diagnostics {
		if m := complaint.FindStringSubmatch(string(d.Message)); m != nil && d.Severity == "error" && syntax.IsForeign(m[1]+m[2]) && !slices.Contains(names, m[1]+m[2]) {
			names = append(names, m[1]+m[2])
		}
	}
	if names == nil {
		return nil, nil
	}
	return []Finding{diagnosis("windows-only", fmt.Sprintf(
		"The program uses what exists only on Windows or in Turbo C: %s. It is marked as standard C on Linux.", strings.Join(names, ", ")))}, nil
}

var (
	flushOfInput    = regexp.MustCompile(`(?m)^[^/\n]*\bfflush\s*\(\s*stdin\s*\)`)
	readsCharacters = regexp.MustCompile(`"[^" \n]*%\d*[c\[]|\b(getchar|getc|fgetc|gets|fgets)\s*\(`)
)

// flushedInput names fflush(stdin) where the newline that it leaves would be read.
func flushedInput(_ context.Context, p *pass) ([]Finding, error) {
	for i, file := range p.program.Unit.Files() {
		at := flushOfInput.FindStringIndex(file.Content)
		if at != nil && program.AnyWrong(p.runs) && p.first(Diagnosis) == nil && readsCharacters.MatchString(file.Content[at[1]:]) {
			place := p.program.Unit.Place(i, 1+strings.Count(file.Content[:at[1]], "\n"), "")
			return []Finding{diagnosis("flushes-standard-input", fmt.Sprintf("The likely cause is fflush(stdin) on %s. Outside Windows it drops nothing, "+
				"so the next read gets the newline that was left over. Skip that with scanf(\" \") or getchar().", result.Place(place.File, place.Line)))}, nil
		}
	}
	return nil, nil
}
