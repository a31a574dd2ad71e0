package config

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"grader/grader/yamlfile"
)

// Late is what handing in after the deadline costs.
type Late struct {
	// Grace is how long after the deadline nothing is late yet.
	Grace time.Duration
	// Cost is nil if late work gets no credit. It is taken once, or for each Per
	// that has begun since the deadline.
	Cost *Amount
	Per  time.Duration
	// Max is the most that lateness can cost, or nil.
	Max *Amount `json:",omitzero"`
	// OnTotal is true of a question whose exam pays the cost.
	OnTotal bool
}

func (l Late) same(other Late) bool {
	return l.Grace == other.Grace && l.Per == other.Per && sameAmount(l.Cost, other.Cost) && sameAmount(l.Max, other.Max)
}

func sameAmount(a, b *Amount) bool { return a == b || a != nil && b != nil && *a == *b }

// Times returns how often the cost is taken for work that is so late.
func (l Late) Times(by time.Duration) int {
	if l.Per == 0 {
		return 1
	}
	return max(int((by+l.Per-1)/l.Per), 1)
}

func (l *Late) fields(f *yamlfile.File) yamlfile.Fields {
	return yamlfile.Fields{
		"grace": yamlfile.Value(f, &l.Grace, parsePeriod),
		"per":   yamlfile.Value(f, &l.Per, parsePeriod),
		"cost":  yamlfile.Value(f, &l.Cost, parseOptionalAmount),
		"max":   yamlfile.Value(f, &l.Max, parseOptionalAmount),
	}
}

func parseOptionalAmount(s string) (*Amount, error) {
	amount, err := parseAmount(s)
	return &amount, err
}

var days = regexp.MustCompile(`^(\d{1,3})d(.*)`)

func parsePeriod(s string) (time.Duration, error) {
	written, whole := strings.ToLower(strings.ReplaceAll(s, " ", "")), 0
	if m := days.FindStringSubmatch(written); m != nil {
		whole, _ = strconv.Atoi(m[1])
		written = cmp.Or(m[2], "0")
	}
	d, err := time.ParseDuration(written)
	if err != nil || d < 0 || d > 1000*24*time.Hour {
		return 0, fmt.Errorf("%q is not a length of time; write it with its unit, like 5m, 1h or 2d", s)
	}
	return d + time.Duration(whole)*24*time.Hour, nil
}
