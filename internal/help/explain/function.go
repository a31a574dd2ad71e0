package explain

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"grader/internal/c/isolate"
	"grader/internal/call"
	"grader/internal/program"
)

// wrongFirstLine is wrongSignature for a question that is a function. C links a call
// to a function of other types without a word.
func wrongFirstLine(ctx context.Context, p *pass) ([]Finding, error) {
	asked, source := p.program.Terms.Call, p.program.Unit.Source
	say := func(problem string) ([]Finding, error) {
		return []Finding{diagnosis("wrong-signature", fmt.Sprintf("The exam calls “%s”. %s; write its first line exactly so.", clipped(asked.Header), problem))}, nil
	}
	own, isThere := isolate.Read(source).Find(asked.Name)
	if !isThere {
		strays := asked.Strays(source, p.exam.Function.All)
		if strays == nil || p.program.Failure == "" {
			return nil, nil
		}
		return say(fmt.Sprintf("You have no function of that name, but one called %s", clipped(strays[0].Name)))
	}
	header := strings.Fields(source[own.Start:own.HeaderEnd])
	yours := fmt.Sprintf("Yours is “%s”", clipped(strings.Join(header, " ")))
	switch {
	case p.program.Failure != "" && (slices.Contains(header, "static") || slices.Contains(header, "inline")):
		return say(yours + ", which no other file can call")
	case p.gccSays("conflicting types", asked.Name):
		return say(yours)
	case p.program.Failure != "":
		return nil, nil
	}
	signature, build, err := program.Signature(ctx, p.program.Runners, p.program.Unit, asked.Name)
	if err != nil || build.Failure != "" || asked.Fits(signature) {
		return nil, err
	}
	return say(yours)
}

// overrun returns the shortest run in which a function went past the end of an argument, if any.
func (p *pass) overrun() []program.Run {
	if p.exam.Function == nil {
		return nil
	}
	at := slices.IndexFunc(p.visible, func(r program.Run) bool {
		outcome := call.ReadOutcome(r.Outcome.Stdout)
		return outcome.ReadPast+outcome.WrotePast != ""
	})
	if at < 0 {
		return nil
	}
	return p.visible[at : at+1]
}

// readPastEnd gives the call that shows it, which a right answer's report would otherwise lack.
func readPastEnd(_ context.Context, p *pass) (notes []Finding, _ error) {
	for _, r := range p.overrun() {
		argument := call.ReadOutcome(r.Outcome.Stdout).ReadPast
		if argument != "" && r.Memory.Misuse == nil {
			notes = append(notes, Finding{Message: fmt.Sprintf("%s reads past the end of %s.", call.Brief(r.Input), argument)})
		}
	}
	return notes, nil
}
