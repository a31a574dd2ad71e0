package decide

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"grader/grader/override"
	"grader/grader/result"
)

func marks(n float64) *result.Points { return new(result.Points(n * float64(result.Whole))) }

// A trait changes a result that earns 80 of 100.
type trait func(*result.Result)

func earns(n float64) trait {
	return func(r *result.Result) {
		r.Findings.Earned, r.Arithmetic = marks(n), []result.Step{{For: "Cases", Points: *marks(n)}}
	}
}

func banned(r *result.Result)   { r.Violations = []result.Violation{{Rule: "goto", Line: 3}} }
func misnamed(r *result.Result) { r.Findings.Misnamed = "It has another name." }
func tooLate(r *result.Result)  { r.Findings.Late = "It is late." }
func broken(r *result.Result) {
	r.Findings.CompileError, r.Findings.Earned, r.Arithmetic = "It does not compile.", nil, nil
}

// banCosts makes the program, and any repair that it has by then, pay a deduction.
func banCosts(n float64) trait {
	return func(r *result.Result) {
		if r.Findings.Earned != nil {
			banned(r)
			r.Findings.BanCost = new(min(*marks(n), *r.Findings.Earned))
		}
		if r.Repair != nil {
			r.Repair.Score, r.Repair.WouldBeScore = max(r.Repair.Score-*marks(n), 0), r.Repair.Score
		}
	}
}

func lateAt(cost float64) trait {
	return func(r *result.Result) {
		r.Findings.Late, r.Findings.Penalty = "It is late.", &result.Step{For: "Late", Points: -*marks(cost)}
	}
}

func repairEarns(n float64) trait {
	return func(r *result.Result) {
		r.Repair = &result.Repair{Score: *marks(n), Cost: *marks(10), Edits: []result.Edit{{Line: 1, Now: ";"}}}
	}
}

func repairIsBanned(r *result.Result) {
	if r.Repair != nil && r.Repair.Score > 0 {
		r.Repair.Score, r.Repair.WouldBeScore = 0, r.Repair.Score
	}
}
func repairIsAutomatic(r *result.Result) { r.Repair.Automatic = true }
func repairIsDoubted(r *result.Result)   { r.Repair.Doubts = []result.Text{"It is unstable."} }

func hasRubric(r *result.Result) {
	r.MaxScore, r.Rubric = *marks(110), &result.Rubric{Marks: *marks(10), Items: []result.RubricItem{{Name: "names", Marks: *marks(-2)}}}
}

func resultWith(exam string, traits ...trait) result.Result {
	r := result.Result{Summary: result.Summary{Student: "s", Name: result.Quoted(path.Base(exam)), Exam: exam, MaxScore: *marks(100)}}
	earns(80)(&r)
	for _, apply := range traits {
		apply(&r)
	}
	return r
}

func withQuestions(first, second []trait) trait {
	return func(r *result.Result) {
		r.MaxScore, r.Questions = *marks(200), []result.Result{resultWith("e/a", first...), resultWith("e/b", second...)}
	}
}

// A history is a record with the decisions made on it so far.
type history struct {
	rec       Record
	decisions []override.Override
}

func newHistory(traits ...trait) *history {
	return &history{rec: Record{Result: new(resultWith("e", traits...))}.Resettled(nil, nil)}
}

// decide records a decision, on the exam unless it names a question.
func (h *history) decide(o override.Override) {
	h.decisions = append(h.decisions, Tie(o, h.rec.ForExaminer().Task(cmp.Or(o.Exam, "e"))))
	h.rec = h.rec.Resettled(nil, h.decisions)
}

func row(r *result.Result) string {
	said := string(r.Status) + " " + r.Mark()
	if r.WouldBeScore != nil {
		said += " would be " + r.WouldBeScore.String()
	}
	if r.Review {
		said += " review"
	}
	return said
}

type (
	is   = []trait
	then = []override.Override
)

func waive(rules ...result.Status) override.Override { return override.Override{Waive: rules} }
func withdraw(kind string) override.Override         { return override.Override{Withdraw: []string{kind}} }
func adjust(n float64) override.Override {
	return override.Override{Adjust: marks(n), Reason: "Adjusted"}
}
func set(n float64) override.Override { return override.Override{Score: marks(n)} }

