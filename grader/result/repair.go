package result

import (
	"cmp"
	"slices"
)

// A Repair is a change to a program, and the mark that it then earns.
type Repair struct {
	Score Points `yaml:"score"`
	// WouldBeScore is given in place of Score if the changed program breaks a ban.
	WouldBeScore Points `yaml:"would_be_score,omitempty"`
	Edits        []Edit `yaml:"edits"`
	// Tried says how far the changed program was tested.
	Tried Text `yaml:"tried,omitempty"`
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

// counted is Counting as it stands under a ruling, and is worth nothing if there is none.
func (r *Result) counted(ruling Ruling) Repair {
	repair := *cmp.Or(r.Counting(), &Repair{})
	if slices.Contains(ruling.Waived, Banned) {
		repair.Score = max(repair.Score, repair.WouldBeScore)
	}
	return repair
}
