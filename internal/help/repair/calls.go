package repair

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"grader/grader/config"
	"grader/internal/c/syntax"
	"grader/internal/run/trial"
)

// confusable are functions that take the same arguments, after their header.
var confusable = [][2]string{
	{"ctype.h", "toupper tolower"}, {"ctype.h", "isupper islower isalpha isdigit isalnum"}, {"string.h", "strcpy strcat"},
	{"math.h", "floor ceil round"}, {"math.h", "abs fabs"}, {"math.h", "fmax fmin"},
}

func (d *editor) call(e *syntax.Expr) {
	name, args := e.Callee(), e.Kids[1:]
	for _, family := range confusable {
		for other := range strings.FieldsSeq(family[1]) {
			if other != name && slices.Contains(strings.Fields(family[1]), name) && strings.Contains(d.Source, family[0]) {
				d.add(usual, put(e.Kids[0].Span, other))
			}
		}
	}
	if own := slices.IndexFunc(d.Functions, func(f *syntax.Function) bool { return f.Name.Text == name }); own >= 0 {
		for _, f := range d.Functions {
			alike := slices.EqualFunc(f.Parameters, d.Functions[own].Parameters, func(a, b *syntax.Variable) bool { return a.Type == b.Type })
			if alike && f.Returns == e.Type && f.Name.Text != name && f.Name.Text != "main" && f.Name.End < e.Start {
				d.add(unusual, put(e.Kids[0].Span, f.Name.Text))
			}
		}
	}
	for i := 1; i < len(args); i++ {
		if args[i].Type == args[i-1].Type && args[i-1].Kind != syntax.String && (!reads(e) || d.hasEvidence) {
			d.exchange(usual-2, args[i-1], args[i])
		}
	}
	if next := after(d.at); len(args) > 0 && d.at.Expr == e && next != nil && next.Expr.Callee() == name && len(next.Expr.Kids) == len(e.Kids) {
		d.exchange(usual, args[len(args)-1], next.Expr.Kids[len(args)])
	}
	if format := formatOf(e); format != nil {
		d.format(e, format)
	}
	switch {
	case name == "strcmp" && (e.Parent == nil || syntax.Precedence(e.Parent.Op.Text) <= syntax.And && e.Parent.Kind == syntax.Binary):
		d.add(classic, insert(e.End, " == 0"))
	case name == "fopen" && len(args) == 2:
		d.opening(e, args[0], args[1])
	case name == "fflush" && len(args) == 1 && d.code(args[0]) == "stdin":
		d.add(classic, put(e.Span, `scanf(" ")`))
		d.add(common, put(e.Span, "getchar()"))
	case name == "puts" && len(args) == 1:
		d.add(usual, put(e.Span, "fputs("+d.code(args[0])+", stdout)"))
	case name == "malloc" && len(args) == 1:
		d.add(common, insert(args[0].End, " + 1"))
	}
	for _, arg := range args {
		if arg.Kind == syntax.String && arg != formatOf(e) && name != "fopen" {
			d.rewordings(arg, nil)
		}
	}
}

func (d *editor) opening(call, path, mode *syntax.Expr) {
	if d.code(mode) != `"r"` && !slices.Contains(d.terms.OutputFiles, strings.Trim(d.code(path), `"`)) {
		d.add(usual, put(mode.Span, `"r"`))
	}
	for _, name := range slices.Concat(d.terms.InputFiles(), d.terms.OutputFiles) {
		d.add(classic, put(path.Span, strconv.Quote(name)))
	}
	if slices.Contains(d.terms.Input, config.Stdin) {
		d.add(common, put(call.Span, "stdin"))
	}
}

// formatOf returns the literal format of a call to printf, scanf or their like, or nil.
func formatOf(call *syntax.Expr) *syntax.Expr {
	at := map[string]int{"printf": 1, "scanf": 1, "fprintf": 2, "fscanf": 2, "sprintf": 2, "sscanf": 2, "snprintf": 3}[call.Callee()]
	if at == 0 || len(call.Kids) <= at || call.Kids[at].Kind != syntax.String {
		return nil
	}
	return call.Kids[at]
}

func reads(call *syntax.Expr) bool { return strings.HasSuffix(call.Callee(), "scanf") }

var conversion = regexp.MustCompile(`%%|%(\*?)([-+ #0]*\d*)(\.\d*)?(hh|h|ll|l|L|z)?([diuxXofFeEgGcsp]|\[\^?\]?[^\]]*\])`)

// A field is a conversion in a format, and its argument, which may be nil.
type field struct {
	// Span is in the source.
	syntax.Span
	width, precision, letters string
	arg                       *syntax.Expr
}

