package repair

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"grader/internal/c/syntax"
	"grader/internal/cases/cover"
	"grader/internal/run/trial"
)

// A gap is the place before a block's statement, or at the block's end.
type gap struct {
	block *syntax.Stmt
	index int
}

func (g gap) offset() int {
	if g.index < len(g.block.Kids) {
		return g.block.Kids[g.index].Start
	}
	return g.block.End - 1
}

// scope returns the variables that a statement there could use.
func (g gap) scope() []*syntax.Variable {
	all := slices.Clone(g.block.Scope)
	for _, kid := range g.block.Kids[:g.index] {
		if kid.Kind == syntax.Declaration {
			all = append(all, kid.Declares...)
		}
	}
	return all
}

// gapsOf returns a block's, but for those among its declarations or before a label.
func gapsOf(block *syntax.Stmt) (gaps []gap) {
	for i := 0; block.Kind == syntax.Block && i <= len(block.Kids); i++ {
		if i == len(block.Kids) || block.Kids[i].Kind != syntax.Label && (block.Kids[i].Kind != syntax.Declaration || i > 0 && block.Kids[i-1].Kind != syntax.Declaration) {
			gaps = append(gaps, gap{block, i})
		}
	}
	return gaps
}

// into returns the change that puts a statement in a gap, on a line of its own if its
// neighbours are.
func (d *editor) into(g gap, code string) syntax.Change {
	at := g.offset()
	indent := d.Indent(at)
	switch kids := g.block.Kids; {
	case d.LineAround(at).Start+len(indent) != at:
		return insert(at, code+" ")
	case g.index < len(kids):
		return insert(at, code+"\n"+indent)
	case len(kids) > 0:
		return insert(at, strings.TrimPrefix(d.Indent(kids[len(kids)-1].Start), indent)+code+"\n"+indent)
	}
	return insert(at, "    "+code+"\n"+indent)
}

func (d *editor) block(block *syntax.Stmt) {
	for i, s := range block.Kids {
		if s.Kind == syntax.Declaration || s.Kind == syntax.Empty || d.suspicion[s] < 0 {
			continue
		}
		if d.at = s; s.Kind == syntax.Label {
			if i > 0 && !slices.Contains([]syntax.StmtKind{syntax.Label, syntax.Jump, syntax.Return, syntax.Declaration}, block.Kids[i-1].Kind) {
				before := block.Kids[i-1]
				d.at = before
				d.add(classic, put(before.Span, d.Text(before.Span)+"\n"+d.Indent(before.Start)+"break;"))
			}
			continue
		}
		if s.IsLoop() && s.Body.Kind == syntax.Empty {
			d.add(common, put(s.Span, "")) // such as one that waits for Enter
		} else if !s.IsLoop() && (s.Kind != syntax.Return || block.Parent != nil) {
			d.add(usual+10*cover.Bit(s.Body != nil || s.Kind == syntax.Block), put(s.Span, ""))
		}
		if s.End-s.Start < 300 && (s.Kind != syntax.Return || block.Parent != nil) {
			d.moves(s)
		}
	}
	d.at = block
	for _, g := range gapsOf(block) {
		d.insertions(g)
	}
}

// moves takes a statement to the gaps around it, and copies it to those just after a loop.
func (d *editor) moves(s *syntax.Stmt) {
	top := s
	for top.Parent != nil {
		top = top.Parent
	}
	var gaps []gap
	top.Walk(func(block *syntax.Stmt) {
		if !s.Holds(block.Span) {
			gaps = append(gaps, gapsOf(block)...)
		}
	})
	slices.SortFunc(gaps, func(a, b gap) int { return a.offset() - b.offset() })
	own := slices.IndexFunc(gaps, func(g gap) bool { return g.offset() == s.Start })
	var needs []*syntax.Variable
	each(s, func(e *syntax.Expr) {
		if e.Variable != nil && !s.Holds(e.Variable.Span) {
			needs = append(needs, e.Variable)
		}
	})
	jumps := strings.Contains(d.Text(s.Span), "break") || strings.Contains(d.Text(s.Span), "continue")
	callsOwn := slices.ContainsFunc(d.Functions, func(f *syntax.Function) bool { return strings.Contains(d.Text(s.Span), f.Name.Text+"(") })
	for i, g := range gaps {
		distance, scope := max(own-i, i-own-1), g.scope()
		if own < 0 || distance == 0 || jumps && !inLoop(g.block) || slices.ContainsFunc(needs, func(v *syntax.Variable) bool { return !slices.Contains(scope, v) }) {
			continue
		}
		// Into or out of a loop or a branch is the usual way to be misplaced.
		atEdge := g.block != s.Parent && (g.index == 0 || g.index == len(g.block.Kids)) || g.block.Holds(s.Parent.Span) && g.block != s.Parent &&
			(g.index > 0 && g.block.Kids[g.index-1].Holds(s.Span) || g.index < len(g.block.Kids) && g.block.Kids[g.index].Holds(s.Span))
		if oddness := usual + 3*min(distance, 10) - 8*cover.Bit(atEdge && distance > 1); distance < 8 || atEdge && distance < 25 {
			d.add(oddness, put(s.Span, ""), d.into(g, d.Text(s.Span)))
			if atEdge && !jumps && !callsOwn && len(strings.Fields(d.Text(s.Span))) <= 18 && s.Else == nil {
				d.add(oddness+12, d.into(g, d.Text(s.Span)))
			}
		}
	}
}

