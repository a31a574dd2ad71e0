package reads

import (
	"encoding/hex"
	"fmt"
	"strings"
)

// A Step is one read, or one run of a loop that reads.
type Step struct {
	*Site
	// Place is the same for the steps of one site that the same calls led to.
	Place string
	// Caller is the latest of those calls, or nil.
	Caller *Site

	// A read took the bytes from Start to End of a part of the input, or of
	// another file if Part is -1.
	Part, Start, End int
	// Format is a scanf's, and Count is how many values it returned.
	Format string
	Count  int

	Turns [][]Step
	// Ended is false if the program stopped within the loop.
	Ended bool
}

// mostDepth is far beyond any nesting but that of functions which call each other.
const mostDepth = 200

type traceReader struct {
	lines []string
	sites []*Site
}

func parseTrace(trace string, sites []*Site) []Step {
	r := &traceReader{strings.Split(trace, "\n"), sites}
	steps, _, _ := r.scope("", nil, 0)
	return steps
}

// scope reads up to the end of a loop or a call. It returns the steps that come before
// the first turn, as in the start of a `for`, and the turns.
func (r *traceReader) scope(place string, caller *Site, depth int) (first []Step, turns [][]Step, ended bool) {
	current := &first
	for len(r.lines) > 0 && depth < mostDepth {
		var event, format string
		var id int
		step := Step{Caller: caller}
		fmt.Sscan(r.lines[0], &event, &id, &step.Part, &step.Start, &step.End, &step.Count, &format)
		r.lines = r.lines[1:]
		if id < 0 || id >= len(r.sites) {
			continue
		}
		step.Site, step.Place = r.sites[id], fmt.Sprint(place, "/", id)
		switch {
		case event == "leave":
			return first, turns, true
		case event == "turn":
			turns = append(turns, nil)
			current = &turns[len(turns)-1]
		case event == "read" && step.Kind < Loop:
			decoded, _ := hex.DecodeString(strings.TrimPrefix(format, "x"))
			step.Format = string(decoded)
			*current = append(*current, step)
		case event == "enter" && step.Kind == call:
			inner, _, _ := r.scope(step.Place, step.Site, depth+1)
			*current = append(*current, inner...)
		case event == "enter" && step.Kind == Loop:
			var before []Step
			before, step.Turns, step.Ended = r.scope(step.Place, caller, depth+1)
			*current = append(append(*current, before...), step)
		}
	}
	return first, turns, false
}
