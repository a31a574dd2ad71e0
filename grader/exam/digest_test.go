package exam

import (
	"os"
	"path/filepath"
	"testing"

	"grader/grader/config"
)

// Stored reports hold these digests, and look stale if one changes. A new
// setting must leave them alone while it is unset: tag it `json:",omitzero"`.
func TestSettingsDigestsAreAsReleased(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "a.c"), []byte("int main;\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	settings, err := config.Parse(nil, filepath.Join(dir, "grader.yaml"), []byte(`
exams:
  least: {source: least.c}
  checked: {source: checked.c, checker: a.c}
  most:
    source: most.c
    input: [stdin, data.txt]
    args: [-v]
    max_score: 20
    deductions: {whitespace: 1, format: 10%, crash: 2}
    constant_output_cap: 5%
    weights: {sample: 0}
    hidden: [secret]
    nonzero_exit_fails: true
    flags: [-ansi]
    limits: {cpu: 2s, wall: 3s, memory: 64MB, stack: 1MB, output: 2MB, disk: 3MB, processes: 2, shorten: false}
    banned: [goto]
    banned_functions: [qsort]
    banned_headers: [math.h]
    deadline: 2007-11-14T09:45:59+08:00
    pattern: '\d+'
    tolerance: 1%
    model: a.c
    generator: a.c
    validator: a.c
    wrong_solutions: [{source: a.c, advice: Think.}]
`))
	if err != nil {
		t.Fatal(err)
	}
	released := map[string]string{
		"least":   "f2aabbab28840e936a804d3d2e4f7d571724ae865d00ef3173aaa32db8178d27",
		"checked": "fdcd7fa48cc5c30ed54595fd0dfba627f2fd267a722c65366839ba64f5e894a3",
		"most":    "cc0ed6884d6e3fc75f08e8d332a5bfbab3f99d8bef0510188a9b31096d6f8089",
	}
	for _, e := range settings.Exams {
		if got := SettingsDigest(e); got != released[e.Name] {
			t.Errorf("%s: %s", e.Name, got)
		}
	}
}
