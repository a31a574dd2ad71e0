package result

// A Repair is a change to a program, and the mark that it then earns.
type Repair struct {
	Score Points `yaml:"score"`
	Edits []Edit `yaml:"edits"`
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
	if r.Mended == nil && r.Repair != nil && r.Repair.Automatic {
		return r.Repair
	}
	return r.Mended
}
