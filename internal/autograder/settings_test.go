package autograder

import (
	"path/filepath"
	"testing"

	"gopkg.in/yaml.v3"

	"grader/grader/yamlfile"
)

func TestAnExcerptStandsByItself(t *testing.T) {
	folder := t.TempDir()
	file, err := yamlfile.Parse("g.yaml", []byte(`
times: times.csv
shared: &shared {max_score: 020, <<: *shared}
exams:
  other: {model: other.c, flags: &flags [-O0]} # a remark
  e:
    <<: *shared
    flags: *flags
    model: `+filepath.Join(folder, "model", "*.c")+`
    args: [/dev/null]
    input_format: |2
        {n: 1..9}
      END
`))
	if err != nil {
		t.Fatal(err)
	}
	m := mover{folder: filepath.Join(folder, "course"), files: []string{filepath.Join(folder, "model", "a.c")}}
	got, err := yaml.Marshal(m.copyOf(excerpt(file, "e")))
	const want = `"exams":
    "e":
        !!merge <<:
            "max_score": 020
            !!merge <<: {}
        "flags":
            - "-O0"
        "model": "../model/*.c"
        "args":
            - "/dev/null"
        "input_format": "  {n: 1..9}\nEND\n"
`
	if err != nil || string(got) != want {
		t.Errorf("got (%v)\n%s", err, got)
	}
}
