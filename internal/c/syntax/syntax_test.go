package syntax

import (
	"slices"
	"strings"
	"testing"
)

const sample = `#define N 8
typedef struct node { int value, count; struct node *next; } Node;
int old(a, b) char *b; { return a; }
int main(void) {
	Node *head = 0, nodes[N * 2];
	double mean = (double)head->value / N;
	for (int i = 0; i < N; i++)
		if (nodes[i].count) continue; else mean += 1e-3;
	switch (N) { case 1: default: break; }
}
`

func TestTypesAndScopes(t *testing.T) {
	f := Parse(sample)
	types := map[string]Type{}
	f.Walk(func(s *Stmt) {
		for _, whole := range s.Exprs() {
			whole.Walk(func(e *Expr) { types[f.Text(e.Span)] = e.Type })
		}
	})
	for code, want := range map[string]Type{
		"head": {"struct node", 1}, "(double)head->value / N": {"double", 0}, "nodes[i].count": {"int", 0}, "i < N": {"int", 0}, "1e-3": {"double", 0},
	} {
		if types[code] != want {
			t.Errorf("%s is a %v, want %v", code, types[code], want)
		}
	}
	nodes := f.Variables[slices.IndexFunc(f.Variables, func(v *Variable) bool { return v.Name == "nodes" })]
	if f.Stuck >= 0 || len(f.Functions) != 2 || f.Elements(nodes) != 16 || !slices.Equal(f.FieldsLike("value"), []string{"count"}) {
		t.Errorf("stuck at %d, with %d functions and %d nodes", f.Stuck, len(f.Functions), f.Elements(nodes))
	}
}

func TestItStopsAtTheMistake(t *testing.T) {
	if f := Parse(strings.Replace(sample, "/ N;", "/ N", 1)); f.Stuck < 0 || f.Tokens[f.Stuck].Text != "for" {
		t.Errorf("stuck at token %d", f.Stuck)
	}
}

// Every span lies within the source, whole or not, since edits are made by them.
func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Add("int f(){" + strings.Repeat("(", 2000))
	f.Fuzz(func(t *testing.T, source string) {
		tree := Parse(source)
		within := func(s Span) {
			if s.Start > s.End || !(Span{0, len(source)}).Holds(s) {
				t.Fatalf("the span %v is outside the source", s)
			}
		}
		tree.Walk(func(s *Stmt) {
			within(s.Span)
			for _, whole := range s.Exprs() {
				whole.Walk(func(e *Expr) { within(e.Span) })
			}
		})
	})
}
