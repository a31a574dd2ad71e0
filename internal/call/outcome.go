package call

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

const afterTheCall = "==> after the call <==\n"

// An Outcome is what a call did, as the driver tells it.
type Outcome struct {
	Printed string
	// CameBack is false if the function crashed, was stopped, or ended the program.
	CameBack bool
	// Results are what it returned, and then what each pointer leads to.
	Results []Result
	// ReadPast and WrotePast name an argument whose end it went beyond, or are empty.
	ReadPast, WrotePast string
}

// A Result has the name of a parameter, or Returned.
type Result struct {
	Name string
	Value
}

// ReadOutcome takes any output, since the function may have printed anything.
func ReadOutcome(output string) (o Outcome) {
	at := strings.LastIndex(output, afterTheCall)
	if at < 0 {
		return Outcome{Printed: output}
	}
	o.Printed, o.CameBack = output[:at], true
	for line := range strings.Lines(output[at+len(afterTheCall):]) {
		line = strings.TrimSuffix(line, "\n")
		name, value, isResult := strings.Cut(line, " = ")
		did, argument, _ := strings.Cut(line, " past the end of ")
		switch {
		case isResult:
			o.Results = append(o.Results, Result{name, readValue(value)})
		case did == "read":
			o.ReadPast = argument
		case did == "wrote":
			o.WrotePast = argument
		}
	}
	return o
}

// Result returns the one of that name, which is unset if there is none.
func (o Outcome) Result(name string) Value {
	at := slices.IndexFunc(o.Results, func(r Result) bool { return r.Name == name })
	if at < 0 {
		return word(unset)
	}
	return o.Results[at].Value
}

// A Near says whether one decimal is close enough to another.
type Near func(want, got float64) bool

// usualNear allows for arithmetic that is done in another order, in the type's own precision.
func usualNear(t *dataType) Near {
	tolerance := 1e-9
	if t.size < 8 {
		tolerance = 1e-4
	}
	return func(want, got float64) bool { return math.Abs(want-got) <= tolerance*max(1, math.Abs(want)) }
}

// Same reports whether a result is right. What the model left unset may be anything. Near may be nil.
func (f *Function) Same(name string, want, got Value, near Near) bool {
	return same(f.slotNamed(name).dataType, want, got, near)
}

func same(t *dataType, want, got Value, near Near) bool {
	for t.kind == pointer || t.kind == tree && want.form != branch && got.form != branch {
		t = t.item
	}
	switch {
	case want.word == unset:
		return true
	case want.form != got.form:
		return false
	case want.form == address:
		return want.String() == got.String()
	case want.form == atom:
		return want.word == got.word || t.kind == real && areNear(t, want.word, got.word, near)
	}
	for i, item := range want.items {
		if item.word == restUnset {
			return true
		}
		if i >= len(got.items) || !same(t.partAt(i), item, got.items[i], near) {
			return false
		}
	}
	return len(want.items) == len(got.items)
}

// partAt returns the type of one of a value's items.
func (t *dataType) partAt(i int) *dataType {
	switch {
	case t.kind == structure && i < len(t.members):
		return t.members[i].dataType
	case t.item == nil, t.kind == tree && i > 0:
		return t
	}
	return t.item
}

func areNear(t *dataType, want, got string, near Near) bool {
	x, errWant := strconv.ParseFloat(want, 64)
	y, errGot := strconv.ParseFloat(got, 64)
	if near == nil {
		near = usualNear(t)
	}
	return errWant == nil && errGot == nil && !math.IsInf(x, 0) && near(x, y)
}

// Before returns what a result would be if the function did nothing: the argument itself,
// or for a returned list, tree or string the first that it was handed.
func (f *Function) Before(call, name string) (before Value, ok bool) {
	arguments, err := f.arguments(call)
	at := slices.IndexFunc(f.parameters, func(p parameter) bool {
		return p.name == name || name == Returned && p.kind == f.result.kind && (p.hasNodes() || p.kind == cString)
	})
	if err != nil || at < 0 || f.parameters[at].isRoom {
		return Value{}, false
	}
	if arguments[at].form == address {
		return arguments[at].items[0], true
	}
	return arguments[at], true
}

