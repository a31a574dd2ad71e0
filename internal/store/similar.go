package store

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"gopkg.in/yaml.v3"

	"grader/grader/result"
	"grader/grader/text"
	"grader/internal/render"
	"grader/internal/similar"
)

// SimilarName is the page of programs that are alike. Like its YAML, it lies
// beside the class's page, outside the folders that hold students' files.
const SimilarName = "similar.html"

const similarYAML = "similar.yaml"

type similarGroup struct {
	Group      int             `yaml:"group"`
	Exam       string          `yaml:"exam"`
	Question   string          `yaml:"question,omitempty"`
	Students   []result.Quoted `yaml:"students,flow"`
	Similarity float64         `yaml:"similarity"`
}

type similarPair struct {
	Exam       string           `yaml:"exam"`
	Question   string           `yaml:"question,omitempty"`
	Students   [2]result.Quoted `yaml:"students,flow"`
	Earlier    result.Quoted    `yaml:"earlier,omitempty"`
	Similarity float64          `yaml:"similarity"`
	Code       float64          `yaml:"code"`
	Group      int              `yaml:"group,omitempty"`
	Clues      []similarClue    `yaml:"clues,omitempty"`
}

type similarClue struct {
	Kind   similar.ClueKind `yaml:"kind"`
	Text   result.Quoted    `yaml:"text,omitempty"`
	Usual  result.Quoted    `yaml:"usual,omitempty"`
	Others int              `yaml:"others"`
}

// WriteSimilar replaces similar.yaml and similar.html.
func (f *Folder) WriteSimilar(comparisons []*similar.Comparison) error {
	stored, errYAML := marshalSimilar(comparisons)
	page, errHTML := render.SimilarPage(comparisons, time.Now(), func(exam, student string) string { return stemIn(f.Dir, exam, student) })
	if err := errors.Join(errYAML, errHTML); err != nil {
		return err
	}
	return errors.Join(
		f.replace(filepath.Join(f.Dir, similarYAML), stored, yamlStart),
		f.replace(filepath.Join(f.Dir, SimilarName), page, htmlStart))
}

// HasSimilar reports whether the folder has a page of programs that are alike.
func (f *Folder) HasSimilar() bool { return startsWith(filepath.Join(f.Dir, SimilarName), htmlStart) }

// withdrawSimilar puts the comparison away if it shows a student's answer to a task, since that
// has been replaced or retired. It may be evidence, so it is kept.
func (f *Folder) withdrawSimilar(task string, student result.Quoted) error {
	f.similarMu.Lock()
	defer f.similarMu.Unlock()
	if f.paired == nil {
		f.paired = f.readPaired()
	}
	if !f.paired[[2]string{task, string(student)}] || !f.HasSimilar() {
		return nil
	}
	clear(f.paired)
	putAway := func(name string) (string, error) {
		return moveAside(filepath.Join(f.Dir, name), filepath.Join(f.Dir, HistoryDir, "_similar", name))
	}
	kept, errHTML := putAway(SimilarName)
	_, errYAML := putAway(similarYAML)
	why := render.Withdrawal{
		Reason: text.Line(fmt.Sprintf("The %s answer of %s, which was in a pair, has been replaced or retired.", task, student)),
		KeptAs: filepath.Join(HistoryDir, "_similar", filepath.Base(kept)),
	}
	page, errPage := render.WithdrawnSimilarPage(why, time.Now())
	if err := errors.Join(errHTML, errYAML, errPage); err != nil {
		return err
	}
	f.warn(fmt.Sprintf("%s showed a file that has since been replaced or retired, so it is now %s; run `grader similar` again", SimilarName, kept))
	return f.replace(filepath.Join(f.Dir, SimilarName), page, htmlStart)
}

// readPaired returns the task and the student of each side of each pair in similar.yaml.
func (f *Folder) readPaired() map[[2]string]bool {
	var stored struct {
		Pairs []similarPair `yaml:"pairs"`
	}
	paired := map[[2]string]bool{}
	data, _ := os.ReadFile(filepath.Join(f.Dir, similarYAML))
	if !bytes.HasPrefix(data, []byte(yamlStart)) || yaml.Unmarshal(data, &stored) != nil {
		return paired
	}
	for _, pair := range stored.Pairs {
		for _, student := range pair.Students {
			paired[[2]string{path.Join(pair.Exam, pair.Question), string(student)}] = true
		}
	}
	return paired
}

func marshalSimilar(comparisons []*similar.Comparison) ([]byte, error) {
	var groups []similarGroup
	var pairs []similarPair
	for _, c := range comparisons {
		for i, g := range c.Groups {
			group := similarGroup{Group: i + 1, Exam: c.Exam, Question: c.Question, Similarity: g.Similarity}
			for _, work := range g.Works {
				group.Students = append(group.Students, result.Quoted(work.ID()))
			}
			groups = append(groups, group)
		}
		for _, p := range c.Pairs {
			pair := similarPair{
				Exam: c.Exam, Question: c.Question, Students: [2]result.Quoted{result.Quoted(p.A.ID()), result.Quoted(p.B.ID())},
				Earlier: result.Quoted(p.B.Earlier), Similarity: p.Similarity, Code: p.Code, Group: p.Group,
			}
			for _, clue := range p.Clues {
				pair.Clues = append(pair.Clues, similarClue{clue.Kind, result.Quoted(clue.Text), result.Quoted(clue.Usual), clue.Others})
			}
			pairs = append(pairs, pair)
		}
	}
	slices.SortStableFunc(groups, func(a, b similarGroup) int { return cmp.Compare(b.Similarity, a.Similarity) })
	slices.SortStableFunc(pairs, func(a, b similarPair) int { return cmp.Compare(b.Similarity, a.Similarity) })

	out, err := marshal(struct {
		Format int            `yaml:"format"`
		Groups []similarGroup `yaml:"groups"`
	}{result.Format, groups})
	if len(pairs) == 0 {
		return append(out, "pairs: []\n"...), err
	}
	// The encoder holds on to kilobytes for each pair, so each gets a new one.
	out = append(out, "pairs:\n"...)
	for i := 0; i < len(pairs) && err == nil; i++ {
		var item []byte
		item, err = marshal(pairs[i : i+1])
		for line := range bytes.Lines(item[len(yamlStart):]) {
			out = append(append(out, "  "...), line...)
		}
	}
	return out, err
}
