package repair

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"grader/internal/c/syntax"
	"grader/internal/cases/cover"
	"grader/internal/run/trial"
)

func (d *editor) statement(s *syntax.Stmt) {
	switch s.Kind {
	case syntax.Block:
		d.block(s)
	case syntax.If:
		d.branch(s)
	case syntax.While, syntax.For, syntax.Do:
		d.loop(s)
	case syntax.Jump:
		if other, ok := map[string]string{"break;": "continue;", "continue;": "break;"}[d.Text(s.Span)]; ok && inLoop(s) {
			d.add(usual, put(s.Span, other))
		}
	case syntax.Declaration:
		for _, v := range s.Declares {
			for _, start := range []int{1, -1, far, -far} {
				if v.Automatic && v.Init == nil && v.IsNumber() {
					d.choice(usual, syntax.At(v.End), fmt.Sprint(" = ", start), "=grader_number", trial.Pick{Number: start})
				}
			}
		}
	}
	if s.Body != nil && s.Body.Kind == syntax.Empty && s.Else == nil && s.Kind != syntax.Do {
		outer := s
		for outer.Parent.Kind != syntax.Block && outer.Parent.End == s.End {
			outer = outer.Parent
		}
		if next := after(outer); next != nil && next.Kind != syntax.Declaration && next.Kind != syntax.Label && !(s.IsLoop() && next.Kind == syntax.Return) {
			taken := []syntax.Change{put(s.Span, d.Source[s.Start:s.Body.Start]+d.Text(next.Span)), put(next.Span, "")}
			d.addPick(classic, []syntax.Change{put(s.Body.Span, "")}, taken, trial.Pick{})
		}
	}
	// Names that were mixed up all through a statement.
	if s.Kind == syntax.Simple || s.Kind == syntax.If || s.Kind == syntax.For {
		d.mixedNames(s)
	}
}

func inLoop(s *syntax.Stmt) bool { return s != nil && (s.IsLoop() || inLoop(s.Parent)) }

// after returns the next statement of the same block, or nil.
func after(s *syntax.Stmt) *syntax.Stmt {
	if s.Parent == nil {
		return nil
	}
	if i := slices.Index(s.Parent.Kids, s); i >= 0 && i+1 < len(s.Parent.Kids) {
		return s.Parent.Kids[i+1]
	}
	return nil
}

func (d *editor) mixedNames(s *syntax.Stmt) {
	var names []*syntax.Variable
	uses := map[*syntax.Variable][]*syntax.Expr{}
	for _, whole := range s.Exprs() {
		whole.Walk(func(e *syntax.Expr) {
			if v := e.Variable; v != nil && v.IsNumber() && !slices.Contains(s.Declares, v) {
				if uses[v] = append(uses[v], e); len(uses[v]) == 1 {
					names = append(names, v)
				}
			}
		})
	}
	rename := func(from, to *syntax.Variable) (changes []syntax.Change) {
		for _, e := range uses[from] {
			changes = append(changes, put(e.Span, to.Name))
		}
		return changes
	}
	for i, a := range names[:min(len(names), 4)] {
		for _, b := range names[:i] {
			if a.Type == b.Type && len(uses[a])+len(uses[b]) > 2 {
				d.add(unusual, slices.Concat(rename(a, b), rename(b, a))...)
			}
		}
		for _, b := range d.visible(func(b *syntax.Variable) bool { return b.Type == a.Type && uses[b] == nil && len(uses[a]) > 1 }) {
			d.add(rare, rename(a, b)...)
		}
	}
}