func TestHowRulesAndDecisionsMakeAMark(t *testing.T) {
	accept, confirm, poorNames := override.Override{AcceptRepair: true}, override.Override{Confirm: true}, override.Override{Rubric: &[]string{"names"}}
	tests := []struct {
		name      string
		traits    is
		decisions then
		want      string
	}{
		{"plain", nil, nil, "graded 80"},
		{"zero", is{earns(0)}, nil, "graded 0 review"},
		{"zero, confirmed", is{earns(0)}, then{confirm}, "graded 0"},
		{"zero and late", is{earns(0), lateAt(10)}, nil, "graded 0 review"},
		{"late", is{lateAt(20)}, nil, "graded 60"},
		{"lateness takes all", is{lateAt(120)}, nil, "graded 0 review"},
		{"lateness waived", is{lateAt(120)}, then{waive(result.Late)}, "graded 80"},
		{"too late", is{tooLate}, nil, "late 0 would be 80 review"},
		{"banned", is{banned}, nil, "banned 0 would be 80 review"},
		{"banned and late", is{banned, lateAt(20)}, nil, "banned 0 would be 60 review"},
		{"banned and adjusted", is{banned}, then{adjust(-20)}, "banned 0 would be 60 review"},
		{"a ban costs", is{banCosts(50)}, nil, "graded 30"},
		{"a ban costs all", is{banCosts(90)}, nil, "graded 0 review"},
		{"a ban's cost waived", is{banCosts(50)}, then{waive(result.Banned)}, "graded 80"},
		{"a ban costs, misnamed", is{banCosts(50), misnamed}, nil, "misnamed 0 would be 30 review"},
		{"a ban costs the repair too", is{repairEarns(100), banCosts(50)}, then{accept}, "graded 40"},
		{"a copy keeps the ban", is{banCosts(50), repairEarns(70)}, then{accept}, "graded 60"},
		{"a copy keeps the ban, and earns less", is{banCosts(50), repairEarns(20)}, then{accept}, "graded 30"},
		{"a ban costs in one question", is{withQuestions(is{banCosts(50)}, nil)}, nil, "graded 110"},
		{"one rule of two waived", is{banned, misnamed}, then{waive(result.Misnamed)}, "banned 0 would be 80 review"},
		{"waiver withdrawn", is{banned}, then{waive(result.Banned), withdraw("waive")}, "banned 0 would be 80 review"},
		{"set over a ban", is{banned}, then{set(30)}, "graded 30"},
		{"set, then adjusted", nil, then{adjust(5), set(30), adjust(2)}, "graded 32"},
		{"set mark withdrawn", nil, then{adjust(5), set(30), withdraw("score")}, "graded 85"},
		{"all withdrawn", is{banned}, then{waive(result.Banned), adjust(5), withdraw("all")}, "banned 0 would be 80 review"},
		{"an adjustment takes all", nil, then{adjust(-90)}, "graded 0 review"},
		{"repair on offer", is{broken, repairEarns(100)}, nil, "compile_error 0 review"},
		{"repair accepted", is{broken, repairEarns(100)}, then{accept}, "graded 90"},
		{"repair accepted, late", is{broken, repairEarns(100), lateAt(20)}, then{accept}, "graded 70"},
		{"repair withdrawn", is{broken, repairEarns(100)}, then{accept, withdraw("repair")}, "compile_error 0 review"},
		{"repair gains nothing", is{earns(90), repairEarns(100)}, then{accept}, "graded 90"},
		{"repair costs all", is{broken, repairEarns(8), repairIsAutomatic}, nil, "graded 0 review"},
		{"repair with a doubt", is{broken, repairEarns(100), repairIsAutomatic, repairIsDoubted}, nil, "graded 90 review"},
		{"unused repair with a doubt", is{repairEarns(100), repairIsDoubted}, nil, "graded 80"},
		{"repair breaks a ban", is{broken, repairEarns(100), repairIsBanned}, then{accept}, "compile_error 0 review"},
		{"repair's ban waived", is{broken, repairEarns(100), repairIsBanned}, then{accept, waive(result.Banned)}, "graded 90"},
		{"rubric unfilled", is{hasRubric}, nil, "graded 80"},
		{"rubric, then lateness", is{hasRubric, lateAt(85)}, then{poorNames}, "graded 3"},
		{"rubric withdrawn", is{hasRubric}, then{poorNames, withdraw("rubric")}, "graded 80"},
		{"a question is banned", is{withQuestions(is{banned}, nil)}, nil, "graded 80 would be 160 review"},
		{"the only answer is banned, and late", is{withQuestions(is{earns(20), banned}, is{earns(0)}), lateAt(10)}, nil, "graded 0 would be 10 review"},
		{"lateness takes a total", is{withQuestions(nil, nil), lateAt(200)}, nil, "graded 0 review"},
	}
	for _, test := range tests {
		h := newHistory(test.traits...)
		for _, o := range test.decisions {
			h.decide(o)
		}
		if got := row(h.rec.Result); got != test.want {
			t.Errorf("%s: got %q, want %q, from %v", test.name, got, test.want, h.rec.Result.Arithmetic)
		}
	}
}

func TestTheArithmeticSaysWhyAMarkStops(t *testing.T) {
	lastStep := func(h *history) result.Step { return h.rec.Result.Arithmetic[len(h.rec.Result.Arithmetic)-1] }
	if step := lastStep(newHistory(earns(15), lateAt(20))); step.For != "Lateness can take no more" || step.Points != *marks(5) {
		t.Errorf("a capped cost of lateness ends with %+v", step)
	}
	h := newHistory(earns(90), repairEarns(100))
	h.decide(override.Override{AcceptRepair: true})
	if step := lastStep(h); step.For != "The repair earns 100 and costs 10, so the mark stays" || Caveat(h.decisions[0], h.rec.Result) == nil {
		t.Errorf("a repair that gains nothing ends with %+v", step)
	}
}

func TestARepairsPrivateDoubtStaysPrivate(t *testing.T) {
	const secret = "It is wrong on the hidden 42."
	change := Change{Repair: result.Repair{Score: *marks(100), Edits: []result.Edit{{Line: 1}}}, Private: ChangeNotes{Doubts: []result.Text{secret}}}
	h := newHistory(withQuestions(nil, is{broken}))
	h.rec.SetCopy("e/b", change)
	h.decide(override.Override{Exam: "e/b", Edits: change.Edits})
	students, _ := yaml.Marshal(h.rec.Result)
	if reasons := h.rec.ForExaminer().ReviewReasons; strings.Contains(string(students), secret) || !slices.Equal(reasons, []result.Text{"b: " + secret}) {
		t.Errorf("the examiner reads %q, and the student:\n%s", reasons, students)
	}
}
