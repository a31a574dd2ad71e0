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
	dir            direction // 0 if neither or both were printed
}

// A statement is all that an output says about one attempt.
type statement struct {
	echo
	outcome outcome
	board   printed.Board
	// extraOutcome and extraBoard are set when it says a thing twice.
	extraOutcome, extraBoard bool
	// settled is set once a bare outcome has overruled any other wording.
	settled bool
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
	out.Grow(len(output) / 2)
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
	t := reader{announces: strings.Contains(output, "Attempting")}.read(output, limit)
	if len(t.statements) == 0 && strings.Contains(output, "ccessful") {
		return reader{silent: true}.read(output, limit)
	}
	return t
}

func (r reader) read(output string, limit int) transcript {
	r.statements = make([]statement, 0, min(limit+1, strings.Count(output, "\n")/3))
	for len(r.statements) <= limit {
		s, rest, ok := cutExact(output)
		if !ok {
			break
		}
		r.statements, output = append(r.statements, s), rest
	}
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
	// firstWord is how this output begins an announcement.
	firstWord string
	// announces is set if the output has the paper's own announcement, so that
	// a line which only repeats the input is none. With silent it has no
	// announcement at all, and each outcome stands for an attempt.
	announces, silent bool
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
	if r.silent && isBareOutcome(tokens) {
		r.statements = append(r.statements, statement{outcome: unstated, implied: unstated})
	}
	if len(r.opening) > 0 && tokens[0].Begins("col") {
		tokens = append(slices.Clone(r.opening), tokens...) // a field a line
	}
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
	if r.announces && !slices.ContainsFunc(lead, isAttemptVerb) {
		return false
	}
	announced := echo{word, row, col, dir}
	if dir == 0 && !r.opensLikeAttempt(lead, word) || r.restates(announced, tokens) {
		return false
	}
	if len(r.statements) == 0 && len(lead) > 0 {
		r.firstWord = lead[0].Text
	}
	r.statements = append(r.statements, statement{
		echo:    announced,
		outcome: outcomeOf(tokens[rest:], word),
		settled: isBareOutcome(tokens[rest:]),
		implied: outcomeOf(lead, word),
	})
	r.current().contradict(tokens[rest:])
	return true
}

// opensLikeAttempt decides about a sentence with coordinates but no
// direction, which is more often a reason such as "clash at (3, 7)".
func (r *reader) opensLikeAttempt(lead []printed.Token, word string) bool {
	switch {
	case len(lead) == 0 || word == "":
		return false
	case lead[0].Begins("attem", "try"):
		return true
	case len(r.statements) > 0:
		return lead[0].Text == r.firstWord
	}
	return word == strings.ToUpper(word) && slices.ContainsFunc(lead, opensAttempt)
}

// restates is true of an outcome that repeats the attempt it belongs to, as
// in "Cannot place CAT at (3, 7) down".
func (r *reader) restates(announced echo, tokens []printed.Token) bool {
	s := r.current()
	return s != nil && s.echo == announced && s.outcome == unstated && s.implied == unstated && outcomeOf(tokens, s.word) != unstated
}

// contradict voids the direction if the tokens name only the other one, as
// after a switch that lacks a break.
func (s *statement) contradict(tokens []printed.Token) bool {
	if len(tokens) != 1 || s.dir == 0 || directionAt(tokens, 0) != s.dir.turned() {
		return false
	}
	s.dir = 0
	return true
}

// remark reads a sentence that follows an announcement.
func (r *reader) remark(tokens []printed.Token) {
	s := r.current()
	if s == nil {
		return
	}
	if isBareOutcome(tokens) {
		if s.settled {
			s.extraOutcome = true
		} else {
			s.outcome, s.settled = outcomeOf(tokens, ""), true
		}
	}
	if s.outcome != unstated {
		return
	}
	if s.contradict(tokens) {
		return
	}
	if s.dir == 0 {
		var rest int
		s.dir, rest = findDirection(tokens, 0, "")
		if tokens = tokens[rest:]; len(tokens) == 0 {
			return
		}
	}
	if s.board.Squares != "" {
		return
	}
	s.outcome = outcomeOf(tokens, s.word)
	if s.implied == unstated && !tokens[0].Begins("att", "try", "scrabble", "board") {
		// Whatever the wording, a remark with no board after it is a refusal.
		s.implied = rejected
	}
}
