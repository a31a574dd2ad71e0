package override

import (
	"slices"
	"strings"

	"grader/grader/result"
)

// A kind is one thing that a decision can do. A single decision may do several.
type kind struct {
	// name is as `withdraw:` takes it, and noun is what a withdrawal is said to take back.
	name, noun string
	// says is what the decision does of this kind, in words, or empty if it does nothing.
	says func(Override) string
	// remove takes that out of the decision.
	remove func(*Override)
}

// allKinds is the name that withdraws every kind.
const allKinds = "all"

// kinds are in the order in which Action says them.
func kinds() []kind {
	return []kind{
		{"score", "the set mark", saysScore, func(o *Override) { o.Score = nil }},
		{"waive", "the waiver", saysWaivers, func(o *Override) { o.Waive = nil }},
		{"repair", "the repair", saysRepair, func(o *Override) { o.AcceptRepair, o.Edits = false, nil }},
		{"adjust", "the adjustments", saysAdjustment, func(o *Override) { o.Adjust = nil }},
		{"rubric", "the rubric", func(o Override) string { return when(o.Rubric != nil, "filled in the rubric") }, func(o *Override) { o.Rubric = nil }},
		{"comment", "the comments", func(o Override) string { return when(o.Comment != "", "commented") }, func(o *Override) { o.Comment = "" }},
		{"wording", "the ruling on its wording", saysWording, func(o *Override) { o.Wording, o.Sentences = "", nil }},
		{"confirm", "the confirmation", func(o Override) string { return when(o.Confirm, "confirmed the result") }, func(o *Override) { o.Confirm = false }},
	}
}

func when(holds bool, words string) string {
	if holds {
		return words
	}
	return ""
}

func saysScore(o Override) string {
	if o.Score == nil {
		return ""
	}
	return "set the mark to " + o.Score.String()
}

func saysWaivers(o Override) string {
	nouns := map[result.Status]string{result.Banned: "the ban", result.Misnamed: "the file name", result.Late: "the deadline"}
	var waivers []string
	for _, rule := range o.Waive {
		waivers = append(waivers, "waived "+nouns[rule])
	}
	return strings.Join(waivers, " and ")
}

func saysRepair(o Override) string {
	if o.AcceptRepair {
		return "accepted the repair"
	}
	return when(o.Edits != nil, "marked a mended copy")
}

func saysWording(o Override) string { return when(o.Wording != "", "found its wording "+o.Wording) }

func saysAdjustment(o Override) string {
	switch {
	case o.Adjust == nil:
		return ""
	case *o.Adjust < 0:
		return "took off " + (-*o.Adjust).String()
	}
	return "added " + o.Adjust.String()
}

// Action says in words what the decision does.
func (o Override) Action() string {
	nouns := map[string]string{allKinds: "the earlier decisions"}
	for _, k := range kinds() {
		nouns[k.name] = k.noun
	}
	var actions []string
	for _, name := range o.Withdraw {
		actions = append(actions, "withdrew "+nouns[name])
	}
	for _, k := range kinds() {
		if said := k.says(o); said != "" {
			actions = append(actions, said)
		}
	}
	return strings.Join(actions, " and ")
}

// withdrawnBy returns the kinds that o has and that a later decision takes back.
func (o Override) withdrawnBy(later Override) []kind {
	if later.Withdraw == nil {
		return nil
	}
	return slices.DeleteFunc(kinds(), func(k kind) bool {
		isNamed := slices.Contains(later.Withdraw, k.name) || slices.Contains(later.Withdraw, allKinds)
		return !isNamed || k.says(o) == ""
	})
}

func (o Override) mends() bool { return o.AcceptRepair || o.Edits != nil }

// settles is true of a decision that answers a reason for review.
func (o Override) settles() bool { return o.Score != nil || len(o.Waive) > 0 || o.Confirm || o.mends() }

// decides is true of one that a report lists. Comments and the rubric have places of their own.
func (o Override) decides() bool { return o.settles() || o.Adjust != nil || o.Wording != "" }

// after returns what later decisions leave of o. The last mark, repair, rubric and
// confirmation win, and a set mark also ends the adjustments before it.
func (o Override) after(later []Override) Override {
	for _, next := range later {
		if next.Score != nil {
			o.Score, o.Adjust = nil, nil
		}
		if next.mends() {
			o.AcceptRepair, o.Edits = false, nil
		}
		if next.Rubric != nil {
			o.Rubric = nil
		}
		if next.Confirm {
			o.Confirm = false
		}
		o.Sentences = slices.DeleteFunc(slices.Clone(o.Sentences), func(s Sentence) bool { return slices.Contains(next.Sentences, s) })
		if len(o.Sentences) == 0 {
			o.Wording = ""
		}
	}
	return o
}

// isReplaced reports whether later decisions stand in the place of o's mark or repair,
// or of all that it does.
func (o Override) isReplaced(later []Override) bool {
	left := o.after(later)
	lostMark := o.Score != left.Score || o.Adjust != left.Adjust
	lostRepair := o.mends() && !left.mends()
	lostAll := o.decides() && !left.decides() || o.Rubric != left.Rubric && !o.decides()
	return lostMark || lostRepair || lostAll
}