func (d *editor) branch(s *syntax.Stmt) {
	keyword := syntax.Span{Start: s.Start, End: s.Start + len("if")}
	if !s.Expr.IsComparison() {
		d.add(unusual, put(s.Expr.Span, "!"+d.operand(s.Expr, "")))
	}
	if s.Else == nil {
		d.add(unusual-3, put(keyword, "while"))
		d.add(unusual, put(s.Span, d.Text(s.Body.Span)))
	} else {
		between := d.Source[s.Body.End:s.Else.Start]
		if s.Parent.Kind == syntax.Block {
			d.add(usual, put(syntax.Span{Start: s.Body.End, End: s.Else.Start}, strings.Replace(strings.Replace(between, "else ", "else", 1), "else", "", 1)))
		}
		d.add(unusual, put(syntax.Span{Start: s.Body.End, End: s.End}, ""))
	}
	last := s
	for last.Else != nil && last.Else.Kind == syntax.If {
		last = last.Else
	}
	if next := after(s); last.Else == nil && next != nil && next.Kind != syntax.Declaration && next.Kind != syntax.Label && last.Body.Kind != syntax.If {
		joined := []syntax.Change{put(s.Span, d.Text(s.Span)+" else "+d.Text(next.Span)), put(next.Span, "")}
		d.addPick(usual+10*cover.Bit(next.Kind != syntax.If), []syntax.Change{insert(next.Start, "else ")}, joined, trial.Pick{})
	}
	if s.Else == nil && s.Parent.Else == s {
		d.add(unusual, put(s.Span, d.Text(s.Body.Span)))
	}
	d.guards(s)
	d.braces(s, cmp.Or(last.Else, last.Body))
}

// guards puts before a condition a test of the pointers that it follows.
func (d *editor) guards(s *syntax.Stmt) {
	var guarded []*syntax.Variable
	s.Expr.Walk(func(e *syntax.Expr) {
		if e.Kind != syntax.Member && e.Kind != syntax.Prefix || len(e.Kids) == 0 {
			return
		}
		if v := e.Kids[0].Variable; v != nil && v.Depth == 1 && v.Sizes == nil && !slices.Contains(guarded, v) {
			guarded = append(guarded, v)
			d.add(usual, put(s.Expr.Span, v.Name+" != NULL && "+d.operand(s.Expr, "&&")))
			d.add(usual, put(s.Expr.Span, v.Name+" == NULL || "+d.operand(s.Expr, "||")))
		}
	})
	// The first of a run of values is the best so far, whatever it is.
	for loop := s.Parent; s.Kind == syntax.If && s.Expr.IsComparison() && loop != nil; loop = loop.Parent {
		if loop.Kind == syntax.For && loop.Init != nil && loop.Init.Op.Text == "=" {
			d.add(usual+2, insert(s.Expr.Start, d.code(loop.Init.Kids[0])+" == "+d.code(loop.Init.Kids[1])+" || "))
			break
		} else if loop.Kind == syntax.For && len(loop.Declares) > 0 && loop.Declares[0].Init != nil {
			d.add(usual+2, insert(s.Expr.Start, loop.Declares[0].Name+" == "+d.code(loop.Declares[0].Init)+" || "))
			break
		}
	}
}

// braces takes into a body without any the statements after it, the more readily if
// they are indented as it is.
func (d *editor) braces(s, body *syntax.Stmt) {
	if body.Kind == syntax.Block || body.Kind == syntax.Empty || s.Kind == syntax.Do {
		return
	}
	head := len(strings.TrimRight(d.Source[:body.Start], " \t\n"))
	if strings.Contains(d.Source[d.LineAround(head).Start:head], "//") {
		head = body.Start
	}
	inside, gone := d.Text(body.Span), []syntax.Change{}
	for next := after(s); next != nil && next.Kind != syntax.Declaration && next.Kind != syntax.Label && len(gone) < 4; next = after(next) {
		inside, gone = inside+d.Text(next.Span), append(gone, put(next.Span, ""))
		oddness := either(len(d.Indent(next.Start)) > len(d.Indent(s.Start)), classic, unusual)
		shown := []syntax.Change{insert(head, " {"), insert(next.End, "\n"+d.Indent(s.Start)+"}")}
		d.addPick(oddness, shown, append([]syntax.Change{put(body.Span, "{"+inside+"}")}, gone...), trial.Pick{})
	}
}

