// Package facts judges a program's output on any exam, in any language, with no list
// of words. It may guess what a program means, but a guess only proposes: an output is
// right with nobody looking only if package harmless says so.
//
// Take a model that prints "Found at index 2" or "Not found", and a program that prints
// "Position: 2" or "Absent". Learn studies the model once, in three stages.
//
//  1. vocabulary.go tells wording from data: "Found at index" is wording, and 2 is data.
//     prompts.go first takes off what is printed only to ask for input.
//  2. sentence.go and learn.go find the model's sentences, and what each one's values are.
//  3. scheme.go groups sentences that answer one question, finds the facts that a lazy
//     program gets right, and shares out the marks. patterns.go writes that down as parts.
//
// Read then studies one program, in four more.
//
//  4. reading.go finds its banners, and asks package harmless about each output.
//  5. meaning.go guesses that "Position" stands for "Found at index", since their values agree.
//  6. compare.go lines what it said up with what was expected, and credit.go and
//     mistake.go say what that costs and why.
//  7. wording.go lists each guess for the examiner, and layout.go the outputs that may
//     be right although they could not be read.
//
// Time and memory are linear in the size of the outputs.
package facts

import "grader/internal/judge/harmless"

// An Answer is what a program printed for one case.
type Answer struct {
	// Name is the case's.
	Name                    string
	Input, Expected, Output string
	// Stopped is true if the program crashed or met a limit.
	Stopped bool
}

// A Case is one that the exam is learned from.
type Case struct {
	Name, Input, Expected string
	// Weight is above zero.
	Weight int64
	// Hidden is true if none of its text may name a part.
	Hidden bool
	// Skeleton is what the examiner's skeleton prints, if the exam has one.
	Skeleton *string
}

// An Exam is what a Model is learned from.
type Exam struct {
	Cases []Case
	// Source is the model's, or empty.
	Source string
	// PartOf returns the examiner's part for an expected line, or -1 for none. If it is
	// nil, the parts are those that Learn finds.
	PartOf func(caseName, line string) int
	// Near reports whether a printed number is close enough; it may be nil.
	Near func(want, got string) bool
}

// A Model is what the expected outputs show. It is safe for concurrent use.
type Model struct {
	exam       Exam
	style      harmless.Style
	prompts    prompts
	vocabulary vocabulary
	// sentences are by their keys, and inOrder as they were first met.
	sentences map[string]*sentence
	inOrder   []*sentence
	// bare are those that have no wording, and silence stands for an output that says nothing.
	bare    []*sentence
	silence *sentence
	// rules is true of the lines that only decorate.
	rules map[string]bool
	// distinct counts the different expected outputs, which are all the evidence there is.
	distinct int
	// labelsAreOptional is true if the order of the values alone says what each one is.
	labelsAreOptional bool
	groups            []*group
	parts             []Part
	// expected holds each case's statements, by its input and expected output.
	expected map[[2]string][]statement
}

// Learn works out an exam's wording, sentences and parts.
func Learn(exam Exam) *Model {
	m := &Model{exam: exam, sentences: map[string]*sentence{}, expected: map[[2]string][]statement{}}
	source := readSource(exam.Source)
	outputs := make([]sample, len(exam.Cases))
	distinct := map[string]bool{}
	for i, c := range exam.Cases {
		outputs[i], distinct[c.Expected] = sample{input: c.Input, output: c.Expected}, true
	}
	m.distinct = len(distinct)
	m.prompts = learnPrompts(source, outputs, nil)
	m.vocabulary = learnVocabulary(source, m.prompts.stripAll(outputs))
	m.learnSentences(source)
	m.learnScheme()
	return m
}
