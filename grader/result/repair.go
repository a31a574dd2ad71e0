package result

import (
	"cmp"
)

// A Repair is a change to a program, and the mark that it then earns.
type Repair struct {
	Score Points `yaml:"score"`
	// WouldBeScore is given if the changed program breaks a ban. Score is then 0, or
	// what the exam's deduction for that leaves.
	WouldBeScore Points `yaml:"would_be_score,omitempty"`
	Edits        []Edit `yaml:"edits"`
	// Violations are the bans that it breaks, on lines numbered as in the submitted file.
	Violations []Violation `yaml:"violations,omitempty"`
	// Doubts are those that the changed program would raise if it were handed in.
	Doubts []Text `yaml:"doubts,omitempty"`
	// Tried says how far the changed program was tested.
	Tried Text `yaml:"tried,omitempty"`
	// CasesOnly is true if the grader found it, and tried it on no input beyond the exam's cases.
	CasesOnly bool `yaml:"cases_only,omitempty"`
	// Cost is taken from Score if the repair counts.
	Cost Points `yaml:"cost"`
	// Automatic is true if the exam has it count without a decision.
	Automatic bool `yaml:"automatic,omitempty"`
}

// Net returns the score less the cost.
func (r *Repair) Net() Points { return max(r.Score-r.Cost, 0) }

// An Edit replaces one whole line, numbered as in the submitted file. Now may hold
// several lines, or none.
type Edit struct {
	File string `yaml:"file"`
	Line int    `yaml:"line"`
	Was  Quoted `yaml:"was"`
	Now  Quoted `yaml:"now"`
}

// Counting returns the repair that the mark takes into account, or nil.
func (r *Result) Counting() *Repair {
	if r.Repair != nil && r.Repair.Automatic && (r.Mended == nil || r.Mended.Net() < r.Repair.Net()) {
		return r.Repair
	}
	return r.Mended
}

// counted is Counting as it stands under the waivers, and is worth nothing if there is none.
func (r *Result) counted() Repair {
	repair := *cmp.Or(r.Counting(), &Repair{})
	if r.waives(Banned) {
		repair.Score = max(repair.Score, repair.WouldBeScore)
	}
	return repair
}

// usesRepair reports whether the mark is a repair's, and not the program's own.
func (r *Result) usesRepair() bool {
	repair := r.counted()
	if r.Findings.Earned == nil {
		return repair.Score > 0
	}
	return repair.Net() > *r.Findings.Earned-r.banCost() || r.mendsBan()
}

// mendsBan reports whether a mended copy stands in for a program that a ban leaves
// with nothing. A copy that broke one too would have earned nothing.
func (r *Result) mendsBan() bool {
	return r.isBanned() && r.Mended != nil && r.Mended.Score > 0 && !r.waives(Banned)
}