func (d *editor) loop(s *syntax.Stmt) {
	d.braces(s, s.Body)
	if s.Expr == nil {
		return
	}
	d.guards(s)
	if s.Kind == syntax.While && !strings.Contains(d.Text(s.Body.Span), "break") && !strings.Contains(d.Text(s.Body.Span), "continue") {
		d.add(unusual, put(syntax.Span{Start: s.Start, End: s.Start + len("while")}, "if"))
	}
	// What is read before the loop must be read again within it.
	if i := slices.Index(s.Parent.Kids, s); i > 0 && s.Kind == syntax.While && s.Body.Kind == syntax.Simple {
		if first := s.Parent.Kids[i-1]; first.Kind == syntax.Simple && strings.Contains(d.Text(first.Span), "(") {
			d.add(common, put(s.Body.Span, "{ "+d.Text(s.Body.Span)+" "+d.Text(first.Span)+" }"))
		}
	}
	succeeds := func(call *syntax.Expr) string {
		if format := formatOf(call); format != nil && reads(call) {
			return fmt.Sprintf("%s == %d", d.code(call), len(d.fields(call, format)))
		} else if call.Callee() == "fgets" {
			return d.code(call) + " != NULL"
		}
		return ""
	}
	if test := succeeds(s.Expr); test != "" {
		d.add(classic, put(s.Expr.Span, test))
	} else if s.Expr.IsComparison() && succeeds(s.Expr.Kids[0]) != "" {
		d.add(common, put(s.Expr.Span, succeeds(s.Expr.Kids[0])))
	}
	// A loop that asks whether the input has ended before it reads.
	for i, first := range s.Body.Kids {
		if first.Kind != syntax.Simple || succeeds(first.Expr) == "" {
			continue
		}
		if s.Kind == syntax.While && strings.Contains(d.code(s.Expr), "feof") && !slices.ContainsFunc(s.Body.Kids[:i], func(k *syntax.Stmt) bool { return k.Kind == syntax.Declaration }) {
			d.add(classic, put(s.Expr.Span, succeeds(first.Expr)), put(first.Span, ""))
		}
		fails := strings.NewReplacer(") == ", ") != ", ") != NULL", ") == NULL").Replace(succeeds(first.Expr))
		d.add(common, put(first.Span, "if ("+fails+") break;"))
	}
}

// wholeProgram has the edits that belong to no one statement.
func (d *editor) wholeProgram() {
	var prompts []syntax.Change
	for _, f := range d.Functions {
		f.Body.Walk(func(s *syntax.Stmt) {
			if s.Parent != nil && s.Parent.Kind == syntax.Block && d.suspicion[s] >= 0 && d.isPrompt(s) {
				prompts = append(prompts, put(s.Span, ""))
			}
		})
		if files := d.terms.InputFiles(); f.Name.Text == "main" && len(files) == 1 && !strings.Contains(d.Source, "fopen") {
			if first := slices.IndexFunc(f.Body.Kids, func(s *syntax.Stmt) bool { return s.Kind != syntax.Declaration }); first >= 0 {
				d.add(classic, d.into(gap{f.Body, first}, fmt.Sprintf(`freopen(%q, "r", stdin);`, files[0])))
			}
		}
	}
	d.add(common, prompts...)
	var reworded []syntax.Change
	d.eachExpr(func(e *syntax.Expr) {
		if e.Kind != syntax.String || reads(e.Parent) || e.Parent.Callee() == "fopen" {
			return
		}
		if respelt := d.wording.respelt(d.code(e)); respelt != d.code(e) {
			reworded = append(reworded, put(e.Span, respelt))
		}
	})
	d.add(common, reworded...)
	// A named constant is wrong wherever it is used.
	for _, define := range d.Defines {
		var uses []syntax.Change
		d.eachExpr(func(e *syntax.Expr) {
			if e.Kind == syntax.Name && e.Op.Text == define.Name {
				uses = append(uses, put(e.Span, "grader_number"))
			}
		})
		if was, err := strconv.Atoi(define.Value.Text); err == nil && uses != nil {
			for _, n := range []int{was - 1, was + 1, 0, 1} {
				if n >= 0 && n != was {
					d.addPick(usual+2, []syntax.Change{put(define.Value.Span, strconv.Itoa(n))}, uses, trial.Pick{Number: n})
				}
			}
		}
	}
}
