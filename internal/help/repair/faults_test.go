package repair

import (
	"testing"

	"grader/internal/judge/facts"
)

func TestARepairDoesNotEscapeARulingOnWording(t *testing.T) {
	guilty, innocent := facts.Pair{They: "wide", Model: "acute"}, facts.Pair{They: "none", Model: "no triangle"}
	ruled := []facts.Wording{{Pair: guilty, State: facts.Rejected}, {Pair: innocent, State: facts.Rejected}}
	if !escapesRuling(ruled, []facts.Wording{{Pair: guilty}}) {
		t.Error("mending one of two wrong wordings lets off the other")
	}
	if escapesRuling(ruled, []facts.Wording{{Pair: facts.Pair{They: "wide", Model: "obtuse"}}}) {
		t.Error("a wording that nobody has ruled on counts as wrong")
	}
	if escapesRuling([]facts.Wording{{Pair: guilty}}, []facts.Wording{{Pair: guilty}}) {
		t.Error("a wording that is still open counts as wrong")
	}
}
