// Package outline reduces a C program to the statements that do its work, in a
// form that names, comments, layout and dead code do not change. It reads any
// bytes, since a copy need not compile.
//
//	preprocess -> parse -> simplify and prune -> flatten
package outline

// A Place is a run of lines, from 1, in one of a program's files.
type Place struct{ File, First, Last int }

// A Statement is a simple one, a declaration of one name, or the head of a
// function, a branch or a loop.
type Statement struct {
	Place
	// Shape is what it does, whatever its names. Written also tells apart the ways
	// to say that, such as i++ and i += 1.
	Shape, Written Hash
	// Names stand for the first few of the program's own that it mentions, in order.
	Names []int
	// Within is the index of the statement that governs it, or -1.
	Within int
	// Declares is true if it introduces Names[0].
	Declares bool
}

const (
	mostNames = 16
	// A program of which fewer statements are live is taken to be unfinished.
	fewestLive = 4
	// Each round can show more to be constant, and so more to be dead.
	rounds = 3
)

// Live returns the statements that can affect what a program does. An unfinished
// program, which does next to nothing, is given whole.
func Live(files []string) []Statement {
	program := parse(preprocess(files))
	for range rounds {
		program = prune(simplify(program))
	}
	if live := flatten(nil, program, -1); len(live) >= fewestLive {
		return live
	}
	return Whole(files)
}

// Whole is Live with the unused variables and functions left in.
func Whole(files []string) []Statement {
	return flatten(nil, simplify(parse(preprocess(files))), -1)
}

func flatten(out []Statement, body []*statement, within int) []Statement {
	for _, s := range body {
		flat := Statement{
			Place: s.Place, Shape: Text(string(s.kind)), Written: s.written, Within: within,
			Declares: s.kind == declaration || s.kind == parameter || s.kind == function,
		}
		if s.head != nil {
			flat.Shape = flat.Shape.With(s.head.shape)
		}
		s.head.walk(func(e *expression) {
			if e.symbol != nil && e.symbol.declared && len(flat.Names) < mostNames {
				flat.Names = append(flat.Names, e.symbol.id)
			}
		})
		flat.Written = flat.Written.With(flat.Shape)
		at := len(out)
		out = flatten(append(out, flat), s.body, at)
		if len(s.otherwise) > 0 {
			flat.Place = s.elsePlace
			flat.Shape, flat.Written = flat.Shape.With(Text("else")), Text("else")
			out = flatten(append(out, flat), s.otherwise, len(out))
		}
	}
	return out
}
