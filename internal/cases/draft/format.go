package draft

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"grader/grader/csource"
	"grader/grader/suite"
	"grader/internal/cases/cover"
	"grader/internal/format"
)

// Format returns an input_format that every sample fits. Parts names the input's
// files, and the model's strings say which words are commands.
func Format(model string, parts, samples []string) string {
	keywords := map[string]bool{}
	for _, literal := range literals(model) {
		keywords[literal] = true
	}
	addCommands(keywords, samples)
	var drafts []string
	for i := range parts {
		var texts []string
		for _, sample := range samples {
			contents, _ := suite.Unbundle(parts, sample)
			texts = append(texts, contents[i])
		}
		drafts = append(drafts, formatOf(texts, keywords))
	}
	return suite.Bundle(parts, drafts)
}

// addCommands finds the command that a model leaves to its last else: in samples
// whose lines mostly start with keywords, any other first word of letters.
func addCommands(keywords map[string]bool, samples []string) {
	var others []string
	known := 0
	for line := range strings.Lines(strings.Join(samples, "\n")) {
		first, _, _ := strings.Cut(strings.TrimSpace(line), " ")
		if keywords[first] && !isNumber(first) {
			known++
		} else if first != "" && strings.TrimFunc(first, unicode.IsLetter) == "" {
			others = append(others, first)
		}
	}
	if distinct := slices.Compact(slices.Sorted(slices.Values(others))); known >= 2 && len(distinct) == 1 {
		keywords[distinct[0]] = true
	}
}

// literals returns what a source's strings and characters hold.
func literals(source string) (found []string) {
	for _, token := range csource.Tokens(source) {
		if token.Kind == csource.Literal && len(token.Text) > 2 && !slices.Contains(found, token.Text[1:len(token.Text)-1]) {
			found = append(found, token.Text[1:len(token.Text)-1])
		}
	}
	return found
}

// formatOf tries the most telling guess first, and ends with any lines at all.
func formatOf(samples []string, keywords map[string]bool) string {
	for _, g := range []guess{{true, 2, 5}, {true, 1, 5}, {false, 0, 5}, {true, 1, 1}, {false, 0, 1}} {
		var merged []*shape
		for i, sample := range samples {
			shapes := (&reader{guess: g, keywords: keywords}).read(sample)
			if i == 0 {
				merged = shapes
			} else if slices.EqualFunc(merged, shapes, func(a, b *shape) bool { return a.key() == b.key() }) {
				for j := range merged {
					merged[j].merge(shapes[j])
				}
			}
		}
		w := &writer{names: map[*field]string{}}
		if w.shapes(merged, ""); fitsAll(w.String(), samples) {
			return w.String()
		}
	}
	var lines []string
	most := 1
	for _, sample := range samples {
		own := strings.Split(strings.TrimSuffix(sample, "\n"), "\n")
		lines, most = append(lines, own...), max(most, len(own))
	}
	line := "{line: " + pattern(lines, "") + "}\n"
	if most == 1 {
		return line
	}
	return fmt.Sprintf("repeat 1..%d\n  %s", roundUp(int64(most)), line)
}

func fitsAll(draft string, samples []string) bool {
	f, err := format.Parse(draft)
	return err == nil && !slices.ContainsFunc(samples, func(sample string) bool {
		_, err := f.Read(sample)
		return err != nil
	})
}

type writer struct {
	strings.Builder
	names map[*field]string
	// single are the fields so far that are in no block.
	single []*field
}

func (w *writer) shapes(shapes []*shape, indent string) {
	for _, s := range shapes {
		if s.kinds == nil {
			w.line(s, indent)
			continue
		}
		fmt.Fprintf(w, "%srepeat %s\n", indent, w.count(s))
		if len(s.kinds) == 1 {
			w.line(s.kinds[0], indent+"  ")
			continue
		}
		for i, kind := range s.kinds {
			fmt.Fprintf(w, "%s  %s\n", indent, []string{"either", "or"}[min(i, 1)])
			w.line(kind, indent+"    ")
		}
	}
}

func (w *writer) count(s *shape) string {
	if name := w.names[s.counter]; name != "" {
		return name
	}
	return fmt.Sprintf("1..%d", roundUp(int64(s.most)))
}

