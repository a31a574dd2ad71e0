package explain

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"grader/grader/result"
	"grader/grader/sandbox"
	"grader/grader/text"
	"grader/internal/program"
	"grader/internal/syntax"
	"grader/internal/trial"
)

// valuesHook is put before the program. The sanitizers call it as they report a fault.
const valuesHook = `static double grader_values[16];
static void grader_tell(void) {
	extern int dprintf(int, const char *, ...);
	int i;
	dprintf(2, "\ngrader-values");
	for (i = 0; i < 16; i++) dprintf(2, " %.15g", grader_values[i]);
	dprintf(2, "\n");
}
void __asan_on_error(void) { grader_tell(); }
void __ubsan_on_report(void) { grader_tell(); }
#line 1
`

// A shown value is one that a student would want to know at a faulty line.
type shown struct {
	code string
	say  func(value float64) string
}

// withValues adds to a sanitizer's finding what the variables on its line held.
func (p *pass) withValues(ctx context.Context, m result.Message, plain program.Run) (result.Message, error) {
	file := p.fileOf(m)
	tree := trial.Parse(p.program.Unit, file)
	var values []shown
	var changes []syntax.Change
	tree.Walk(func(s *syntax.Stmt) {
		for _, whole := range s.Exprs() {
			notes := ""
			whole.Walk(func(e *syntax.Expr) {
				for _, value := range valuesOf(e) {
					at := slices.IndexFunc(values, func(other shown) bool { return other.code == value.code })
					if at < 0 && e.Op.Line == m.Line && len(values) < 8 {
						at, values = len(values), append(values, value)
					}
					if at >= 0 && e.Op.Line == m.Line {
						notes += fmt.Sprintf("grader_values[%d]=%s,grader_values[%d]=1,", 2*at, value.code, 2*at+1)
					}
				}
			})
			if notes != "" {
				changes = append(changes, syntax.Change{Span: syntax.At(whole.Start), Text: "(" + notes}, syntax.Change{Span: syntax.At(whole.End), Text: ")"})
			}
		}
	})
	if tree.Stuck >= 0 || values == nil {
		return m, nil
	}
	sanitized, err := p.program.Runners.Compiler.Sanitize(ctx, p.program.Unit.With(file, valuesHook+tree.Changed(changes...)))
	if err != nil {
		return m, ctx.Err() // the finding stands without its values
	}
	outcome, err := p.program.Runners.Run(ctx, sanitized.Adapt(p.exam.Job(sanitized.Binary, plain.Case)))
	for _, report := range strings.Split(outcome.Stderr, "\ngrader-values")[1:] {
		if slices.ContainsFunc(sanitized.Findings(report), func(other result.Message) bool { return other.Line == m.Line && other.File == m.File }) {
			m.Message += result.Text(describeValues(values, strings.Fields(report)))
			break
		}
	}
	return m, err
}

func (p *pass) fileOf(m result.Message) int {
	return max(slices.IndexFunc(p.program.Unit.Files(), func(f sandbox.File) bool { return f.Name == m.File }), 0)
}

func describeValues(values []shown, fields []string) string {
	var said []string
	for i, value := range values {
		if 2*i+1 < len(fields) && fields[2*i+1] == "1" {
			number, _ := strconv.ParseFloat(fields[2*i], 64)
			said = append(said, value.say(number))
		}
	}
	if said = slices.DeleteFunc(said, func(s string) bool { return s == "" }); len(said) == 0 {
		return ""
	}
	return " Here " + strings.Join(said, "; ") + "."
}

func valuesOf(e *syntax.Expr) []shown {
	v := e.Variable
	if v == nil || e.IsWritten() && (e.Parent.Op.Text == "=" || e.Parent.Op.Text == "&") {
		return nil
	}
	size := func(of, noun string) shown {
		return shown{fmt.Sprintf("sizeof %s/sizeof %s[0]", of, of), func(n float64) string { return fmt.Sprintf("%s has %s", noun, text.Count(int(n), "element")) }}
	}
	// A parameter's first size is not kept.
	switch isArray := v.Sizes != nil && !v.IsParameter; {
	case v.IsNumber():
		return []shown{{v.Name, func(n float64) string {
			if n == -16843010 || v.IsFloat() && n < -1e38 { // gcc's pattern
				return v.Name + " has no value yet"
			} else if v.Base == "char" && ' ' <= n && n <= '~' {
				return fmt.Sprintf("%s is %q", v.Name, rune(n))
			}
			return v.Name + " is " + strconv.FormatFloat(n, 'g', 10, 64)
		}}}
	case isArray && len(v.Sizes) > 1:
		rows := size(v.Name, v.Name)
		rows.say = func(n float64) string { return fmt.Sprintf("%s has %s", v.Name, text.Count(int(n), "row")) }
		return []shown{rows, size(v.Name+"[0]", "each row")}
	case isArray:
		return []shown{size(v.Name, v.Name)}
	case len(v.Sizes) > 1:
		return []shown{size(v.Name+"[0]", "each row of "+v.Name)}
	case v.Depth > 0:
		return []shown{{"!" + v.Name, func(isNull float64) string { return map[float64]string{1: v.Name + " is NULL"}[isNull] }}}
	}
	return nil
}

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
