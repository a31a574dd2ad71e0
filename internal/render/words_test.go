package render

import "testing"

func TestOnlyGeneratedCasesAreCalledSo(t *testing.T) {
	for name, want := range map[string]string{
		"seed1": "seed1", "seed-42": "seed-42", "same-seed-20240101": "same-seed-20240101",
		"seed-1298498081": "generated", "model-line-12-seed-7": "generated", "model-line-12-2": "generated",
	} {
		if caseLabel(name) != want {
			t.Errorf("%s is called %s", name, caseLabel(name))
		}
	}
}
