package explain

import (
	"fmt"
	"regexp"
	"strings"

	"grader/grader/result"
	"grader/internal/run/trial"
)

var formatWarning = regexp.MustCompile(`^format '(.+)' expects argument of type '(.+)', but argument (\d+) has type '([^']+)'`)

// sharpened says more of a finding, from gcc's warning on its line or from the source.
func (p *pass) sharpened(m result.Message) result.Message {
	for _, d := range p.program.Diagnostics {
		if w := formatWarning.FindStringSubmatch(string(d.Message)); w != nil && d.Line == m.Line && d.File == m.File && strings.HasSuffix(w[2], "*") && !strings.Contains(w[4], "*") {
			remedy := "Put & before the variable."
			if strings.HasSuffix(w[1], "s") {
				remedy = "Give it a string, or use %c for one character and %d for a number."
			}
			m.Message = result.Text(fmt.Sprintf("%s needs an address (%s), but argument %s of this call is a value, which is then used as one. %s", w[1], w[2], w[3], remedy))
		}
	}
	if !strings.Contains(string(m.Message), "stack runs out") {
		return m
	}
	tree := trial.Parse(p.program.Unit, p.fileOf(m))
	for _, f := range tree.Functions {
		last := f.Name.Line + strings.Count(tree.Source[f.Name.Start:f.Body.End], "\n")
		for _, v := range tree.Variables {
			if count := tree.Elements(v); v.Automatic && f.Body.Holds(v.Span) && f.Name.Line <= m.Line && m.Line <= last && 8*count >= p.exam.Limits.Stack {
				m.Line, m.Message = v.Line, result.Text(fmt.Sprintf("'%s' has %d elements, too many for the stack. Make it static, or smaller.", v.Name, count))
				return m
			}
		}
	}
	return m
}
