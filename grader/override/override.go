// Package override keeps the examiner's decisions, in overrides.yaml.
package override

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"grader/grader/result"
	"grader/grader/yamlfile"
)

// FileName is the file of decisions, which lies beside grader.yaml.
const FileName = "overrides.yaml"

// An Override is one decision. It does at least one thing that Action can say, or undoes another.
type Override struct {
	Student result.Quoted   `yaml:"student"`
	Exam    string          `yaml:"exam"`
	Score   *result.Points  `yaml:"score,omitempty"`
	Waive   []result.Status `yaml:"waive,flow,omitempty"`
	Confirm bool            `yaml:"confirm,omitempty"`
	// AcceptRepair has the grader's repair count. Edits are that repair as it was
	// accepted, or by themselves the marker's own. Cost is nil for the exam's.
	AcceptRepair bool           `yaml:"accept_repair,omitempty"`
	Edits        []result.Edit  `yaml:"edits,omitempty"`
	Cost         *result.Points `yaml:"cost,omitempty"`
	// Adjust is added to whatever the mark otherwise is.
	Adjust *result.Points `yaml:"adjust,omitempty"`
	// Rubric names all the items that apply, in place of any named before.
	Rubric *[]string `yaml:"rubric,flow,omitempty"`
	// Comment is on a Line of a File, or on the whole.
	Comment result.Quoted `yaml:"comment,omitempty"`
	File    string        `yaml:"file,omitempty"`
	Line    int           `yaml:"line,omitempty"`
	// Context is that line between its two neighbours, by which it is found if the file changes.
	Context []result.Quoted `yaml:"context,flow,omitempty" json:",omitzero"`
	// Wording is "right" or "wrong", and holds for every program of the exam that has the Sentences.
	Wording   string     `yaml:"wording,omitempty" json:",omitzero"`
	Sentences []Sentence `yaml:"sentences,omitempty" json:",omitzero"`
	// Withdraw names the kinds of earlier decision that stop counting; see ParseKind.
	Withdraw []string `yaml:"withdraw,flow,omitempty"`
	// Undo is the Reference of an earlier decision on the same result, which then counts as
	// never made. An entry that has it does nothing else.
	Undo   result.Quoted `yaml:"undo,omitempty" json:",omitzero"`
	Reason result.Quoted `yaml:"reason,omitempty"`
	By     result.Quoted `yaml:"by,omitempty"`
	// ByLogin is true if By is only a login name, which reports leave out.
	ByLogin bool          `yaml:"by_login,omitempty" json:",omitzero"`
	At      result.Quoted `yaml:"at,omitempty"`
	// Request names the action in the review that made it. A group's decisions share one.
	Request result.Quoted `yaml:"request,omitempty" json:",omitzero"`
	// SourceSHA256 is the file that was decided on, or NoSource.
	SourceSHA256 result.Quoted `yaml:"source_sha256,omitempty"`

	// Standing is what a confirmation confirmed; see Standing.
	Standing result.Quoted `yaml:"standing,omitempty"`
	// Facts is the automatic result that was decided on; see Facts.
	Facts result.Quoted `yaml:"facts,omitempty"`

	// Origin is its file and line.
	Origin string `yaml:"-"`
}

// A Sentence is something that a program prints, and what the model prints in its place.
type Sentence struct {
	They  result.Quoted `yaml:"they"`
	Model result.Quoted `yaml:"model"`
}

// NoSource stands for the hash when nothing was handed in.
const NoSource = "none"

// ParseWaiver reads the name of a rule that can be waived.
func ParseWaiver(s string) (result.Status, error) {
	return yamlfile.OneOf(result.Banned, result.Misnamed, result.Late)(s)
}

// ParseKind reads the name of what can be withdrawn.
func ParseKind(s string) (string, error) {
	var names []string
	for _, k := range kinds() {
		names = append(names, k.name)
	}
	return yamlfile.OneOf(append(names, allKinds)...)(s)
}

// ParseScore reads a mark.
func ParseScore(s string) (*result.Points, error) {
	points, err := result.ParsePoints(s)
	if err == nil && points < 0 {
		err = fmt.Errorf("%s is below zero; give 0 or more", s)
	}
	return &points, err
}

// ParseAdjustment reads marks to add, or with a minus sign to take.
func ParseAdjustment(s string) (*result.Points, error) {
	points, err := result.ParsePoints(strings.Replace(s, "−", "-", 1))
	return &points, err
}

func parseLine(s string) (int, error) {
	line, err := strconv.Atoi(s)
	if err != nil || line < 1 {
		return 0, fmt.Errorf("%q is not a line; give its number, from 1", s)
	}
	return line, nil
}

func quoted(s string) (result.Quoted, error) { return result.Quoted(s), nil }

// signature is the author as students may see them.
func (o Override) signature() result.Quoted {
	if o.ByLogin {
		return ""
	}
	return o.By
}

