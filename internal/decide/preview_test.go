package decide

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"grader/grader/override"
	"grader/grader/result"
)

func randomTraits(random *rand.Rand) (traits is) {
	some := func(of ...trait) {
		i := random.IntN(2 * len(of))
		if i < len(of) {
			traits = append(traits, of[i])
		}
	}
	some(earns(0), earns(15), earns(95), broken)
	some(repairEarns(8), repairEarns(100))
	some(banned, repairIsBanned, banCosts(30))
	some(misnamed)
	some(tooLate, lateAt(20), lateAt(200))
	some(hasRubric)
	return traits
}

func randomHistory(random *rand.Rand) *history {
	h := newHistory(randomTraits(random)...)
	if random.IntN(2) == 0 {
		h = newHistory(withQuestions(randomTraits(random), randomTraits(random)), []trait{earns(0), lateAt(30)}[random.IntN(2)])
	}
	choices := then{adjust(-20), adjust(7), set(50), waive(result.Misnamed), withdraw("all"), withdraw("score"), {Rubric: &[]string{"names"}}, {Confirm: true}}
	for range random.IntN(3) {
		o, tasks := choices[random.IntN(len(choices))], append(h.rec.Result.Tasks(), h.rec.Result)
		o.Exam = tasks[random.IntN(len(tasks))].Exam
		h.decide(o)
	}
	return h
}

func TestEveryPreviewIsTheMarkThatFollows(t *testing.T) {
	previews := 0
	for seed := range uint64(2000) {
		h := randomHistory(rand.New(rand.NewPCG(seed, 0)))
		for _, task := range append(h.rec.Result.Tasks(), h.rec.Result) {
			follows := func(what string, promised result.Points, decisions ...override.Override) *result.Result {
				after := history{h.rec, slices.Clip(h.decisions)}
				for _, o := range decisions {
					o.Exam = task.Exam
					after.decide(o)
				}
				got := after.rec.Result.Task(task.Exam)
				if *got.Score != promised {
					t.Fatalf("seed %d, %s: %s promised %s, and gave %s", seed, task.Exam, what, promised, got.Mark())
				}
				previews++
				return got
			}
			offers := h.rec.Offers(h.decisions, task.Exam)
			for _, offer := range []*Offer{offers.Waiver, offers.Repair} {
				if offer == nil {
					continue
				}
				after := follows("the offer", offer.Mark, offer.Decision)
				if offer.OnceWaived != nil {
					follows("the offer and a waiver", *offer.OnceWaived, offer.Decision, waive(withholding(after)...))
				}
			}
			if task.WouldBeScore != nil {
				follows("the would-be mark", *task.WouldBeScore, offers.Waiver.Decision)
			}
		}
	}
	if previews < 2000 {
		t.Errorf("only %d previews were tried", previews)
	}
}

func TestALiftedBanDoesNotGiveAwayTheCostOfLateness(t *testing.T) {
	for _, ban := range []trait{banned, banCosts(50)} {
		h := newHistory(ban, lateAt(20))
		for _, want := range []string{"[banned] 60", "[late] 80"} {
			offer := h.rec.Offers(h.decisions, "e").Waiver
			got := fmt.Sprint(offer.Decision.Waive, " ", offer.Mark)
			if got != want {
				t.Errorf("the waiver on offer is %s, want %s", got, want)
			}
			h.decide(offer.Decision)
		}
		offer := h.rec.Offers(h.decisions, "e").Waiver
		if offer != nil {
			t.Errorf("%+v is still on offer", offer)
		}
	}
}

func TestOneKeyAcceptsARepairDespiteADoubtThatIsOnTheScreen(t *testing.T) {
	timesOut := func(r *result.Result) { r.Findings.Doubts = []result.Text{"It kept timing out."} }
	for name, c := range map[string]struct {
		traits   []trait
		confirms bool
	}{
		"a known doubt": {[]trait{earns(0), timesOut, repairEarns(100)}, true},
		"a new doubt":   {[]trait{earns(0), timesOut, repairEarns(100), repairIsDoubted}, false},
		"no doubt":      {[]trait{earns(0), repairEarns(100)}, false},
	} {
		h := newHistory(c.traits...)
		if got := h.rec.Offers(nil, h.rec.Result.Exam).Repair.Decision.Confirm; got != c.confirms {
			t.Errorf("with %s, that accepting also confirms is %v", name, got)
		}
	}
}
