package result

// A Part is what the program earned in one part of the mark scheme, before any
// deduction, repair or decision.
type Part struct {
	Name     Text   `yaml:"name"`
	Score    Points `yaml:"score"`
	MaxScore Points `yaml:"max_score"`
}
