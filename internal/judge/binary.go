package judge

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"grader/grader/config"
	"grader/grader/result"
	"grader/grader/text"
	"grader/internal/judge/facts"
	"grader/internal/judge/stream"
)

// WrongBytes is the Kind of an answer whose binary output is wrong.
const WrongBytes = "binary"

// A ByteDifference is the first between a binary output and the expected one.
type ByteDifference struct {
	Name, Expected, Output string
	Offset                 int
}

// FirstWrongByte returns false if all of an answer's binary outputs are right.
func FirstWrongByte(exam *config.Exam, a Answer) (d ByteDifference, isWrong bool) {
	names, expected := outputsOf(exam, a.Expected)
	writtenNames, written := outputsOf(exam, a.Output)
	for i, name := range names {
		d = ByteDifference{Name: name, Expected: expected[i]}
		at := slices.Index(writtenNames, name)
		if at >= 0 {
			d.Output = written[at]
		}
		if !exam.IsBinary(name) || d.Expected == d.Output {
			continue
		}
		for d.Offset < min(len(d.Expected), len(d.Output)) && d.Expected[d.Offset] == d.Output[d.Offset] {
			d.Offset++
		}
		return d, true
	}
	return d, false
}

// outputsOf takes a text apart only if the exam has several outputs.
func outputsOf(exam *config.Exam, joined string) (names, contents []string) {
	if len(exam.OutputFiles) == 0 {
		return []string{stream.Stdout}, []string{joined}
	}
	return stream.Outputs(joined)
}

func (d ByteDifference) reason() string {
	name := strings.Replace(d.Name, stream.Stdout, "standard output", 1)
	at := fmt.Sprintf("offset %d (0x%x)", d.Offset, d.Offset)
	switch {
	case d.Output == "":
		return fmt.Sprintf("The program wrote nothing to %s, which should have %s.", name, text.Count(len(d.Expected), "byte"))
	case d.Offset == len(d.Output):
		return fmt.Sprintf("The bytes of %s end at %s, %s too soon.", name, at, text.Count(len(d.Expected)-d.Offset, "byte"))
	case d.Offset == len(d.Expected):
		return fmt.Sprintf("The bytes of %s should end at %s, but go on for %s.", name, at, text.Count(len(d.Output)-d.Offset, "more byte"))
	}
	return fmt.Sprintf("The first wrong byte of %s is at %s: it is %02x where %02x is expected.", name, at, d.Output[d.Offset], d.Expected[d.Offset])
}

// A binaryJudge holds the binary outputs to the byte, and leaves the others to a judge of text.
type binaryJudge struct {
	exam  *config.Exam
	text  Judge
	cases []Answer
	// fixedText is what the model prints in every case, or nil. It holds no answer, so
	// whatever a program prints in its place is a matter of format.
	fixedText *string
	// stakes are those of the cases whose binary outputs a lazy program gets right.
	stakes map[string][]facts.Stake
}

// textPercent is the share of the marks that go to the text, where that varies.
const textPercent = 50

func withBinary(exam *config.Exam, evidence Evidence, ofText func(Evidence) Judge) Judge {
	b := binaryJudge{exam: exam, cases: evidence.Cases, stakes: binaryStakes(exam, evidence)}
	texts := Evidence{Source: evidence.Source}
	for _, c := range evidence.Cases {
		texts.Cases = append(texts.Cases, b.textOf(c))
	}
	for _, printed := range evidence.Skeleton {
		texts.Skeleton = append(texts.Skeleton, WithoutBinary(b.exam, printed))
	}
	b.text = ofText(texts)
	varies := slices.ContainsFunc(texts.Cases, func(c Answer) bool { return c.Expected != texts.Cases[0].Expected })
	if b.text.Survey != nil && len(texts.Cases) > 0 && !varies {
		b.fixedText = &texts.Cases[0].Expected
	}
	j := b.text
	j.Read = b.read
	if j.Found != nil {
		j.Found, j.Survey = b.found, b.survey
	}
	return j
}

func (b binaryJudge) textOf(a Answer) Answer {
	a.Expected, a.Output = WithoutBinary(b.exam, a.Expected), WithoutBinary(b.exam, a.Output)
	if len(b.exam.BinaryInputs()) > 0 {
		a.Input = ""
	}
	return a
}

// WithoutBinary returns the outputs that are text, with headings only if one is a file.
func WithoutBinary(exam *config.Exam, joined string) string {
	names, contents := outputsOf(exam, joined)
	keptNames, kept := []string{stream.Stdout}, []string{""}
	for i, name := range names {
		switch {
		case exam.IsBinary(name):
		case i == 0:
			kept[0] = contents[0]
		default:
			keptNames, kept = append(keptNames, name), append(kept, contents[i])
		}
	}
	if len(kept) == 1 {
		return kept[0]
	}
	return stream.Join(keptNames, kept)
}

func (b binaryJudge) name() string {
	return "the bytes of " + firstOf(b.exam.BinaryOutputs())
}

func (b binaryJudge) textParts() []config.Part {
	if b.fixedText != nil {
		return nil
	}
	return b.text.Found()
}

func (b binaryJudge) found() []config.Part {
	return withPart(b.exam, b.textParts(), config.Part{Name: b.name(), For: config.ForBinary}, 100-textPercent)
}

func (b binaryJudge) survey() facts.Survey {
	survey := facts.Survey{Sentences: map[int][]string{}}
	if b.fixedText == nil {
		survey = b.text.Survey()
	}
	for _, c := range b.cases {
		survey.Add(b.partOf(c.Name), b.name())
	}
	return survey
}

func (b binaryJudge) partOf(caseName string) int {
	if b.exam.Parts != nil {
		part, _ := partFor(b.exam.Parts, config.ForBinary, caseName)
		return part
	}
	return len(b.textParts())
}

func (b binaryJudge) share(caseName string) facts.Share {
	if b.stakes[caseName] == nil {
		return wholeShare(b.partOf(caseName), facts.Stake{Question: binaryQuestion})
	}
	return facts.Share{Part: b.partOf(caseName), Stakes: b.stakes[caseName]}
}

func (b binaryJudge) hasFixedText(a Answer) bool {
	return b.fixedText != nil && a.Expected == *b.fixedText
}

func (b binaryJudge) read(p Program) (Reading, []facts.Wording) {
	var texts []Answer
	for _, a := range p.Answers {
		texts = append(texts, b.textOf(a))
	}
	p.Answers = slices.DeleteFunc(texts, b.hasFixedText)
	weigh, wordings := b.text.Read(p)
	return func(ctx context.Context, a Answer) (Outcome, error) { return b.weigh(ctx, weigh, a) }, wordings
}

func (b binaryJudge) weigh(ctx context.Context, weighText Reading, a Answer) (outcome Outcome, err error) {
	printed := b.textOf(a)
	outcome, looksRight := onPaper(printed)
	switch {
	case !b.hasFixedText(printed):
		outcome, err = weighText(ctx, printed)
	case !looksRight:
		outcome = misformatted(printed)
	}
	if b.text.Found != nil {
		outcome.Shares = append(slices.Clip(outcome.Shares), b.share(a.Name))
	}
	d, isWrong := FirstWrongByte(b.exam, a)
	switch {
	case isWrong:
		outcome = outcome.Forfeit(WrongBytes, d.reason())
	case outcome.Verdict == result.Wrong && outcome.Shares != nil:
		outcome.Earned, outcome.Possible = credit(outcome.Shares), facts.Whole
	}
	return outcome, err
}
