package repair

import (
	"grader/internal/c/syntax"
	"grader/internal/run/trial"
)

// An edit is one small change, which may touch several places.
type edit struct {
	// changes are as a student would write them, and switched as they are built for a
	// trial. Edits that differ only in their pick share the code of a switch.
	changes, switched []syntax.Change
	pick              trial.Pick
	// rarity grows as the mistake that it would mend gets rarer, or its place less suspect.
	rarity int
	// needsTrim is true if it may change more places than need it.
	needsTrim bool
	// stmt is the statement that it changes, or nil. deletes is true if that goes, and no
	// variable is left without a value.
	stmt    *syntax.Stmt
	deletes bool
	// makesRoom is true if it makes an array larger.
	makesRoom bool
}

// The grades of rarity, from the mistake that every class makes to the last resort.
// A kind of edit that ranks between two grades names its own rarity, such as usual + 2.
const (
	classic = grade * iota
	common
	usual
	unusual
	rare
	desperate
)

// grade is the distance from one grade of rarity to the next.
const grade = 10

func replace(span syntax.Span, text string) syntax.Change {
	return syntax.Change{Span: span, Text: text}
}

func insert(offset int, text string) syntax.Change { return replace(syntax.At(offset), text) }

func remove(span syntax.Span) syntax.Change { return replace(span, "") }

func spanOf(start, end int) syntax.Span { return syntax.Span{Start: start, End: end} }
