package scrabble

import (
	"strconv"
	"strings"

	"grader/reference"
)

// A step is an attempt as the paper plays it, and what the output made of it.
type step struct {
	attempt  // in capitals
	number   int
	contact  contact
	accepted bool
	board    *board // after the attempt
	echo     echo
	stated   *statement // nil if the output left the attempt out
}

func playSteps(attempts []attempt) []step {
	r, g := paperRules(), game{board: emptyBoard()}
	steps := make([]step, len(attempts))
	var shown *board
	for i, a := range attempts {
		a.word = r.capitalise(a.word)
		s := step{attempt: a, number: i + 1, contact: g.board.contact(a)}
		if s.accepted = r.try(&g, a); s.accepted {
			shown = new(g.board)
		}
		s.board, s.echo = shown, echo{a.word, strconv.Itoa(a.row), strconv.Itoa(a.col), a.dir}
		steps[i] = s
	}
	return steps
}

func (s *step) outcome() outcome {
	if s.accepted {
		return accepted
	}
	return rejected
}

func judge(input, output string) reference.Judgement {
	attempts, err := readInput(input)
	if err != nil {
		return reference.Judgement{Possible: 1, Kind: "invalid-input", Reason: "the input is not valid: " + err.Error()}
	}
	steps := playSteps(attempts)
	t := readOutput(output, 2*len(steps)+lookAhead)
	extraBefore := align(steps, t.statements)
	j := firstMistake(steps, t.earlyBoard, extraBefore)
	outcomes, boards := credit(steps)
	j.Parts[0], j.Parts[1] = outcomes, boards
	j.Earned, j.Possible = outcomes.Earned+boards.Earned, outcomes.Possible+boards.Possible
	if t.earlyBoard || extraBefore >= 0 || saysTooMuch(steps) {
		j.Earned = max(0, j.Earned-j.Possible/surplusShare)
	}
	if j.Kind != "" {
		j.Earned = min(j.Earned, j.Possible-1)
	}
	return j
}

// lookAhead is how many attempts in a row may be added or left out before
// the rest of an output no longer lines up.
const lookAhead = 4

// align gives each step its statement. It returns the index of the step
// before which the first surplus statement stands, or -1.
func align(steps []step, statements []statement) (extraBefore int) {
	extraBefore = -1
	for i := 0; i < len(steps) && len(statements) > 0; i++ {
		extra, missing := realign(steps[i:], statements)
		if missing {
			continue
		}
		if extra > 0 && extraBefore < 0 {
			extraBefore = i
		}
		steps[i].stated, statements = &statements[extra], statements[extra+1:]
	}
	if len(statements) > 0 && extraBefore < 0 {
		extraBefore = len(steps)
	}
	return extraBefore
}

// realign says how many statements to pass over to reach the first step's,
// or that it has none. While as many statements are left as steps, a
// difference is taken for a misprint.
func realign(steps []step, statements []statement) (extra int, missing bool) {
	if statements[0].echo == steps[0].echo {
		return 0, false
	}
	for n := 1; n <= lookAhead; n++ {
		if n < len(statements) && len(statements) != len(steps) && statements[n].echo == steps[0].echo {
			return n, false
		}
		if n < len(steps) && len(statements) < len(steps) && statements[0].echo == steps[n].echo {
			return 0, true
		}
	}
	return 0, false
}

func saysTooMuch(steps []step) bool {
	for _, s := range steps {
		if t := s.stated; t != nil && (t.extraBoard || t.extraOutcome || t.outcome == rejected && t.board.Squares != "") {
			return true
		}
	}
	return false
}

const (
	outcomePoints = 20
	boardPoints   = 40
	// Surplus output costs one part in surplusShare, however much there is.
	surplusShare = 10
)

// credit pays for outcomes only if the output has both kinds right somewhere,
// since a fixed answer is right half the time. A right board needs no such
// proof.
func credit(steps []step) (outcomes, boards reference.Credit) {
	outcomes.Name, boards.Name = "Accepting and rejecting words", "The boards"
	var rightAccept, rightReject, anyReject bool
	for i := range steps {
		s := &steps[i]
		right := s.recognisable() && s.stated.outcome == s.outcome()
		rightAccept = rightAccept || right && s.accepted
		rightReject = rightReject || !s.accepted && s.recognisable() && s.stated.outcome != accepted
		anyReject = anyReject || !s.accepted
	}
	for i := range steps {
		s := &steps[i]
		outcomes.Possible += outcomePoints
		if s.accepted {
			boards.Possible += boardPoints
		}
		if !s.recognisable() {
			continue
		}
		outcome, board, b := 0, 0, s.stated.board
		switch rightBoard := s.accepted && !b.Misshapen && b.Squares == string(s.board[:]); {
		case s.stated.outcome != s.outcome():
			if rightBoard {
				board = boardPoints
			}
		case rightBoard:
			outcome, board = outcomePoints, boardPoints
		case s.accepted && s.showsWord() && (rightReject || !anyReject):
			outcome, board = outcomePoints, boardPoints/2
		case rightAccept && rightReject:
			outcome = outcomePoints
		}
		if s.stated.echo != s.echo {
			outcome, board = outcome*3/4, board*3/4
		}
		outcomes.Earned, boards.Earned = outcomes.Earned+outcome, boards.Earned+board
	}
	return outcomes, boards
}

// recognisable reports whether the statement is about this attempt, perhaps
// with one thing misprinted, or with no announcement to say otherwise.
func (s *step) recognisable() bool {
	t := s.stated
	return t != nil && (t.echo == echo{} || strings.EqualFold(t.word, s.word) || t.row == s.echo.row && t.col == s.echo.col && t.dir == s.dir)
}

// showsWord reports whether the printed board has the word in its place, so
// that an earlier mistake on the board is not paid for in full again.
func (s *step) showsWord() bool {
	squares := s.stated.board.Squares
	for i := range len(s.word) {
		if squares == "" || squares[s.square(i)]|0x20 != s.word[i]|0x20 {
			return false
		}
	}
	return true
}
