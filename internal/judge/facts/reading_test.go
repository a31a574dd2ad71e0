package facts

import (
	"fmt"
	"strings"
	"testing"
)

// like is p with its text replaced.
func (p printer) like(oldNew ...string) printer {
	return func(n int) string { return strings.NewReplacer(oldNew...).Replace(p(n)) }
}

// read returns how many of the 24 cases a program has right, and what that rests on.
func read(model, student printer, rulings ...Ruling) (right int, wordings []Wording) {
	exam := examOf("", model)
	program := Program{Rulings: rulings}
	for i, c := range exam.Cases {
		program.Answers = append(program.Answers, Answer{Name: c.Name, Input: c.Input, Expected: c.Expected, Output: student(i + 1)})
	}
	reading := Learn(exam).Read(program)
	for _, a := range program.Answers {
		if reading.Weigh(a).Right {
			right++
		}
	}
	return right, reading.Wordings
}

func search(n int) string { return either(n%3 == 0, "Found\n", "Not found\n") }
func bounds(n int) string { return fmt.Sprintf("Largest: %d\nSmallest: %d\n", 3*n+1, n/2) }
func grade(n int) string  { return "Grade: " + string("ABC"[n%3]) + "\n" }
func prime(n int) string {
	return fmt.Sprintf(either(n%3 == 0, "%d is prime\n", "%d is not prime\n"), n)
}

func fizz(n int) string {
	return either(n%6 == 0, "FizzBuzz", either(n%2 == 0, "Fizz", either(n%3 == 0, "Buzz", "Plain"))) + "\n"
}

// results numbers its lines from first.
func results(first int) printer {
	return func(n int) (lines string) {
		for i := range 2 + n%4 {
			lines += fmt.Sprintf("Student %d: %s\n", first+i, either((n>>i)%2 == 0, "pass", "fail"))
		}
		return lines
	}
}

func board(n int) (rows string) {
	for row := range 3 {
		rows += strings.Repeat(". ", (n+row)%4) + "Q" + strings.Repeat(" .", 3-(n+row)%4) + "\n"
	}
	return rows
}

func TestHarmlessDifferencesNeedNoRuling(t *testing.T) {
	for name, student := range map[string]printer{
		"case and punctuation": printer(bounds).like("Largest:", "LARGEST =", "\n", ".\n"),
		"a banner":             func(n int) string { return "== My program ==\n" + bounds(n) },
		"no labels":            printer(bounds).like("Largest: ", "", "Smallest: ", ""),
		"a typo":               printer(bounds).like("Smallest", "Smalest"),
	} {
		if right, wordings := read(bounds, student); right != 24 || wordings != nil {
			t.Errorf("%s: right on %d, resting on %v", name, right, wordings)
		}
	}
}

// Each of these may be right or wrong, so it must not be right with nobody looking.
func TestAnythingElseIsWrongOrPutToTheExaminer(t *testing.T) {
	for name, test := range map[string]struct{ model, student printer }{
		"the opposite":        {search, printer(search).like("Not found", "Element found")},
		"a negation dropped":  {prime, printer(prime).like("not ", "")},
		"words in turn":       {fizz, printer(fizz).like("FizzBuzz", "BuzzFizz")},
		"a better grade":      {grade, printer(grade).like("A", "A+")},
		"inverted, own words": {bounds, func(n int) string { return fmt.Sprintf("Max: %d\nMin: %d\n", n/2, 3*n+1) }},
		"a constant verdict":  {results(1), func(n int) string { return results(1)(n) + "Everyone passed!\n" }},
		"one answer as two":   {fizz, printer(fizz).like("FizzBuzz", "Fizz\nBuzz")},
		"labels exchanged":    {bounds, printer(bounds).like("Largest", "Smallest", "Smallest", "Largest")},
	} {
		if right, wordings := read(test.model, test.student); right == 24 && wordings == nil {
			t.Errorf("%s passes unseen", name)
		}
	}
}

