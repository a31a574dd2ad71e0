package explain

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"grader/grader/result"
	"grader/grader/sandbox"
	"grader/grader/text"
	"grader/internal/c/syntax"
	"grader/internal/program"
	"grader/internal/run/trial"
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
	if v == nil || e.IsSet() {
		return nil
	}
	size := func(of, called, noun string) shown {
		return shown{fmt.Sprintf("sizeof %s/sizeof %s[0]", of, of), func(n float64) string { return called + " has " + text.Count(int(n), noun) }}
	}
	// A parameter's first size is not kept.
	switch isArray := v.Sizes != nil && !v.IsParameter; {
	case v.IsNumber():
		return []shown{{v.Name, func(n float64) string {
			if isUnsetPattern(n) {
				return v.Name + " has no value yet"
			} else if v.Base == "char" && ' ' <= n && n <= '~' {
				return fmt.Sprintf("%s is %q", v.Name, rune(n))
			}
			return v.Name + " is " + strconv.FormatFloat(n, 'g', 10, 64)
		}}}
	case isArray && len(v.Sizes) > 1:
		return []shown{size(v.Name, v.Name, "row"), size(v.Name+"[0]", "each row", "element")}
	case isArray:
		return []shown{size(v.Name, v.Name, "element")}
	case len(v.Sizes) > 1:
		return []shown{size(v.Name+"[0]", "each row of "+v.Name, "element")}
	case v.Depth > 0:
		return []shown{{"!" + v.Name, func(isNull float64) string {
			if isNull == 0 {
				return ""
			}
			return v.Name + " is NULL"
		}}}
	}
	return nil
}

// isUnsetPattern is true of an int, a float or a double whose bytes are all what gcc fills an
// unset variable with. The value has been printed to 15 digits.
func isUnsetPattern(value float64) bool {
	const asInt, asFloat, asDouble = -16843010, 0xfefefefe, 0xfefefefefefefefe
	isNear := func(pattern float64) bool { return math.Abs(value/pattern-1) < 1e-12 }
	return value == asInt || isNear(float64(math.Float32frombits(asFloat))) || isNear(math.Float64frombits(asDouble))
}