func (d *editor) fields(call, format *syntax.Expr) (all []field) {
	code := d.code(format)
	args := call.Kids[slices.Index(call.Kids, format)+1:]
	for _, at := range conversion.FindAllStringIndex(code, -1) {
		if m := conversion.FindStringSubmatch(code[at[0]:at[1]]); m[0] != "%%" && m[1] == "" {
			f := field{Span: syntax.Span{Start: format.Start + at[0], End: format.Start + at[1]}, width: m[2], precision: m[3], letters: m[4] + m[5]}
			if len(all) < len(args) {
				f.arg = args[len(all)]
			}
			all = append(all, f)
		}
	}
	return all
}

// lettersFor returns the conversion that suits a type, or "".
func lettersFor(t syntax.Type, reading bool) string {
	if reading && t.Depth > 0 && t.Base != "char" {
		t.Depth--
	}
	switch long := strings.Repeat("l", strings.Count(t.Base, "long")); {
	case t.Base == "char":
		return either(t.Depth == 0, "c", "s")
	case t.IsFloat():
		return either(reading && t.Base == "double", "lf", "f")
	case t.IsInteger():
		return long + "d"
	}
	return ""
}

func (d *editor) format(call, format *syntax.Expr) {
	fields := d.fields(call, format)
	offer := func(oddness int, changes ...syntax.Change) {
		d.retext(oddness, format, syntax.Apply(d.Source, format.Span, changes))
	}
	var suited, addressed []syntax.Change
	for _, f := range fields {
		if f.arg == nil {
			continue
		}
		t, takesAddress := f.arg.Type, f.arg.Kind == syntax.Prefix && f.arg.Op.Text == "&"
		if takesAddress {
			t = f.arg.Kids[0].Type
		}
		if letters := lettersFor(t, reads(call)); letters != "" && letters != f.letters && f.letters[0] != '[' {
			suited = append(suited, put(f.Span, "%"+f.width+letters))
			offer(classic+5, suited[len(suited)-1])
		}
		if reads(call) && t.IsNumber() && !takesAddress && (f.arg.Variable != nil || f.arg.Kind == syntax.Index || f.arg.Kind == syntax.Member) {
			addressed = append(addressed, insert(f.arg.Start, "&"))
		} else if !reads(call) && takesAddress && t.Depth == 0 {
			addressed = append(addressed, put(f.arg.Op.Span, ""))
		}
	}
	offer(classic, suited...)
	d.add(classic, addressed...)
	if reads(call) {
		d.scanFormat(format, fields, offer)
		return
	}
	for _, style := range []string{"", ".0", ".1", ".2", ".3", ".4", "02", "2", "3", "4", "5"} {
		var all []syntax.Change
		for _, f := range fields {
			if isFloat := strings.ContainsAny(f.letters, "fgFG"); style == "" || isFloat == (style[0] == '.') {
				all = append(all, put(f.Span, "%"+style+strings.NewReplacer("g", "f").Replace(f.letters)))
				offer(usual, all[len(all)-1])
			}
		}
		offer(common, all...)
	}
	for _, f := range fields {
		if other, ok := map[string]string{"d": "c", "c": "d"}[f.letters]; ok {
			offer(usual, put(f.Span, "%"+other))
		}
	}
	d.rewordings(format, fields)
}

func (d *editor) scanFormat(format *syntax.Expr, fields []field, offer func(int, ...syntax.Change)) {
	var bare []string
	for _, f := range fields {
		switch bare = append(bare, "%"+f.letters); f.letters {
		case "c":
			offer(classic, insert(f.Start, " "))
		case "s":
			offer(usual, put(f.Span, ` %[^\n]`))
		case "i":
			offer(common, put(f.Span, "%d"))
		}
		if width, err := strconv.Atoi(f.width); err == nil {
			offer(common, put(f.Span, fmt.Sprint("%", width+1, f.letters)))
			offer(common+1, put(f.Span, "%"+f.letters))
		}
		if f.letters[0] == '[' {
			offer(common, insert(f.Start, " "))
		}
	}
	for _, between := range []string{" ", ",", ":"} {
		d.retext(common, format, `"`+strings.Join(bare, between)+`"`)
	}
}

// retext offers another literal in place of a string.
func (d *editor) retext(oddness int, e *syntax.Expr, literal string) {
	if value, err := strconv.Unquote(literal); err == nil && value != "" {
		d.choice(oddness, e.Span, literal, "grader_text", trial.Pick{Text: value})
	}
}
