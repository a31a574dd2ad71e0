package result

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"grader/grader/text"
)

// Points are hundredths of a mark, so that arithmetic on them is exact.
type Points int64

// Whole is one mark.
const Whole Points = 100

// ParsePoints reads a number with at most two decimals.
func ParsePoints(s string) (Points, error) {
	number, err := strconv.ParseFloat(strings.TrimSpace(s), 64)
	if err != nil || math.IsNaN(number) || math.Abs(number) > 1e6 {
		return 0, fmt.Errorf("%q is not a number of marks; write it like 10 or 87.5", s)
	}
	points := math.Round(number * float64(Whole))
	if math.Abs(points-number*float64(Whole)) > 1e-6 {
		return 0, fmt.Errorf("%s has more than two decimals; round it", s)
	}
	return Points(points), nil
}

// Float returns p in marks.
func (p Points) Float() float64 { return float64(p) / float64(Whole) }

func (p Points) String() string { return strconv.FormatFloat(p.Float(), 'f', -1, 64) }

func (p Points) MarshalYAML() (any, error) {
	return &yaml.Node{Kind: yaml.ScalarNode, Value: p.String()}, nil
}

func (p *Points) UnmarshalYAML(node *yaml.Node) (err error) {
	*p, err = ParsePoints(node.Value)
	return err
}

// Quoted is a string that YAML writes in double quotes, so that no reader
// takes 0429, 1e5 or no for anything but text.
type Quoted string

func (q Quoted) MarshalYAML() (any, error) { return q.node(), nil }

func (q Quoted) node() *yaml.Node {
	value := string(q)
	if !utf8.ValidString(value) {
		value = text.Safe(value)
	}
	return &yaml.Node{Kind: yaml.ScalarNode, Style: yaml.DoubleQuotedStyle, Value: value}
}

// Text is prose or output. YAML writes it as a block where yaml.v3 does that
// without loss, which it does not after a leading blank or newline.
type Text string

func (t Text) MarshalYAML() (any, error) {
	value := string(t)
	if !strings.Contains(value, "\n") || strings.ContainsAny(value[:1], " \t\n") ||
		strings.HasSuffix(value, "\n\n") || text.Safe(value) != value {
		return Quoted(t).MarshalYAML()
	}
	return &yaml.Node{Kind: yaml.ScalarNode, Style: yaml.LiteralStyle, Value: value}, nil
}

// Source is a program's text. It survives YAML byte for byte, in base64 if it
// is not UTF-8, so that an appeal can run the very same program.
type Source string

func (s Source) MarshalYAML() (any, error) {
	if !utf8.ValidString(string(s)) {
		return string(s), nil
	}
	return Text(s).MarshalYAML()
}
