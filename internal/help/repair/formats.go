package repair

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"grader/internal/c/syntax"
)

// formatOf returns the literal format of a call to printf, scanf or their like, or nil.
func formatOf(call *syntax.Expr) *syntax.Expr {
	position, ok := map[string]int{"printf": 1, "scanf": 1, "fprintf": 2, "fscanf": 2, "sprintf": 2, "sscanf": 2, "snprintf": 3}[call.Callee()]
	if !ok || len(call.Kids) <= position || call.Kids[position].Kind != syntax.String {
		return nil
	}
	return call.Kids[position]
}

// isScanf is true of a call to fscanf or sscanf too.
func isScanf(call *syntax.Expr) bool { return strings.HasSuffix(call.Callee(), "scanf") }

var conversionPattern = regexp.MustCompile(`%%|%(\*?)([-+ #0]*\d*)(\.\d*)?(hh|h|ll|l|L|z)?([diuxXofFeEgGcsp]|\[\^?\]?[^\]]*\])`)

// A conversion is the parts of one such as %5.2lf, which are "5", ".2", "l" and "f".
type conversion struct {
	width, precision, length, verb string
	// takesArgument is false of %% and %*d.
	takesArgument bool
}

// parseConversion takes a match of conversionPattern.
func parseConversion(code string) conversion {
	parts := conversionPattern.FindStringSubmatch(code)
	return conversion{
		takesArgument: code != "%%" && parts[1] == "",
		width:         parts[2],
		precision:     parts[3],
		length:        parts[4],
		verb:          parts[5],
	}
}

// letters returns the lf of %5.2lf.
func (c conversion) letters() string { return c.length + c.verb }

// isSet is true of one such as %[^\n].
func (c conversion) isSet() bool { return strings.HasPrefix(c.letters(), "[") }

// A field is a conversion that takes an argument, and its place in the source.
type field struct {
	conversion
	syntax.Span
	// arg is nil if the call has too few.
	arg *syntax.Expr
}

func (ed *editor) fields(call, format *syntax.Expr) (all []field) {
	args := call.Kids[slices.Index(call.Kids, format)+1:]
	for _, at := range conversionPattern.FindAllStringIndex(ed.code(format), -1) {
		span := spanOf(format.Start+at[0], format.Start+at[1])
		f := field{conversion: parseConversion(ed.Text(span)), Span: span}
		if !f.takesArgument {
			continue
		}
		if len(all) < len(args) {
			f.arg = args[len(all)]
		}
		all = append(all, f)
	}
	return all
}

// valueType returns the type of x for an argument `x` or `&x`.
func (f field) valueType() syntax.Type {
	if takesAddress(f.arg) {
		return f.arg.Kids[0].Type
	}
	return f.arg.Type
}

// lettersFor returns the conversion that suits a type in a call, or "".
func lettersFor(t syntax.Type, call *syntax.Expr) string {
	if isScanf(call) && t.Depth > 0 && t.Base != "char" {
		t.Depth--
	}
	switch {
	case t.Base == "char" && t.Depth == 0:
		return "c"
	case t.Base == "char":
		return "s"
	case t.IsFloat() && t.Base == "double" && isScanf(call):
		return "lf"
	case t.IsFloat():
		return "f"
	case t.IsInteger():
		return strings.Repeat("l", strings.Count(t.Base, "long")) + "d"
	}
	return ""
}

// addFormat offers a format with some changes made within it.
func (ed *editor) addFormat(rarity int, format *syntax.Expr, changes ...syntax.Change) {
	ed.addString(rarity, format, syntax.Apply(ed.Source, format.Span, changes))
}

// format offers the edits of a call's format, if it has one.
func (ed *editor) format(call *syntax.Expr) {
	format := formatOf(call)
	if format == nil {
		return
	}
	fields := ed.fields(call, format)
	ed.suitedLetters(call, format, fields)
	ed.ampersands(call, fields)
	if isScanf(call) {
		for _, f := range fields {
			ed.scannedField(format, f)
		}
		ed.separators(format, fields)
		return
	}
	ed.printStyles(format, fields)
	ed.characterOrCode(format, fields)
	ed.rewordings(format, fields)
}

