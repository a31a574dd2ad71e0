package repair

import (
	"slices"
	"strings"
	"unicode"

	"github.com/xrash/smetrics"

	"grader/grader/csource"
	"grader/internal/c/syntax"
	"grader/internal/cases/cover"
)

var (
	keywords  = strings.Fields("if else for while do switch case break continue return int float double char long void struct typedef const unsigned sizeof default")
	mistakens = map[string]string{
		",": "; .", ";": ", : )", ":": ";", ".": ", ;", "%": "&", "(": "[ { )", ")": "] } (", "[": "( {", "]": ") }", "{": "( }", "}": ") ] {",
		"and": "&&", "or": "||", "not": "!", "AND": "&&", "OR": "||", "mod": "%", "elif": "else_if", "elseif": "else_if",
	}
)

// punctuation offers changes of one token near the place where the parser is stuck.
func (d *editor) punctuation() {
	stuck := min(d.Stuck, len(d.Tokens)-1)
	if stuck < 0 {
		return
	}
	line := d.Tokens[stuck].Line
	for i := min(d.Stuck+1, len(d.Tokens)); i >= 0 && (i >= stuck-6 || d.Tokens[i].Line == line && i >= stuck-40); i-- {
		far := min(max(d.Stuck-i, i-d.Stuck), 9)
		if i > 0 {
			d.missingAfter(i-1, far)
		}
		if i < len(d.Tokens) {
			d.mistaken(i, far)
		}
	}
	for i := max(stuck-80, 1); i < stuck && d.Tokens[stuck].Text == "else"; i++ {
		if t := d.Tokens[i]; t.Text == ";" && d.Tokens[i-1].Text == ")" {
			d.add(common, put(t.Span, ""))
		} else if t.Text == ")" && d.Tokens[i+1].Line > t.Line {
			d.add(common, insert(t.End, " {"), insert(d.Tokens[stuck].Start, "} "))
		}
	}
	if i := stuck; i > 1 && d.Tokens[i-1].Text == "if" && d.Tokens[i-2].Text == "else" {
		d.add(common, put(syntax.Span{Start: d.Tokens[i-2].End, End: d.Tokens[i-1].End}, ""))
	}
	for _, t := range d.Tokens[max(stuck-1, 0) : stuck+1] {
		// A line of prose may go, but none that does something.
		if line := d.LineAround(t.Start); !strings.ContainsAny(d.Text(line), "({};") {
			d.add(desperate, put(line, ""))
		}
	}
	d.quotes(stuck)
	d.unbalancedBraces()
}

func (d *editor) missingAfter(i, far int) {
	t := d.Tokens[i]
	endsLine := i+1 == len(d.Tokens) || d.Tokens[i+1].Line > t.Line
	d.add(far+common*cover.Bit(!endsLine), insert(t.End, ";"))
	for _, missing := range []string{")", "]", ",", ");"} {
		d.add(far+common, insert(t.End, missing))
	}
	for _, missing := range []string{":", " =", " *", " &&", " ==", " +", " }", "()"} {
		d.add(far+unusual, insert(t.End, missing))
	}
	if !endsLine {
		d.add(far+common, insert(d.Tokens[i+1].Start, "("))
		d.add(far+usual, insert(d.Tokens[i+1].Start, "["))
	}
	if t.Text == "for" {
		d.loopCommas(i)
	}
	// A condition that lacks its outer brackets.
	if t.Text == "if" || t.Text == "while" || t.Text == "switch" || t.Text == "for" {
		for _, end := range d.Tokens[i+1 : min(i+60, len(d.Tokens))] {
			if after := strings.TrimLeft(d.Source[end.End:], " \t"); end.Text != "{" && (strings.HasPrefix(after, "{") || strings.HasPrefix(after, "\n")) {
				d.add(common, insert(d.Tokens[i+1].Start, "("), insert(end.End, ")"))
			}
		}
	}
}

// loopCommas offers two semicolons at once, since the first alone gets the parser no further.
func (d *editor) loopCommas(keyword int) {
	var commas []syntax.Span
	for _, t := range d.Tokens[keyword:min(keyword+40, len(d.Tokens))] {
		if t.Text == "," && t.Line == d.Tokens[keyword].Line {
			for _, earlier := range commas {
				d.add(common, put(earlier, ";"), put(t.Span, ";"))
			}
			commas = append(commas, t.Span)
		}
	}
}