// Arguments returns those of a call, or nil if it is none.
func (f *Function) Arguments(call string) []Value {
	arguments, _ := f.arguments(call)
	return arguments
}

// Places returns the characters of a string or the items of an array or list, or else nil.
func (v Value) Places() (places []string) {
	characters, isString := v.unquote('"')
	if isString {
		return append(strings.Split(characters, ""), "")
	}
	for _, item := range v.items {
		if v.form == braces || v.form == chain {
			places = append(places, item.String())
		}
	}
	return places
}

// Fault returns what is broken in a result, such as "a cycle", or "".
func (v Value) Fault() string {
	if strings.HasPrefix(v.word, "<") {
		return strings.Trim(v.word, "<>")
	}
	for _, item := range v.items {
		fault := item.Fault()
		if fault != "" {
			return fault
		}
	}
	return ""
}

// A sentence shows this much of a call, and of a value.
const (
	callShown  = 200
	valueShown = 120
)

// Brief returns a call as it is shown in a sentence.
func Brief(call string) string { return clipped(strings.TrimSpace(call), callShown) }

// Describe says what a wrong result was, in words that follow the call.
func (f *Function) Describe(name string, want, got Value) string {
	wanted, found := clipped(want.String(), valueShown), clipped(got.String(), valueShown)
	if f.slotNamed(name).kind == pointer && name != Returned {
		name = "*" + name
	}
	subject := "left " + name + " as"
	if name == Returned {
		subject = "returned"
	}
	switch {
	case got.word == unset, got.String() == "{"+restUnset+"}":
		return fmt.Sprintf("did not set %s, which should be %s", name, wanted)
	case want.Fault() != "":
		return fmt.Sprintf("did not free %s", name)
	case got.Fault() != "" && got.form == atom:
		return fmt.Sprintf("%s %s, not %s", subject, got.Fault(), wanted)
	}
	return fmt.Sprintf("%s %s, not %s", subject, found, wanted)
}

// Tell says what a right call does, for a student to try.
func (f *Function) Tell(call string, o Outcome) string {
	var did []string
	for _, r := range o.Results {
		before, wasGiven := f.Before(call, r.Name)
		switch {
		case r.Name == Returned:
			did = append(did, "returns "+r.String())
		case !wasGiven || !f.Same(r.Name, before, r.Value, nil):
			did = append(did, fmt.Sprintf("leaves %s as %s", r.Name, r))
		}
	}
	if o.Printed != "" {
		did = append(did, "prints "+quote(o.Printed, '"').word)
	}
	if did == nil {
		did = []string{"changes nothing"}
	}
	return strings.TrimSpace(call) + " " + strings.Join(did, ", and ") + "."
}

// MayBeRight returns why a wrong result might be right under another reading of the paper, or "".
// The model's answers are all its results of that name.
func (f *Function) MayBeRight(name string, want, got Outcome, answers map[string]bool) string {
	p, expected, found := f.slotNamed(name), want.Result(name), got.Result(name)
	returned, err := strconv.Atoi(want.Result(Returned).word)
	if err != nil {
		return ""
	}
	if name == Returned {
		n, err := strconv.Atoi(found.word)
		isSign := p.isInteger() && !slices.ContainsFunc(slices.Collect(maps.Keys(answers)), func(a string) bool { return a != "0" && a != "1" && a != "-1" })
		isTruth := isSign && !answers["-1"]
		if err == nil && (isSign && cmp.Compare(n, 0) == returned || isTruth && n != 0 && returned != 0) {
			return "it returns other numbers than the model does for true, or for a sign"
		}
		return ""
	}
	hasTail := p.kind == block && !p.shown.isSet() && 0 <= returned && returned < min(len(expected.items), len(found.items))
	if hasTail && same(p.dataType, Value{form: braces, items: expected.items[:returned]}, Value{form: braces, items: found.items[:returned]}, nil) {
		return fmt.Sprintf("%s differs only after as many items as it returns; if those do not count, set `lengths: {%[1]s: return}`", name)
	}
	return ""
}

// IsFreed reports whether the result is an argument that the function has given back.
func (r Result) IsFreed() bool { return r.Name != Returned && r.word == "<freed memory>" }
