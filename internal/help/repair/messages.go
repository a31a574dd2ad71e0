package repair

import (
	"regexp"
	"slices"
	"strings"

	"grader/grader/cc"
	"grader/grader/csource"
	"grader/grader/result"
	"grader/internal/c/syntax"
)

// An errorEditor offers edits for one of gcc's errors.
type errorEditor struct {
	*editor
	build cc.Build
	// line and message are the error's. The line is 0 if it is not tied to one.
	line    int
	message string
	// quoted is the first thing that the message quotes, which is usually a name.
	quoted string
}

var (
	quotation = regexp.MustCompile(`'([^']+)'`)
	// expectation matches "expected ';' before 'return'", with or without the second token.
	expectation = regexp.MustCompile(`^expected (?:.*)?'(\W)' before (?:'([^']+)')?`)
)

func newErrorEditor(tree *syntax.File, build cc.Build, m result.Message) *errorEditor {
	ed := &errorEditor{editor: &editor{File: tree}, build: build, line: m.Line, message: string(m.Message)}
	if match := quotation.FindStringSubmatch(ed.message); match != nil {
		ed.quoted = match[1]
	}
	return ed
}

// says reports whether the message has any of the phrases.
func (ed *errorEditor) says(phrases ...string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(ed.message, phrase) })
}

// onLine reports whether any of a span is on the error's line.
func (ed *errorEditor) onLine(span syntax.Span) bool {
	first := strings.Count(ed.Source[:span.Start], "\n") + 1
	last := first + strings.Count(ed.Text(span), "\n")
	return first <= ed.line && ed.line <= last
}

// byMessage returns the edits for the error, in no order of rarity.
func (ed *errorEditor) byMessage() []edit {
	switch {
	case ed.says("No such file"):
		ed.misspeltHeader()
	case ed.says("undeclared"):
		ed.missingIncludes()
		ed.undeclared()
	case ed.says("unknown type name"):
		ed.missingIncludes()
		ed.misspeltType()
	case ed.says("never defined", "implicit declaration"):
		ed.missingIncludes()
		ed.prototype()
		ed.misspeltFunction()
		if ed.says("never defined") {
			ed.stub()
		}
	case ed.says("no main function"):
		ed.misnamedMain()
	case ed.says("conflicting types", "redecl", "redefinition", "static declaration"):
		ed.prototype()
		ed.needlessDeclaration()
	case ed.says("unused variable", "set but not used"):
		ed.needlessDeclaration()
	case ed.says("control reaches end"):
		ed.missingReturn()
	case ed.says("C++ style comments"):
		ed.oldComments()
	case ed.says("'for' loop initial"):
		ed.hoistCounters()
	}
	ed.expectedMark()
	if !ed.says("undeclared", "never defined") {
		ed.misuses()
	}
	return ed.edits
}

// expectedMark offers the `;` of "expected ';' before 'return'". It goes before that
// token, or at the end of the line before the error's.
func (ed *errorEditor) expectedMark() {
	match := expectation.FindStringSubmatch(ed.message)
	if match == nil {
		return
	}
	mark, follower := match[1], match[2]
	for i := 1; i < len(ed.Tokens); i++ {
		t := ed.Tokens[i]
		if t.Line == ed.line && (t.Text == follower || ed.endsLine(i-1)) {
			ed.add(usual, insert(ed.Tokens[i-1].End, mark))
		}
	}
}

// missingReturn offers `return 0;` at the end of the function that ends on the line.
func (ed *errorEditor) missingReturn() {
	for _, f := range ed.Functions {
		if ed.onLine(syntax.At(f.Body.End)) {
			ed.add(classic, ed.into(gap{f.Body, len(f.Body.Kids)}, "return 0;"))
		}
	}
}

// oldComments offers `/* note */` for every `// note`, as C89 needs.
func (ed *errorEditor) oldComments() {
	var changes []syntax.Change
	offset := 0
	for _, t := range csource.Tokens(ed.Source) {
		if comment, ok := strings.CutPrefix(t.Text, "//"); ok {
			comment = strings.ReplaceAll(comment, "*/", "* /")
			changes = append(changes, replace(spanOf(offset, offset+len(t.Text)), "/*"+comment+" */"))
		}
		offset += len(t.Text)
	}
	ed.add(classic, changes...)
}

// hoistCounters offers `int i; ... for (i = 0;` for every `for (int i = 0;`, as C89 needs.
func (ed *errorEditor) hoistCounters() {
	var changes []syntax.Change
	for _, f := range ed.Functions {
		// declared has the names that the function's own block has, or will have.
		declared := map[string]bool{}
		f.Body.Walk(func(s *syntax.Stmt) {
			isFor := s.Kind == syntax.For
			for _, v := range s.Declares {
				if isFor && !declared[v.Name] {
					changes = append(changes, ed.into(gap{f.Body, 0}, v.Base+" "+v.Name+";"))
				}
				if isFor || s.Parent == f.Body {
					declared[v.Name] = true
				}
			}
			if isFor && s.Declares != nil {
				first := s.Declares[0]
				changes = append(changes, remove(spanOf(first.TypeSpan.Start, first.Start)))
			}
		})
	}
	ed.add(classic, changes...)
}