// LacksReason is never true of a comment, a rubric, a ruling on wording or an undoing, which speak for themselves.
func (o Override) LacksReason() bool {
	speaks := (o.Comment != "" || o.Rubric != nil || o.Wording != "" || o.Undo != "") && !o.settles() && o.Adjust == nil && o.Withdraw == nil
	return !speaks && strings.TrimSpace(string(o.Reason)) == ""
}

func read(f *yamlfile.File, node *yaml.Node) Override {
	o := Override{Origin: f.Position(node)}
	f.Mapping(node, yamlfile.Fields{
		"student":       yamlfile.Value(f, &o.Student, quoted),
		"exam":          yamlfile.Value(f, &o.Exam, yamlfile.String),
		"score":         yamlfile.Value(f, &o.Score, ParseScore),
		"waive":         yamlfile.Values(f, &o.Waive, ParseWaiver),
		"confirm":       yamlfile.Value(f, &o.Confirm, yamlfile.Bool),
		"accept_repair": yamlfile.Value(f, &o.AcceptRepair, yamlfile.Bool),
		"edits": func(node *yaml.Node) {
			f.List(node, func(item *yaml.Node) { o.Edits = append(o.Edits, readEdit(f, item)) })
		},
		"cost":   yamlfile.Value(f, &o.Cost, ParseScore),
		"adjust": yamlfile.Value(f, &o.Adjust, ParseAdjustment),
		"rubric": func(node *yaml.Node) {
			var names []string
			yamlfile.Values(f, &names, yamlfile.String)(node)
			o.Rubric = new(append([]string{}, names...))
		},
		"wording": yamlfile.Value(f, &o.Wording, yamlfile.OneOf("right", "wrong")),
		"sentences": func(node *yaml.Node) {
			f.List(node, func(item *yaml.Node) {
				var s Sentence
				f.Mapping(item, yamlfile.Fields{"they": whole(&s.They), "model": whole(&s.Model)})
				o.Sentences = append(o.Sentences, s)
			})
		},
		"comment": yamlfile.Value(f, &o.Comment, quoted),
		"file":    yamlfile.Value(f, &o.File, yamlfile.String),
		"line":    yamlfile.Value(f, &o.Line, parseLine),
		"context": func(node *yaml.Node) {
			f.List(node, func(item *yaml.Node) { o.Context = append(o.Context, result.Quoted(item.Value)) })
		},
		"undo":          yamlfile.Value(f, &o.Undo, quoted),
		"request":       yamlfile.Value(f, &o.Request, quoted),
		"by_login":      yamlfile.Value(f, &o.ByLogin, yamlfile.Bool),
		"withdraw":      yamlfile.Values(f, &o.Withdraw, ParseKind),
		"facts":         yamlfile.Value(f, &o.Facts, quoted),
		"reason":        yamlfile.Value(f, &o.Reason, quoted),
		"by":            yamlfile.Value(f, &o.By, quoted),
		"at":            yamlfile.Value(f, &o.At, quoted),
		"standing":      yamlfile.Value(f, &o.Standing, quoted),
		"source_sha256": yamlfile.Value(f, &o.SourceSHA256, quoted),
	})
	if o.Student == "" || o.Exam == "" || o.LacksReason() {
		f.Fail(node, "a decision needs `student:`, `exam:` and `reason:`; add what is missing")
	} else if (o.Wording == "") != (o.Sentences == nil) {
		f.Fail(node, "`wording:` and `sentences:` go together; record a ruling with `grader override --wording`")
	} else if o.Undo != "" && o.Action() != "" {
		f.Fail(node, "an entry with `undo:` can do nothing else; make the rest a decision of its own")
	} else if o.Undo == "" && o.Action() == "" && f.Err() == nil {
		f.Fail(node, "this decides nothing; add `score:`, `adjust:`, `waive:` or `confirm: true`")
	}
	return o
}

// whole reads a text whose blanks are part of it.
func whole(into *result.Quoted) func(*yaml.Node) {
	return func(node *yaml.Node) { *into = result.Quoted(node.Value) }
}

func readEdit(f *yamlfile.File, node *yaml.Node) (e result.Edit) {
	f.Mapping(node, yamlfile.Fields{
		"file": yamlfile.Value(f, &e.File, yamlfile.String), "line": yamlfile.Value(f, &e.Line, parseLine), "was": whole(&e.Was), "now": whole(&e.Now),
	})
	if e.Line == 0 {
		f.Fail(node, "an edit needs its `line:`; add it")
	}
	return e
}

// ID tells a decision from all that differ from it.
func (o Override) ID() string {
	o.Origin = ""
	encoded, _ := json.Marshal(o) // every field is of a plain type
	return fmt.Sprintf("%.6x", sha256.Sum256(encoded))
}
