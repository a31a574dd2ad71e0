package reads

import (
	"fmt"
	"strings"

	"grader/internal/c/syntax"
)

// A Kind is what the code at a site does.
type Kind int

const (
	Scan Kind = iota
	Line
	Character
	// Loop is a loop that reads, or the first call of a recursive function that does.
	Loop
	call
)

// A Site is a place in the code that reads.
type Site struct {
	Kind Kind
	File *syntax.File
	Stmt *syntax.Stmt
	// Call is nil for a loop statement.
	Call *syntax.Expr
	// Targets are where a read puts its values.
	Targets []*syntax.Expr
}

// A reader is a function of the library. Its other fields are places among its
// arguments, from 1, or 0 for none.
type reader struct {
	kind                   Kind
	stream, format, target int
}

func readerCalled(name string) (reader, bool) {
	r, ok := map[string]reader{
		"scanf": {Scan, 0, 1, 2}, "fscanf": {Scan, 1, 2, 3},
		"fgets": {Line, 3, 0, 1}, "gets": {Line, 0, 0, 1}, "getline": {Line, 3, 0, 1},
		"getchar": {Character, 0, 0, 0}, "getc": {Character, 1, 0, 0}, "fgetc": {Character, 1, 0, 0},
	}[strings.TrimSuffix(name, "_unlocked")]
	return r, ok
}

// A scope ends however its block is left, by break or return too.
const prelude = `int grader_enter(int); void grader_leave(int *); void grader_turn(void);
long grader_offset(void *); void grader_read(int, void *, long, long, const char *);
#define GRADER_SCOPE(site) int grader_scope __attribute__((cleanup(grader_leave))) = grader_enter(site);
`

// A rewriter adds calls of the runtime to a program's files.
type rewriter struct {
	// reading holds the program's own functions that read, and recursive those that call themselves.
	reading, recursive map[string]bool
	sites              []*Site

	file    *syntax.File
	changes []syntax.Change
}

func newRewriter(files []*syntax.File) *rewriter {
	r := &rewriter{reading: map[string]bool{}, recursive: map[string]bool{}}
	for known := -1; known < len(r.reading); {
		known = len(r.reading)
		for _, file := range files {
			for _, f := range file.Functions {
				name := f.Name.Text
				if r.reads(f.Body) {
					r.reading[name] = true
				}
				eachCall(f.Body, func(_ *syntax.Stmt, e *syntax.Expr) { r.recursive[name] = r.recursive[name] || e.Callee() == name })
			}
		}
	}
	return r
}

func eachCall(body *syntax.Stmt, visit func(*syntax.Stmt, *syntax.Expr)) {
	body.Walk(func(s *syntax.Stmt) {
		for _, whole := range s.Exprs() {
			whole.Walk(func(e *syntax.Expr) {
				if e.Callee() != "" {
					visit(s, e)
				}
			})
		}
	})
}

func (r *rewriter) reads(s *syntax.Stmt) (found bool) {
	eachCall(s, func(_ *syntax.Stmt, e *syntax.Expr) {
		_, isReader := readerCalled(e.Callee())
		found = found || isReader || r.reading[e.Callee()]
	})
	return found
}

func (r *rewriter) rewrite(file *syntax.File) string {
	r.file, r.changes = file, nil
	for _, f := range file.Functions {
		name := f.Name.Text
		if r.reading[name] && r.recursive[name] {
			r.wrap(f.Body.Span, "{ grader_turn(); ", "}")
		}
		// What starts at one place is wrapped from the outside in, so loops go first.
		f.Body.Walk(func(s *syntax.Stmt) {
			if s.IsLoop() && r.reads(s) {
				r.watchLoop(s)
			}
		})
		eachCall(f.Body, func(s *syntax.Stmt, e *syntax.Expr) {
			if e.Callee() != name {
				r.watchCall(s, e)
			}
		})
	}
	return prelude + file.Changed(r.changes...)
}

func (r *rewriter) wrap(span syntax.Span, before, after string) {
	r.changes = append(r.changes, syntax.Change{Span: syntax.At(span.Start), Text: before}, syntax.Change{Span: syntax.At(span.End), Text: after})
}

func (r *rewriter) add(site Site) int {
	site.File = r.file
	r.sites = append(r.sites, &site)
	return len(r.sites) - 1
}

// watchLoop starts each turn before the condition, which often does the reading.
func (r *rewriter) watchLoop(s *syntax.Stmt) {
	r.wrap(s.Span, fmt.Sprintf("{ GRADER_SCOPE(%d) ", r.add(Site{Kind: Loop, Stmt: s})), "}")
	if s.Kind == syntax.Do || s.Expr == nil {
		r.wrap(s.Body.Span, "{ grader_turn(); ", "}")
	} else {
		r.wrap(s.Expr.Span, "grader_turn(), ", "")
	}
}

func (r *rewriter) watchCall(s *syntax.Stmt, e *syntax.Expr) {
	library, isReader := readerCalled(e.Callee())
	switch {
	case r.reading[e.Callee()]:
		site := Site{Kind: call, Stmt: s, Call: e}
		if r.recursive[e.Callee()] {
			site.Kind = Loop
		}
		r.wrap(e.Span, fmt.Sprintf("__extension__ ({ GRADER_SCOPE(%d) ", r.add(site)), "; })")
	case isReader && len(e.Kids) > max(library.stream, library.format):
		r.watchRead(s, e, library)
	}
}

func (r *rewriter) watchRead(s *syntax.Stmt, e *syntax.Expr, library reader) {
	site := Site{Kind: library.kind, Stmt: s, Call: e}
	if library.target > 0 && library.target < len(e.Kids) {
		site.Targets = e.Kids[library.target:]
	}
	stream, format := "0", `""`
	if library.stream > 0 {
		stream = r.file.Text(e.Kids[library.stream].Span)
	}
	if library.format > 0 {
		format = r.file.Text(e.Kids[library.format].Span)
	}
	r.wrap(e.Span, fmt.Sprintf("__extension__ ({ long grader_start = grader_offset(%s); __auto_type grader_result = ", stream),
		fmt.Sprintf("; grader_read(%d, %s, grader_start, (long)grader_result, %s); grader_result; })", r.add(site), stream, format))
}