func (w *writer) line(s *shape, indent string) {
	var parts []string
	for i, f := range s.fields {
		if f.keyword != "" {
			parts = append(parts, strings.ReplaceAll(f.keyword, "{", "{{"))
			continue
		}
		name := w.name(f)
		if s.listed && i == len(s.fields)-1 {
			name += "[" + w.count(s) + "]"
		}
		parts = append(parts, "{"+name+": "+w.values(f)+"}")
		if indent == "" {
			w.single = append(w.single, f)
		}
	}
	w.WriteString(indent + cmp.Or(strings.Join(parts, " "), "{}") + "\n")
}

func (w *writer) name(f *field) string {
	choices := "a b c d e f g h"
	if f.counts {
		choices = "n m k"
	} else if !isNumber(f.values[0]) {
		choices = "word"
	}
	taken := slices.Collect(maps.Values(w.names))
	for suffix := 1; w.names[f] == ""; suffix++ {
		for _, name := range strings.Fields(choices) {
			if suffix > 1 {
				name += strconv.Itoa(suffix)
			}
			if w.names[f] == "" && !slices.Contains(taken, name) {
				w.names[f] = name
			}
		}
	}
	return w.names[f]
}

// values returns bounds a little wider than what was seen, or a pattern.
func (w *writer) values(f *field) string {
	if slices.ContainsFunc(f.values, func(value string) bool { return !isNumber(value) }) {
		// A grid's rows are as long as some earlier number says.
		for _, earlier := range slices.Backward(w.single) {
			lengths := map[string]bool{}
			for _, value := range f.values {
				lengths[strconv.Itoa(utf8.RuneCountInString(value))] = true
			}
			if len(f.values) > 1 && slices.Equal(slices.Sorted(maps.Keys(lengths)), slices.Compact(slices.Sorted(slices.Values(earlier.values)))) {
				return pattern(f.values, w.names[earlier])
			}
		}
		return pattern(f.values, "")
	}
	low, high, places := math.Inf(1), math.Inf(-1), map[int]bool{}
	for _, value := range f.values {
		number, _ := strconv.ParseFloat(value, 64)
		_, fraction, _ := strings.Cut(value, ".")
		low, high, places[len(fraction)] = min(low, number), max(high, number), true
	}
	most := slices.Max(slices.Collect(maps.Keys(places)))
	bound := roundUp(int64(math.Ceil(max(high, -low))))
	if len(places) > 1 {
		return fmt.Sprintf(`/%s(0|[1-9]\d{0,%d})(\.\d{1,%d})?/`, []string{"", "-?"}[cover.Bit(low < 0)], len(fmt.Sprint(bound))-1, most)
	}
	least := int64(cover.Bit(low >= 1 && most == 0))
	if low < 0 {
		least = -bound
	}
	zeros := strings.TrimSuffix("."+strings.Repeat("0", most), ".")
	return fmt.Sprintf("%d%s..%d%[2]s", least, zeros, bound)
}

// roundUp leaves a digit alone, since small bounds tend to be exact, and takes
// anything else to the next of 10, 20, 50, 100 and so on.
func roundUp(n int64) int64 {
	for unit := int64(10); n >= 10 && unit < 1e18; unit *= 10 {
		for _, round := range []int64{unit, 2 * unit, 5 * unit} {
			if n <= round {
				return round
			}
		}
	}
	return max(n, 1)
}

// pattern returns one that every value matches, of the named length if there is one.
func pattern(values []string, length string) string {
	class, shortest, longest := "", 1, 1
	for _, value := range values {
		shortest, longest = min(shortest, len(value)), max(longest, utf8.RuneCountInString(value))
		for _, r := range value {
			part := string(r)
			switch {
			case 'a' <= r && r <= 'z' && length == "":
				part = "a-z"
			case 'A' <= r && r <= 'Z' && length == "":
				part = "A-Z"
			case '0' <= r && r <= '9' && length == "":
				part = "0-9"
			case strings.ContainsRune(`\[]^-/`, r):
				part = `\` + part
			case !unicode.IsPrint(r):
				part = fmt.Sprintf(`\x{%x}`, r)
			}
			if !strings.Contains("\x00"+class, "\x00"+part+"\x00") {
				class += part + "\x00"
			}
		}
	}
	if class = strings.ReplaceAll(class, "\x00", ""); !strings.ContainsFunc(strings.Join(values, ""), unicode.IsPrint) {
		class += "a-z" // or there would be nothing to generate
	}
	return fmt.Sprintf("/[%s]{%s}/", class, cmp.Or(length, fmt.Sprintf("%d,%d", shortest, roundUp(int64(longest)))))
}
