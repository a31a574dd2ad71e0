package exam

import (
	"testing"

	"grader/grader/csource"
)

func TestEachMutantIsOneSmallChange(t *testing.T) {
	const source = "int main(void) {\n\tint n = 9, k = 10;\n\twhile (n < k && !n)\n\t\tn--;\n\tk += 'a';\n\treturn n >= 0;\n}\n"
	mutants := csource.Mutants(source)
	if len(mutants) < 15 {
		t.Fatalf("there are only %d mutants", len(mutants))
	}
	for _, m := range mutants {
		c := changeBetween(source, m.Source)
		isSmall := c.End-c.Start+len(c.Text) <= len(m.Change)
		if source[:c.Start]+c.Text+source[c.End:] != m.Source || c.Text == "" || !isSmall {
			t.Errorf("%s: %q became %q", m.Change, source[c.Start:c.End], c.Text)
		}
	}
}
