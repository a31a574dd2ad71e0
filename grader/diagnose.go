package grader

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
	"grader/grader/exam"
	"grader/grader/result"
	"grader/grader/sandbox"
	"grader/grader/suite"
	"grader/grader/text"
)

// diagnose names the mistake behind wrong answers, only where the evidence
// leaves one explanation. It also records how the program behaves.
func (p *program) diagnose(ctx context.Context, runs []run, r *result.Result) ([]result.Diagnosis, error) {
	data := make([]string, len(runs))
	var behaviour strings.Builder
	for i, run := range runs {
		// No known fault meets a limit, and how far a program gets before a time
		// limit is the machine's doing.
		if run.outcome.Ending == sandbox.Finished {
			data[i] = exam.Digest(p.exam.Paper.Parse(run.outcome.Stdout))
		} else if !run.outcome.TimedOut() {
			data[i] = exam.Digest("flood" + run.outcome.Stdout)
		}
		behaviour.WriteString(data[i])
		if run.verdict.Stopped() {
			behaviour.WriteString(string(run.verdict))
		}
	}
	r.Behaviour = result.Quoted(exam.Digest(behaviour.String())[:16])

	if ignoresInput(runs) {
		return p.diagnoseIgnoredInput(ctx, runs)
	}
	var matches []result.Diagnosis
	order := suite.ShortestFirst(p.exam.Cases)
faults:
	for f, fault := range p.exam.Paper.Faults {
		for _, i := range order {
			if faulty, err := p.exam.FaultData(f, i); err != nil {
				return nil, err
			} else if faulty != data[i] {
				continue faults
			}
		}
		matches = append(matches, result.Diagnosis{Fault: fault.Name, Advice: result.Text(fault.Advice)})
	}
	if len(matches) != 1 {
		return nil, nil
	}
	return matches, nil
}

// A misplacement is somewhere else that a program might look for its input.
type misplacement struct {
	// The input goes into file, or with none to standard input, unless typed does.
	file, typed string
	diagnosis   result.Diagnosis
}

// diagnoseIgnoredInput offers the input in other places. If one of them changes
// the output for the better, that is where the program reads.
func (p *program) diagnoseIgnoredInput(ctx context.Context, runs []run) ([]result.Diagnosis, error) {
	i := slices.IndexFunc(runs, func(r run) bool { return !r.compared.Right() })
	before := runs[i]
	for _, place := range p.misplacements() {
		job := p.job(before.Case, p.pace.limit(before.Case))
		if place.file == "" {
			job.Stdin = cmp.Or(place.typed, before.Input)
		} else {
			job.Files = append(job.Files, sandbox.File{Name: place.file, Content: before.Input})
		}
		after, err := p.judge(ctx, job, before.Case)
		if err != nil {
			return nil, err
		}
		if after.compared.Earned*before.compared.Possible > before.compared.Earned*after.compared.Possible {
			return []result.Diagnosis{place.diagnosis}, nil
		}
	}
	if path := p.foreignPath(); path != "" {
		return []result.Diagnosis{{Fault: "wrong-input-file-name", Advice: result.Text(fmt.Sprintf(
			"The program opens %s, which is not there when it is marked. Give fopen the plain name %s.", text.Line(path), p.exam.Input[0]))}}, nil
	}
	// Silence, a crash or a complaint about a file all have other causes.
	if !slices.ContainsFunc(runs, func(r run) bool { return r.verdict.Stopped() }) &&
		slices.ContainsFunc(runs, func(r run) bool { return r.compared.Earned > 0 }) {
		return []result.Diagnosis{{Fault: "constant-output",
			Advice: "The program prints the same thing whatever the input. Work the answer out from what you read."}}, nil
	}
	return nil, nil
}

// foreignPath returns the folder and name under which the program opens its
// input, if it never uses the name alone.
func (p *program) foreignPath() string {
	name, found := p.exam.Input[0], ""
	for _, token := range csource.Tokens(p.build.Unit.Source) {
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

func (p *program) misplacements() []misplacement {
	if len(p.exam.Input) != 1 || p.exam.Input[0] == config.Args {
		return nil
	}
	right := p.exam.Input[0]
	var places []misplacement
	remedy := "Read it from standard input, with scanf."
	if right != config.Stdin {
		remedy = fmt.Sprintf("Open %s with fopen, spelt exactly so, and read from that.", right)
		places = append(places, misplacement{diagnosis: result.Diagnosis{Fault: "reads-standard-input",
			Advice: result.Text("The program reads standard input, but the input is in a file. " + remedy)}})
	}
	if !p.build.OpensFiles() {
		return places
	}
	if right != config.Stdin {
		places = append(places, misplacement{typed: right + "\n", diagnosis: result.Diagnosis{Fault: "asks-for-the-file-name",
			Advice: result.Text("The program waits for someone to type the file's name, but nobody does. " + remedy)}})
	}
	var files []string
	for _, token := range csource.Tokens(p.build.Unit.Source) {
		if m := fileLiteral.FindStringSubmatch(token.Text); m != nil && len(m[1]) < 100 && m[1] != right && !strings.HasSuffix(m[1], ".h") && !slices.Contains(files, m[1]) {
			files = append(files, m[1])
		}
	}
	// Names with an extension are the likeliest.
	slices.SortStableFunc(files, func(a, b string) int { return len(path.Ext(b)) - len(path.Ext(a)) })
	for _, file := range files[:min(len(files), mostMisplacements)] {
		places = append(places, misplacement{file: file, diagnosis: result.Diagnosis{Fault: "wrong-input-file-name",
			Advice: result.Text(fmt.Sprintf("The program opens %s, but the input is not there. %s", file, remedy))}})
	}
	return places
}
