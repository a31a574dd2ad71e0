package judge

import (
	"slices"

	"grader/grader/config"
	"grader/grader/diff"
	"grader/internal/call"
	"grader/internal/judge/facts"
)

// This file says how much of a wrong call is earned.

// halved is for a call that harms what it should have left alone, whatever else it gets right.
func halved(outcome Outcome, kind string) Outcome {
	wrong := Wrong("")
	wrong.Kind = kind
	for _, share := range outcome.Shares {
		share.Stakes = slices.Clone(share.Stakes)
		for i, stake := range share.Stakes {
			share.Stakes[i].Lost = max(stake.Lost, (stake.Weight+1)/2)
		}
		wrong.Shares = append(wrong.Shares, share)
	}
	return wrong
}

// shares has a stake for each result that is asked for.
func (c *callJudge) shares(a Answer, want, got call.Outcome) (shares []facts.Share) {
	if c.exam.Compare != config.Partial {
		return nil
	}
	if c.asked == nil {
		return []facts.Share{wholeShare(c.partOf(a.Name, ""), facts.Stake{Question: firstResultQuestion})}
	}
	for i, asked := range c.asked {
		r := call.Result{Name: asked.name, Value: want.Result(asked.name)}
		stake := facts.Stake{Question: firstResultQuestion - i, Lazy: c.lazyOn(a, asked, r), Weight: facts.Whole / len(c.asked)}
		if !c.function.Same(r.Name, r.Value, got.Result(r.Name), c.near) {
			before, _ := c.function.Before(a.Input, r.Name)
			stake.Lost = stake.Weight - partlyRight(stake.Weight, before, r.Value, got.Result(r.Name))
		}
		part := c.partOf(a.Name, asked.name)
		at := slices.IndexFunc(shares, func(s facts.Share) bool { return s.Part == part })
		if at < 0 {
			at, shares = len(shares), append(shares, facts.Share{Part: part})
		}
		shares[at].Stakes = append(shares[at].Stakes, stake)
	}
	return shares
}

func (c *callJudge) lazyOn(a Answer, asked askedResult, want call.Result) (lazy uint64) {
	if c.isUnchanged(a.Input, want) {
		lazy |= lazyUnchanged
	}
	if skeleton := c.skeleton[a.Name]; skeleton.CameBack && c.function.Same(want.Name, want.Value, skeleton.Result(want.Name), c.near) {
		lazy |= lazySkeleton
	}
	if at := slices.Index(asked.constants, want.String()); at >= 0 {
		lazy |= lazyFirstConstant << at
	}
	return lazy
}

// partlyRight is what a wrong array, string or list earns: up to half, by how many fewer
// of its places are wrong than if the function had done nothing, or had stored one value throughout.
func partlyRight(weight int, before, want, got call.Value) int {
	wanted := want.Places()
	needed, times := min(changesBetween(before.Places(), wanted), len(wanted)), map[string]int{}
	for _, place := range wanted {
		times[place]++
		needed = min(needed, len(wanted)-times[place])
	}
	if needed == 0 || got.Fault() != "" {
		return 0
	}
	return weight * max(needed-max(changesBetween(got.Places(), wanted), 1), 0) / (2 * needed)
}

// changesBetween counts the places that differ, and takes one that is added or dropped for one change.
func changesBetween(a, b []string) int {
	inPlace, shifted := max(len(a), len(b)), 0
	for i := range min(len(a), len(b)) {
		if a[i] == b[i] {
			inPlace--
		}
	}
	for _, change := range diff.Changes(a, b) {
		shifted += max(change.Removed, len(change.Added))
	}
	return min(inPlace, shifted)
}
