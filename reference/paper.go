// Package reference says what an exam paper is: the rules of its game, as
// functions. Policy (file names, bans, weights, limits) is in grader.yaml.
package reference

import "fmt"

// A Paper is one exam question. Only Name and Solve are required; each other
// field switches a feature on. All functions are deterministic and safe for
// concurrent use, and an error from one means that it broke, never that a
// student was wrong. Building a Paper costs nothing.
type Paper struct {
	// Name is the exam's key in grader.yaml and its folder in cases/.
	Name string

	// Solve returns the exact expected output for a valid input.
	Solve func(input string) (string, error)

	// Validate returns an *InputError for an input that the paper rules out.
	// It accepts only the spelling that the paper shows (single spaces, LF, a
	// final newline), since that is all a student's program must read.
	Validate func(input string) error

	// Sample is the input printed in the paper. It is always marked.
	Sample string

	// Generate returns count valid inputs that differ from each other and
	// from taken. The same arguments give the same cases.
	Generate func(seed uint64, count int, taken []string) ([]Case, error)

	// Situations lists, in plain words, what a strong set of cases reaches.
	Situations func() []string

	// Reaches returns the Situations that a valid input reaches in such a way
	// that a mistake there would show in the output.
	Reaches func(input string) []string

	// Parse reduces any bytes to the data they state, leaving out wording and
	// layout. Two outputs state the same data when the results are equal.
	Parse func(output string) string

	// Judge weighs any bytes as the output for a valid input.
	Judge func(input, output string) Judgement

	// Shrink returns the smallest valid input it can find for which fails is
	// true, given that it is true of input. It calls fails at most budget
	// times, only with valid inputs, and tries the most promising first.
	Shrink func(input string, budget int, fails func(string) bool) string

	// Faults are the mistakes that students are known to make.
	Faults []Fault
}

// A Case is an input with a name that says what it tests. The name is made of
// lower-case letters, digits and hyphens.
type Case struct {
	Name  string
	Input string
}

// A Fault is the reference with one misconception.
type Fault struct {
	Name string
	// Advice is a sentence or two, addressed to the student.
	Advice string
	// Solve returns what a program with this fault prints for a valid input.
	Solve func(input string) (string, error)
}

// A Judgement says how much of an output's data is right.
type Judgement struct {
	// Earned of Possible points were worked out. Possible is above zero, and
	// they are equal exactly when all the data is right, however it is worded.
	Earned, Possible int
	// Kind classes the first mistake, so that a smaller input can be told to
	// fail in the same way. It is empty when the data is right.
	Kind string
	// Reason says what the first mistake means, in a clause for the student.
	Reason string
	// Boards pictures the first mistake, where a picture helps.
	Boards *Boards
	// Parts, if the paper has any, share out Possible. Whatever they earn beyond Earned
	// was lost to slips outside them, such as surplus output.
	Parts [MostParts]Credit
}

// MostParts is how many parts a paper's judge can tell apart.
const MostParts = 4

// A Credit is the points of one part of a case. One with no Name is not in use.
type Credit struct {
	Name             string
	Earned, Possible int
}

// Right reports whether all the data was right.
func (j Judgement) Right() bool { return j.Earned == j.Possible }

// Boards is a picture of the expected board beside the printed one.
type Boards struct {
	// Caption names the word or move in question.
	Caption string
	// Expected and Actual hold a row a string and a square a byte, '.' when
	// empty. Both have the same shape; Actual is nil if no board was printed.
	Expected, Actual []string
	// Focus lists the squares of the word or move in question.
	Focus []Square
	// Chequered asks for alternate dark squares, (0, 1) among them.
	Chequered bool
	// Unicode is true if a square is a character in UTF-8, and not a byte.
	Unicode bool
}

// A Square is a place on a board, counted from 0 at the top left.
type Square struct{ Row, Col int }

// An InputError says why an input is not valid.
type InputError struct {
	// Line counts from 1. It is 0 when no one line is to blame.
	Line   int
	Reason string
}

func (e *InputError) Error() string {
	if e.Line == 0 {
		return e.Reason
	}
	return fmt.Sprintf("line %d: %s", e.Line, e.Reason)
}
