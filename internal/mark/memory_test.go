package mark

import (
	"fmt"
	"testing"

	"grader/grader/cc"
	"grader/grader/config"
	"grader/grader/result"
	"grader/internal/program"
)

// misusing is a run with the right answers, and a memory error on a line unless that is 0.
func misusing(name string, verdict result.Verdict, line int) program.Run {
	r := program.Run{Verdict: verdict}
	r.Name, r.Input = name, name
	r.Judged.Verdict, r.Judged.Earned, r.Judged.Possible = result.Pass, 1, 1
	if line > 0 {
		r.Memory.Misuse = &result.Message{Line: line, Message: result.Text("in " + name)}
	}
	return r
}

func TestOneAccidentPaysOnce(t *testing.T) {
	unseen, fatal := misusing("a", result.Pass, 5), misusing("b", result.Crash, 5)
	elsewhere, plainCrash := misusing("c", result.Pass, 9), misusing("d", result.Crash, 0)
	tests := []struct {
		name  string
		crash result.Points
		runs  []program.Run
		want  string
	}{
		{"two lines", 10, []program.Run{unseen, elsewhere}, "80"},
		{"a crash from a memory error", 10, []program.Run{unseen, fatal}, "80"},
		{"equal deductions", 20, []program.Run{fatal}, "80"},
		{"a dearer crash", 30, []program.Run{unseen, fatal}, "70"},
		{"a dearer crash and another line", 30, []program.Run{fatal, elsewhere}, "50"},
		{"a crash of another kind", 10, []program.Run{unseen, plainCrash}, "70"},
	}
	for _, test := range tests {
		deductions := config.Deductions{Crash: config.Amount{Points: test.crash * result.Whole}, MemoryError: config.Amount{Points: 20 * result.Whole}}
		got := Score(program.Terms{Exam: &config.Exam{MaxScore: 100 * result.Whole, Deductions: deductions}}, test.runs)
		if got.Total.String() != test.want {
			t.Errorf("%s: got %s from %v, want %s", test.name, got.Total, got.Steps, test.want)
		}
	}
}

func evaluationOf(exam config.Exam, runs ...program.Run) *Evaluation {
	return &Evaluation{Program: &program.Program{Terms: program.Terms{Exam: &exam}}, Runs: runs}
}

func TestEachLineIsToldOnceFromItsShortestVisibleCase(t *testing.T) {
	exam := config.Exam{Hidden: []string{"h*"}}
	hidden := []program.Run{misusing("h", result.Pass, 2), misusing("hh", result.Pass, 3)}
	visible := []program.Run{misusing("long", result.Pass, 9), misusing("s", result.Pass, 9), misusing("other", result.Pass, 4)}

	got := evaluationOf(exam, append(visible, hidden...)...).memoryLines(misusesOf)
	if fmt.Sprint(got) != fmt.Sprint([]result.Message{*visible[2].Memory.Misuse, *visible[1].Memory.Misuse}) {
		t.Errorf("the lines are %v", got)
	}
	got = evaluationOf(exam, hidden...).memoryLines(misusesOf)
	if len(got) != 1 || got[0].Line != 2 || got[0].Message == hidden[0].Memory.Misuse.Message {
		t.Errorf("the hidden cases give %v", got)
	}
}

func TestACheckThatFailedIsADoubtOnlyIfItCouldCost(t *testing.T) {
	five := config.Amount{Points: 5 * result.Whole}
	both := config.Deductions{Leak: five, MemoryError: five}
	unknown := program.Run{Memory: program.Memory{MisuseUnknown: true, LeaksUnknown: true}}
	leaking := program.Run{Memory: program.Memory{Leaks: []cc.Leak{{Lost: true}}}}
	tests := []struct {
		name       string
		deductions config.Deductions
		other      program.Run
		want       int
	}{
		{"nothing costs", config.Deductions{}, program.Run{}, 0},
		{"both cost", both, program.Run{}, 2},
		{"a leak is paid for already", both, leaking, 1},
		{"a memory error is paid for already", both, misusing("a", result.Pass, 1), 1},
	}
	for _, test := range tests {
		e := evaluationOf(config.Exam{Deductions: test.deductions}, unknown, test.other)
		e.doubtMemory()
		if len(e.Doubts) != test.want {
			t.Errorf("%s: the doubts are %v, want %d", test.name, e.Doubts, test.want)
		}
	}
}