// suitedLetters offers `%lf` for a `%d` that reads a double.
func (ed *editor) suitedLetters(call, format *syntax.Expr, fields []field) {
	// Mending every field of the format comes first.
	const oneField = classic + 5
	var all []syntax.Change
	for _, f := range fields {
		if f.arg == nil || f.isSet() {
			continue
		}
		if letters := lettersFor(f.valueType(), call); letters != "" && letters != f.letters() {
			change := replace(f.Span, "%"+f.width+letters)
			ed.addFormat(oneField, format, change)
			all = append(all, change)
		}
	}
	ed.addFormat(classic, format, all...)
}

// ampersands offers `scanf("%d", &n)` for `scanf("%d", n)`, and the reverse for printf.
func (ed *editor) ampersands(call *syntax.Expr, fields []field) {
	var changes []syntax.Change
	for _, f := range fields {
		if f.arg == nil {
			continue
		}
		lacksOne := isScanf(call) && isPlace(f.arg) && f.valueType().IsNumber()
		hasOneTooMany := !isScanf(call) && takesAddress(f.arg) && f.valueType().Depth == 0
		switch {
		case lacksOne:
			changes = append(changes, insert(f.arg.Start, "&"))
		case hasOneTooMany:
			changes = append(changes, remove(f.arg.Op.Span))
		}
	}
	ed.add(classic, changes...)
}

// printStyles offers `%.2f` for `%f` and `%3d` for `%d`, in each field and in all at once.
func (ed *editor) printStyles(format *syntax.Expr, fields []field) {
	for _, style := range []string{"", ".0", ".1", ".2", ".3", ".4", "02", "2", "3", "4", "5"} {
		isPrecision := strings.HasPrefix(style, ".")
		var all []syntax.Change
		for _, f := range fields {
			isFloat := strings.ContainsAny(f.letters(), "fgFG")
			if style == "" || isFloat == isPrecision {
				change := replace(f.Span, "%"+style+strings.ReplaceAll(f.letters(), "g", "f"))
				ed.addFormat(usual, format, change)
				all = append(all, change)
			}
		}
		ed.addFormat(common, format, all...)
	}
}

// characterOrCode offers `%c` for `%d`, and the reverse.
func (ed *editor) characterOrCode(format *syntax.Expr, fields []field) {
	for _, f := range fields {
		if other, ok := map[string]string{"d": "%c", "c": "%d"}[f.letters()]; ok {
			ed.addFormat(usual, format, replace(f.Span, other))
		}
	}
}

// scannedField offers `" %c"` for `"%c"`, and the cures for scanf's other traps.
func (ed *editor) scannedField(format *syntax.Expr, f field) {
	// Taking the width away follows making it one more.
	const needlessWidth = common + 1
	switch f.letters() {
	case "c": // It reads the newline that the last field left.
		ed.addFormat(classic, format, insert(f.Start, " "))
	case "s": // It stops at the first blank.
		ed.addFormat(usual, format, replace(f.Span, ` %[^\n]`))
	case "i": // It reads 08 as octal.
		ed.addFormat(common, format, replace(f.Span, "%d"))
	}
	if width, err := strconv.Atoi(f.width); err == nil {
		ed.addFormat(common, format, replace(f.Span, fmt.Sprint("%", width+1, f.letters())))
		ed.addFormat(needlessWidth, format, replace(f.Span, "%"+f.letters()))
	}
	if f.isSet() {
		ed.addFormat(common, format, insert(f.Start, " "))
	}
}

// separators offers `"%d %d"` for `"%d, %d\n"`.
func (ed *editor) separators(format *syntax.Expr, fields []field) {
	var bare []string
	for _, f := range fields {
		bare = append(bare, "%"+f.letters())
	}
	for _, separator := range []string{" ", ",", ":"} {
		ed.addString(common, format, `"`+strings.Join(bare, separator)+`"`)
	}
}
