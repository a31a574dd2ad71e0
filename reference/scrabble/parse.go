package scrabble

import (
	"slices"
	"strings"

	"grader/reference/internal/printed"
)

func shape() printed.Shape { return printed.Shape{Size: size, Pieces: allLetters} }

// An echo is an attempt as an output announces it.
type echo struct {
	word, row, col string
	dir            direction // 0 if none was printed
}

// A statement is all that an output says about one attempt.
type statement struct {
	echo
	outcome outcome
	board   printed.Board
	// extraOutcome and extraBoard are set when it says a thing twice.
	extraOutcome, extraBoard bool
	// implied is the outcome if no sentence of its own names one.
	implied outcome
}

// A transcript is the data of an output.
type transcript struct {
	// earlyBoard is set when a board comes before any attempt.
	earlyBoard bool
	statements []statement
}

func parse(output string) string {
	t := readOutput(output, len(output))
	var out strings.Builder
	if t.earlyBoard {
		out.WriteString("board\n")
	}
	for _, s := range t.statements {
		for _, field := range [...]string{s.word, s.row, s.col} {
			out.WriteString(field)
			out.WriteByte(' ')
		}
		out.WriteByte('0' + byte(s.dir))
		out.WriteByte(byte(s.outcome))
		out.WriteString(s.board.Squares)
		if s.board.Misshapen {
			out.WriteString(" misshapen")
		}
		if s.extraOutcome {
			out.WriteString(" outcome")
		}
		if s.extraBoard {
			out.WriteString(" board")
		}
		out.WriteByte('\n')
	}
	return out.String()
}

// readOutput stops once it has more than limit statements.
func readOutput(output string, limit int) transcript {
	var r reader
	var tokens []printed.Token
	for part := range shape().Parts(output) {
		if part.Board.Squares != "" {
			r.board(part.Board)
		}
		for rest := part.Prose; rest != "" && len(r.statements) <= limit; {
			var sentence string
			sentence, rest = printed.CutSentence(rest)
			if tokens = printed.AppendTokens(tokens[:0], sentence); len(tokens) > 0 {
				r.sentence(tokens)
			}
		}
		if len(r.statements) > limit {
			break
		}
	}
	for i := range r.statements {
		if s := &r.statements[i]; s.outcome == unstated {
			s.outcome = s.implied
		}
	}
	return r.transcript
}

type reader struct {
	transcript
	// opening is the sentence before, if it may be the first half of an
	// announcement that a newline cut in two.
	opening []printed.Token
}

// current returns the latest statement, or nil.
func (r *reader) current() *statement {
	if len(r.statements) == 0 {
		return nil
	}
	return &r.statements[len(r.statements)-1]
}

func (r *reader) board(b printed.Board) {
	r.opening = r.opening[:0]
	switch s := r.current(); {
	case s == nil:
		r.earlyBoard = true
	case s.board.Squares != "":
		s.extraBoard = true
	default:
		s.board, s.implied = b, accepted
	}
}

func (r *reader) sentence(tokens []printed.Token) {
	if r.announcement(tokens) {
		r.opening = r.opening[:0]
		return
	}
	r.remark(tokens)
	if slices.ContainsFunc(tokens, opensAttempt) || len(r.opening) > 8 {
		r.opening = r.opening[:0]
	} else if len(r.opening) == 0 {
		return
	}
	r.opening = append(r.opening, tokens...)
}

// announcement starts a statement if the sentence announces an attempt. A
// pair of numbers alone does not, for banners have those.
func (r *reader) announcement(tokens []printed.Token) bool {
	row, col, start, end := findCoordinates(tokens)
	if end == 0 {
		return false
	}
	lead := tokens[:start]
	word := findWord(lead)
	if word == "" {
		word = findWord(tokens[end:])
	}
	if word == "" || len(lead) > 0 && lead[0].Is("at") {
		lead = append(slices.Clone(r.opening), lead...)
		word = findWord(lead)
	}
	dir, rest := findDirection(tokens, end, word)
	if dir == 0 {
		dir, _ = findDirection(lead, 0, word)
	}
	if dir == 0 && (word == "" || !slices.ContainsFunc(lead, opensAttempt)) {
		return false
	}
	implied := outcomeOf(lead, word)
	if s := r.current(); s != nil && s.outcome == unstated && s.implied == unstated &&
		(dir == 0 && !lead[0].Begins("att", "try") || s.word == word && s.row == row && s.col == col && outcomeOf(tokens, word) != unstated) {
		return false // an outcome that says where
	}
	if s := r.current(); s != nil && dir == 0 && s.word == word && !lead[0].Begins("att", "try") {
		return false // a reason that says where
	}
	r.statements = append(r.statements, statement{
		echo:    echo{word, row, col, dir},
		outcome: outcomeOf(tokens[rest:], word),
		implied: implied,
	})
	return true
}

// remark reads a sentence that follows an announcement.
func (r *reader) remark(tokens []printed.Token) {
	s := r.current()
	if s == nil {
		return
	}
	if s.outcome != unstated {
		s.extraOutcome = s.extraOutcome || isBareOutcome(tokens)
		return
	}
	if s.dir == 0 {
		var rest int
		s.dir, rest = findDirection(tokens, 0, "")
		if tokens = tokens[rest:]; len(tokens) == 0 {
			return
		}
	}
	if s.board.Squares != "" && !isBareOutcome(tokens) {
		return
	}
	s.outcome = outcomeOf(tokens, s.word)
	if s.implied == unstated && !tokens[0].Begins("att", "try", "scrabble", "board") {
		// Whatever the wording, a remark with no board after it is a refusal.
		s.implied = rejected
	}
}
