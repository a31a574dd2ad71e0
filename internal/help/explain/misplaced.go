package explain

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"grader/grader/config"
	"grader/grader/csource"
	"grader/grader/sandbox"
	"grader/grader/text"
	"grader/internal/program"
)

// A misplacement is somewhere else that a program might look for its input.
type misplacement struct {
	// The input goes into file, or with none to standard input, unless typed does.
	file, typed string
	diagnosis   Finding
}

// misplacedInput offers the input in other places to a program that ignores it.
// If one of them changes the output for the better, that is where it reads.
func misplacedInput(ctx context.Context, p *pass) ([]Finding, error) {
	i := slices.IndexFunc(p.visible, func(r program.Run) bool { return !r.Judged.Right() })
	if !p.ignoresInput || i < 0 || p.first(Diagnosis) != nil {
		return nil, nil
	}
	before := p.visible[i]
	for _, place := range p.misplacements() {
		job := p.program.PacedJob(before.Case)
		if place.file == "" {
			job.Stdin = cmp.Or(place.typed, before.Input)
		} else {
			job.Files = append(job.Files, sandbox.File{Name: place.file, Content: before.Input})
		}
		after, err := p.program.Run(ctx, before.Case, job)
		if err != nil {
			return nil, err
		}
		if after.Judged.Beats(before.Judged) {
			return []Finding{place.diagnosis}, nil
		}
	}
	if path := p.foreignPath(); path != "" {
		return []Finding{diagnosis("wrong-input-file-name", fmt.Sprintf(
			"The program opens %s, which is not there when it is marked. Give fopen the plain name %s.", text.Line(path), p.exam.Input[0]))}, nil
	}
	// Silence, a crash or a complaint about a file all have other causes.
	if !p.anyRun(func(r program.Run) bool { return r.Verdict.Stopped() }) && p.anyRun(func(r program.Run) bool { return r.Judged.Earned > 0 }) {
		return []Finding{diagnosis("constant-output", "The program prints the same thing whatever the input. Work the answer out from what you read.")}, nil
	}
	return nil, nil
}

// foreignPath returns the folder and name under which the program opens its
// input, if it never uses the name alone.
func (p *pass) foreignPath() string {
	name, found := p.exam.Input[0], ""
	for _, token := range csource.Tokens(p.program.Unit.Source) {
		switch literal := strings.Trim(token.Text, `"`); {
		case token.Kind != csource.Literal || strings.Contains(literal, "%"):
		case literal == name || literal == "./"+name:
			return ""
		case strings.HasSuffix(literal, "/"+name) || strings.HasSuffix(literal, `\`+name):
			found = text.Clip(literal, 1, 200)
		}
	}
	return found
}

var fileLiteral = regexp.MustCompile(`^"(?:\./)?(\w[\w.-]+)"$`)

const mostMisplacements = 6

func (p *pass) misplacements() []misplacement {
	if len(p.exam.Input) != 1 || config.IsArguments(p.exam.Input[0]) {
		return nil
	}
	right := p.exam.Input[0]
	var places []misplacement
	remedy := "Read it from standard input, with scanf."
	if right != config.Stdin {
		remedy = fmt.Sprintf("Open %s with fopen, spelt exactly so, and read from that.", right)
		places = append(places, misplacement{diagnosis: diagnosis("reads-standard-input",
			"The program reads standard input, but the input is in a file. "+remedy)})
	}
	if !p.program.OpensFiles() {
		return places
	}
	if right != config.Stdin {
		places = append(places, misplacement{typed: right + "\n", diagnosis: diagnosis("asks-for-the-file-name",
			"The program waits for someone to type the file's name, but nobody does. "+remedy)})
	}
	var files []string
	for _, token := range csource.Tokens(p.program.Unit.Source) {
		if m := fileLiteral.FindStringSubmatch(token.Text); m != nil && len(m[1]) < 100 && m[1] != right && !strings.HasSuffix(m[1], ".h") && !slices.Contains(files, m[1]) {
			files = append(files, m[1])
		}
	}
	// Names with an extension are the likeliest.
	slices.SortStableFunc(files, func(a, b string) int { return len(path.Ext(b)) - len(path.Ext(a)) })
	for _, file := range files[:min(len(files), mostMisplacements)] {
		places = append(places, misplacement{file: file, diagnosis: diagnosis("wrong-input-file-name",
			fmt.Sprintf("The program opens %s, but the input is not there. %s", file, remedy))})
	}
	return places
}