func (d *editor) mistaken(i, far int) {
	t := d.Tokens[i]
	d.add(far+either(t.Kind == csource.Punctuation, common+2, rare), put(t.Span, ""))
	for meant := range strings.FieldsSeq(mistakens[t.Text]) {
		d.add(far+common-2, put(t.Span, strings.ReplaceAll(meant, "_", " ")))
	}
	if next := d.Tokens[min(i+1, len(d.Tokens)-1)]; t.Kind == csource.Punctuation && next.Kind == csource.Punctuation && next.Start >= t.End {
		both := syntax.Span{Start: t.Start, End: next.End}
		d.add(far+usual, put(both, next.Text+t.Text))
		d.add(far+usual, put(both, strings.Replace(t.Text+next.Text, "<>", "!=", 1)))
	}
	if digits := strings.TrimRightFunc(t.Text, unicode.IsLetter); t.Kind == csource.Number && digits != t.Text {
		d.add(far+common, insert(t.Start+len(digits), " * "))
	}
	if t.Kind == csource.Word && !csource.IsKeyword(t.Text) && len(t.Text) > 1 {
		for _, keyword := range nearest(t.Text, keywords) {
			d.add(far+common, put(t.Span, keyword))
		}
		for _, keyword := range keywords {
			if rest, ok := strings.CutPrefix(t.Text, keyword); ok {
				d.add(far+usual, put(t.Span, keyword+" "+rest))
			}
		}
	}
}

// quotes closes or opens a string on a line that has half of one, and closes a comment.
func (d *editor) quotes(stuck int) {
	for _, t := range d.Tokens[max(stuck-30, 0):min(stuck+30, len(d.Tokens))] {
		if t.Kind != csource.Literal || syntax.IsClosed(t.Text) {
			continue
		}
		line, quote := d.LineAround(t.Start), t.Text[:1]
		for at := line.Start; at < min(line.End, line.Start+400); at++ {
			switch c := d.Source[at]; {
			case c == '"' || c == '\'':
				d.add(common, put(syntax.Span{Start: at, End: at + 1}, map[byte]string{'"': "'", '\'': `"`}[c]))
				d.add(usual, put(syntax.Span{Start: at, End: at + 1}, ""))
				d.add(usual, insert(at, `\`))
			case at > t.Start && strings.ContainsRune(",);", rune(c)):
				// A format is followed by its arguments, if it has conversions.
				d.add(classic+common*cover.Bit((c == ',') != strings.Contains(d.Source[t.Start:at], "%") || strings.Contains(d.Source[at:line.End], "%")), insert(at, quote))
			case at < t.Start && strings.ContainsRune("(,=", rune(c)):
				d.add(classic+2, insert(line.End-len(strings.TrimLeft(d.Source[at+1:line.End], " ")), quote))
			}
		}
	}
	if all := csource.Tokens(d.Source); len(all) > 0 {
		if last := all[len(all)-1]; strings.HasPrefix(last.Text, "/*") && !strings.HasSuffix(last.Text[2:], "*/") {
			d.add(classic, insert(d.LineAround(len(d.Source)-len(last.Text)).End, " */"))
		}
	}
}

// unbalancedBraces tries a brace more or less at every line, since the parser may get
// stuck far from the place.
func (d *editor) unbalancedBraces() {
	open := 0
	for _, t := range d.Tokens {
		open += cover.Bit(t.Text == "{") - cover.Bit(t.Text == "}")
	}
	for i, t := range d.Tokens[:min(d.Stuck+1, len(d.Tokens))] {
		endsLine := i+1 == len(d.Tokens) || d.Tokens[i+1].Line > t.Line
		switch {
		case open < 0 && t.Text == "}", open > 0 && t.Text == "{":
			d.add(common+2, put(t.Span, ""))
		case open < 0 && endsLine && (t.Text == ")" || t.Text == "else" || t.Text == "do"):
			d.add(common, insert(t.End, " {"))
		}
		if open > 0 && endsLine && (t.Text == ";" || t.Text == "}") {
			if outer := d.openerIndent(i); i+1 == len(d.Tokens) || len(d.Indent(d.Tokens[i+1].Start)) < len(d.Indent(t.Start)) || outer == d.Indent(t.Start) {
				d.add(common-cover.Bit(i+1 == len(d.Tokens)), insert(d.LineAround(t.Start).End, "\n"+outer+"}"))
			}
		}
	}
}

// openerIndent returns the indentation of the line that opens the block which token i is in.
func (d *editor) openerIndent(i int) string {
	for depth := 0; i >= 0; i-- {
		if depth += cover.Bit(d.Tokens[i].Text == "}") - cover.Bit(d.Tokens[i].Text == "{"); depth < 0 {
			return d.Indent(d.Tokens[i].Start)
		}
	}
	return ""
}

// nearest returns the few names that a word could be a slip for, the closest first.
func nearest(word string, names []string) []string {
	distance := func(name string) int {
		a, b := strings.ToLower(word), strings.ToLower(name)
		if len(a) == len(b) && a != b && slices.Equal(slices.Sorted(slices.Values([]byte(a))), slices.Sorted(slices.Values([]byte(b)))) {
			return 1
		}
		return smetrics.WagnerFischer(a, b, 1, 1, 1)
	}
	near := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(names))), func(name string) bool { return name == word || distance(name) > 1+len(word)/5 })
	slices.SortStableFunc(near, func(a, b string) int { return distance(a) - distance(b) })
	return near[:min(len(near), 3)]
}