// insertions offers the small statements that students forget.
func (d *editor) insertions(g gap) {
	offer := func(oddness int, code string) { d.add(oddness, d.into(g, code)) }
	var before, next *syntax.Stmt
	if g.index > 0 {
		before = g.block.Kids[g.index-1]
	}
	if g.index < len(g.block.Kids) {
		next = g.block.Kids[g.index]
	}
	if before != nil && (before.Kind == syntax.Return || before.Kind == syntax.Jump) {
		return
	}
	if before != nil && strings.Contains(d.Text(before.Span), "p") && (before.Body != nil || next == nil) || next != nil && next.IsLoop() {
		for _, blank := range []string{"\n", " "} {
			d.addPick(usual, []syntax.Change{d.into(g, "printf("+strconv.Quote(blank)+");")}, []syntax.Change{insert(g.offset(), `printf("%s",grader_text);`)}, trial.Pick{Text: blank})
		}
	}
	if before != nil && before.Kind == syntax.Simple && before.Expr.Callee() == "scanf" {
		offer(usual, "getchar();")
	}
	if owner := g.block.Parent; next == nil && owner != nil && owner.Kind == syntax.If {
		if inLoop(owner) {
			offer(usual, "break;")
			offer(unusual, "continue;")
		}
		if d.inMain() {
			offer(usual, "return 0;")
		}
	}
	scope, offered := g.scope(), map[string]bool{}
	once := func(oddness int, v *syntax.Variable, code string) {
		if slices.Contains(scope, v) && !offered[code] {
			offered[code] = true
			offer(oddness, code)
		}
	}
	// What a loop changes is set afresh before it, and what it tests is stepped within it.
	resets := func(oddness int, within *syntax.Stmt) {
		each(within, func(e *syntax.Expr) {
			if v := e.Variable; v != nil && v.IsNumber() && e.IsWritten() && e.Parent.Op.Text != "&" {
				once(oddness, v, v.Name+" = 0;")
				once(oddness+8, v, v.Name+" = 1;")
			}
		})
	}
	if next != nil && next.IsLoop() {
		resets(usual+10*cover.Bit(!inLoop(g.block)), next)
	} else if next == nil && inLoop(g.block) && g.block.Parent.Kind == syntax.If {
		resets(unusual+5, g.block.Parent.Parent)
	}
	if loop := g.block.Parent; next == nil && loop != nil && loop.IsLoop() && loop.Kind != syntax.For {
		each(loop, func(e *syntax.Expr) {
			if v := e.Variable; v != nil && v.IsInteger() {
				oddness := either(loop.Expr.Holds(e.Span), common, unusual)
				once(oddness, v, v.Name+"++;")
				once(oddness+5, v, v.Name+"--;")
			}
		})
	}
	if before != nil && before.IsLoop() {
		each(before, func(e *syntax.Expr) {
			if e.Kind != syntax.Index || e.Type != (syntax.Type{Base: "char"}) || !e.IsWritten() {
				return
			}
			e.Kids[1].Walk(func(index *syntax.Expr) {
				once(common, index.Variable, fmt.Sprintf(`%s[%s] = '\0';`, d.code(e.Kids[0]), d.code(index)))
			})
		})
	}
}
