package stamp

import (
	"strings"
	"time"

	"grader/grader/text"
)

// Span writes a length of time to the second, as in "1 day 2 hours 20 minutes".
func Span(d time.Duration) string {
	var parts []string
	for _, unit := range []struct {
		size time.Duration
		name string
	}{{24 * time.Hour, "day"}, {time.Hour, "hour"}, {time.Minute, "minute"}, {time.Second, "second"}} {
		if d >= unit.size {
			parts = append(parts, text.Count(int(d/unit.size), unit.name))
			d %= unit.size
		}
	}
	if parts == nil {
		return "less than a second"
	}
	return strings.Join(parts, " ")
}