func TestARightProgramInItsOwnWayIsRightOnceAccepted(t *testing.T) {
	for name, test := range map[string]struct{ model, student printer }{
		"own labels":      {bounds, printer(bounds).like("Largest", "Max", "Smallest", "Min")},
		"one sentence":    {bounds, func(n int) string { return fmt.Sprintf("From %d up to %d\n", n/2, 3*n+1) }},
		"own verdicts":    {search, printer(search).like("Not found", "Absent", "Found", "Present")},
		"digits":          {search, printer(search).like("Not found", "0", "Found", "1")},
		"no echo":         {prime, func(n int) string { return either(n%3 == 0, "Prime\n", "Not prime\n") }},
		"own symbols":     {board, printer(board).like("Q", "X", ".", "-")},
		"wide columns":    {board, printer(board).like(" ", "   ")},
		"lines in turn":   {bounds, func(n int) string { return fmt.Sprintf("Smallest: %d\nLargest: %d\n", n/2, 3*n+1) }},
		"dotted leaders":  {bounds, printer(bounds).like(": ", "....")},
		"counting from 0": {results(1), results(0)},
		"numbered boards": {board, func(n int) string { return "0 1 2 3\n" + board(n) }},
	} {
		right, wordings := read(test.model, test.student)
		if right < 24 && wordings == nil {
			t.Errorf("%s is marked down in silence", name)
		}
		accepted := Ruling{State: Accepted}
		for _, w := range wordings {
			accepted.Pairs = append(accepted.Pairs, w.Pair)
		}
		if right, _ = read(test.model, test.student, accepted); right < 24 {
			t.Errorf("%s is right on only %d once accepted", name, right)
		}
	}
}

func TestAWordingIsListedWithTheValuesThatItStates(t *testing.T) {
	student := func(n int) string { return fmt.Sprintf("From %d up to %d\n", n/2, 3*n+1) }
	_, wordings := read(bounds, student)
	pair := Pair{They: "from {1} up to {2}", Model: "largest {2} / smallest {1}"}
	check(t, len(wordings), 1)
	check(t, wordings[0].Pair, pair)
	right, _ := read(bounds, student, Ruling{State: Rejected, Pairs: []Pair{pair}})
	check(t, right, 0)
}

func TestOneOutputIsNeverRightForTwoAnswers(t *testing.T) {
	right, _ := read(search, printer(search).like("Not found", "Done", "Found", "Done"))
	check(t, right, 0)
}

func TestARulingOfWrongNeedsAllItsPairs(t *testing.T) {
	a, b, c := Pair{They: "a"}, Pair{They: "b"}, Pair{They: "c"}
	rulings := []Ruling{{Accepted, []Pair{a, c}}, {Rejected, []Pair{b, c}}}
	check(t, States([]Pair{a, b}, rulings), []State{Accepted, Open})
	check(t, States([]Pair{a, b, c}, rulings), []State{Accepted, Rejected, Rejected})
}

func TestWhatAMistakeCostsAndHowItIsTold(t *testing.T) {
	model := Learn(examOf("", func(n int) string {
		return fmt.Sprintf("Car %d pays %d for %d hours\nRota: %s\n", n, 3*n+1, n/2+30, strings.Repeat("7 ", n%4)+"50 60 70 80")
	}))
	const expected = "Car 4 pays 13 for 32 hours\nRota: 50 60 70 80\n"
	for _, test := range []struct{ old, new, percents, reason string }{
		{"13", "14", "[50 100]", "you printed 14; it should be 13"},
		{"Car 4", "Car 5", "[0 100]", "you printed 5; it should be 4"},
		{"70", "71", "[100 75]", "you printed 71; it should be 70"},
		{"Rota: 50 60 70 80\n", "", "[100 0]", "The output ends where “Rota: 50 60 70 80” should follow."},
		{"80\n", "80\nRota: 1\n", "[100 0]", "Line 3 of the output, “Rota: 1”, should not be there."},
	} {
		a := Answer{Input: "4\n", Expected: expected, Output: strings.Replace(expected, test.old, test.new, 1)}
		verdict := model.Read(Program{Answers: []Answer{a}}).Weigh(a)
		var percents []int
		for _, share := range verdict.Shares {
			percents = append(percents, 100*share.Earned()/Whole)
		}
		if fmt.Sprint(percents) != test.percents || !strings.Contains(verdict.Reason, test.reason) {
			t.Errorf("%q earns %v: %s", a.Output, percents, verdict.Reason)
		}
	}
}

func TestAlignmentKeepsInStepBeyondItsWindow(t *testing.T) {
	const length, missing = 5 * window, 7
	partners := align(length, length-missing, 2, func(want, got int) int {
		if want == got && want < 100 || want == got+missing && got >= 100 {
			return 2
		}
		return 0
	})
	check(t, []int{partners[99], partners[100], partners[100+missing], partners[length-1]}, []int{99, -1, 100, length - missing - 1})
}
