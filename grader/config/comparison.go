package config

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"gopkg.in/yaml.v3"

	"grader/grader/result"
	"grader/grader/yamlfile"
)

// completeComparison lets `compare:` be left out where another setting implies it.
func (e *Exam) completeComparison() error {
	implied, key := Tiers, ""
	hasLines := slices.ContainsFunc(e.Parts, func(part Part) bool { return part.Lines != nil })
	switch {
	case e.Checker != nil && (e.Pattern != nil || e.Tolerance.Size > 0):
		return errors.New("a checker decides alone; remove `pattern:` and `tolerance:`")
	case e.Checker != nil:
		implied, key = Checker, "checker"
	case e.Pattern != nil:
		implied, key = Pattern, "pattern"
	case hasLines, e.Parts != nil && e.Compare == "":
		implied, key = Partial, "parts"
	case e.Tolerance.Size > 0 && e.Compare != Tiers && e.Compare != Partial:
		implied, key = Numbers, "tolerance"
	}
	switch {
	case hasLines && implied != Partial:
		return fmt.Errorf("`lines:` under `parts:` does not go with `%s:`; remove one, or choose the parts by `cases:`", key)
	case e.AnyOrder && implied == Checker:
		return errors.New("a checker decides alone; remove `any_order:`")
	case e.Compare == "" || e.Compare == implied:
		e.Compare = implied
	case key != "":
		return fmt.Errorf("`%s:` does not go with `compare: %s`; remove one", key, e.Compare)
	case e.Compare == Numbers:
		return errors.New("`compare: numbers` needs `tolerance:` as well")
	case e.Compare == Pattern || e.Compare == Checker:
		return fmt.Errorf("`compare: %s` needs `%[1]s:` as well", e.Compare)
	}
	if e.Compare == Partial && e.ConstantOutputCap == nil {
		e.ConstantOutputCap = &Amount{Points: 10 * result.Whole, Percent: true}
	}
	return nil
}

func readParts(f *yamlfile.File, node *yaml.Node) (parts []Part) {
	var total result.Points
	f.Pairs(node, func(key, value *yaml.Node) {
		part := Part{Name: key.Value, Marks: -1, Origin: f.Position(key)}
		f.Mapping(value, yamlfile.Fields{
			"marks": yamlfile.Value(f, &part.Marks, parseMarks),
			"lines": yamlfile.Value(f, &part.Lines, regexp.Compile),
			"cases": func(node *yaml.Node) {
				part.Cases = new([]string)
				yamlfile.Values(f, part.Cases, parseCasePattern)(node)
			},
			"for":   yamlfile.Value(f, &part.For, yamlfile.OneOf(ForStatus, ForBinary)),
			"all":   yamlfile.Value(f, &part.All, yamlfile.Bool),
			"bonus": yamlfile.Value(f, &part.Bonus, yamlfile.Bool),
		})
		switch {
		case f.Err() != nil:
		case part.Marks < 0:
			f.Fail(key, fmt.Sprintf("the part %q needs its marks; write it like `%[1]s: {marks: 20, lines: '^Total'}`", key.Value))
		case part.For != "" && part.Lines != nil:
			f.Fail(key, "a part with `for:` has no lines; remove `lines:`")
		case part.takesTheRest() && slices.ContainsFunc(parts, Part.takesTheRest):
			f.Fail(key, "only one part can take what is in no other; give this one `lines:` or `cases:`")
		}
		parts = append(parts, part)
		if !part.Bonus {
			total += part.Marks
		}
	})
	if len(parts) > 0 && total == 0 && f.Err() == nil {
		f.Fail(node, "the parts have no marks between them, apart from any bonus; give one some")
	}
	return parts
}

func (p Part) takesTheRest() bool { return p.Lines == nil && p.Cases == nil && p.For == "" }

// checkPartsFor looks for a part that is for something which the exam does not judge by itself.
func (e *Exam) checkPartsFor() error {
	for _, part := range e.Parts {
		switch {
		case part.For == "":
		case e.Compare != Partial:
			return fmt.Errorf("the part %q has `for:`, which needs `compare: partial`; choose its `cases:` instead", part.Name)
		case part.For == ForStatus && e.ExitStatus == "", part.For == ForBinary && len(e.BinaryOutputs()) == 0:
			return fmt.Errorf("the part %q is for what the exam does not judge; set `%s:`, or remove the part", part.Name, part.For)
		}
	}
	return nil
}
