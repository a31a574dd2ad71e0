package explain

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"grader/grader/cc"
	"grader/grader/csource"
	"grader/grader/result"
	"grader/grader/text"
	"grader/internal/program"
)

// wrongSignature finds a function that the examiner's code calls, and that the
// student has left out or written with other types. C links such a call without a word.
func wrongSignature(ctx context.Context, p *pass) ([]Finding, error) {
	unit := p.program.Unit
	if p.program.Failure == "" && !p.anyRun(func(r program.Run) bool { return !r.Verdict.Passed() }) {
		return nil, nil
	}
	if p.exam.Function != nil {
		return wrongFirstLine(ctx, p)
	}
	given, own := csource.Functions(cc.Unit{Given: unit.Given}.Text()), csource.Functions(cc.Unit{Source: unit.Source, Own: unit.Own}.Text())
	for _, asked := range given {
		defines := func(f csource.Function) bool { return f.Defined && f.Name == asked.Name }
		if slices.ContainsFunc(given, defines) {
			continue
		}
		var problem string
		switch at := slices.IndexFunc(own, defines); {
		case at < 0 && p.gccSays("never defined", asked.Name):
			problem = "You have no function of that name"
		case at < 0:
			continue
		case strings.HasPrefix(own[at].Header, "static "):
			problem = "Yours is static, so no other file can call it"
		case p.gccSays("conflicting types", asked.Name), p.program.Failure == "" && !asked.Fits(own[at]):
			problem = fmt.Sprintf("Yours is “%s”", clipped(own[at].Header))
		default:
			continue
		}
		return []Finding{diagnosis("wrong-signature", fmt.Sprintf("The exam calls “%s”. %s; write its first line exactly so.", clipped(asked.Header), problem))}, nil
	}
	return nil, nil
}

// gccSays reports whether an error with the phrase is about the name.
func (p *pass) gccSays(phrase, name string) bool {
	return slices.ContainsFunc(p.program.Diagnostics, func(m result.Message) bool {
		return m.Severity == "error" && strings.Contains(string(m.Message), phrase) && strings.Contains(string(m.Message), "'"+name+"'")
	})
}

func clipped(code string) string { return text.Line(text.Clip(code, 1, 200)) }
