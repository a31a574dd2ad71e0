package repair

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"grader/grader/cc"
	"grader/grader/csource"
	"grader/internal/c/syntax"
	"grader/internal/cases/cover"
)

// A mender proposes edits for one of gcc's errors.
type mender struct {
	*editor
	build cc.Build
	// Line is the error's, and said its message.
	Line int
	said string
	// name is the first thing that the message quotes.
	name string
}

var (
	quotedName  = regexp.MustCompile(`'([^']+)'`)
	suggestion  = regexp.MustCompile(`did you mean '(\w+)'`)
	neededFile  = regexp.MustCompile(`(?:include|header) '(<[\w/]+\.h>)'`)
	expectation = regexp.MustCompile(`^expected (?:.*)?'(\W)' before (?:'([^']+)')?`)
	headers     = strings.Fields("stdio.h stdlib.h string.h math.h ctype.h stdbool.h limits.h float.h time.h assert.h stdint.h")
	library     = strings.Fields("printf scanf puts putchar getchar fgets fopen fclose fscanf fprintf strlen strcmp strcpy strcat malloc free exit sqrt pow abs toupper tolower")
)

func (m *mender) byMessage() {
	said := m.said
	if quoted := quotedName.FindStringSubmatch(said); quoted != nil {
		m.name = quoted[1]
	}
	says := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(said, phrase) })
	}
	switch {
	case says("No such file"):
		m.missingHeader(strings.Split(said, ":")[0])
	case says("undeclared"):
		m.undeclared()
	case says("unknown type name"):
		m.include()
		m.rename(common, nearest(m.name, keywords)...)
		m.rename(common, "struct "+m.name)
	case says("never defined", "implicit declaration"):
		m.include()
		m.prototype()
		m.rename(common, slices.Concat(m.suggested(), nearest(m.name, append(m.functionNames(), library...)))...)
		for _, f := range m.Functions {
			if f.Name.Text != "main" && strings.Count(m.Source, f.Name.Text) == 1 {
				m.add(usual, put(f.Name.Span, m.name))
			}
		}
	case says("no main function"):
		for _, f := range m.Functions {
			if uses := strings.Count(m.Source, f.Name.Text); len(f.Parameters) == 0 && uses == 1 || nearest(f.Name.Text, []string{"main"}) != nil {
				m.add(common+common*cover.Bit(len(nearest(f.Name.Text, []string{"main"})) == 0), put(f.Name.Span, "main"))
			}
		}
	case says("conflicting types", "redecl", "redefinition", "static declaration"):
		m.prototype()
		m.redeclared()
	case says("unused variable", "set but not used"):
		m.redeclared()
	case says("control reaches end"):
		for _, f := range m.Functions {
			if m.onLine(syntax.At(f.Body.End)) {
				m.add(classic, m.into(gap{f.Body, len(f.Body.Kids)}, "return 0;"))
			}
		}
	case says("C++ style comments"):
		m.oldComments()
	case says("'for' loop initial"):
		m.hoistCounters()
	}
	if at := expectation.FindStringSubmatch(said); at != nil {
		for i, t := range m.Tokens {
			if i > 0 && t.Line == m.Line && t.Text == at[2] || t.Line == m.Line && i > 0 && m.Tokens[i-1].Line < t.Line {
				m.add(usual, insert(m.Tokens[i-1].End, at[1]))
			}
		}
	}
	if !says("undeclared", "never defined") {
		m.misusedOnLine(said)
	}
}

func (m *mender) onLine(span syntax.Span) bool {
	first := strings.Count(m.Source[:span.Start], "\n") + 1
	return first <= m.Line && m.Line <= first+strings.Count(m.Text(span), "\n")
}

func (m *mender) functionNames() (names []string) {
	for _, f := range m.Functions {
		names = append(names, f.Name.Text)
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "main" })
}

// suggested returns gcc's own guess at the name, from any of its messages.
func (m *mender) suggested() (names []string) {
	for _, d := range m.build.Diagnostics {
		if guess := suggestion.FindStringSubmatch(string(d.Message)); guess != nil && strings.Contains(string(d.Message), "'"+m.name+"'") {
			names = append(names, guess[1])
		}
	}
	return names
}

// rename changes every use of the name from the line of the error on.
func (m *mender) rename(oddness int, others ...string) {
	for i, other := range others {
		var changes []syntax.Change
		for j, t := range m.Tokens {
			if t.Text == m.name && t.Line >= m.Line && (j == 0 || m.Tokens[j-1].Text != "struct") {
				changes = append(changes, put(t.Span, other))
			}
		}
		m.add(oddness+i, changes...)
	}
}

// afterIncludes is where a line can be added at the top of the file.
func (m *mender) afterIncludes(line string) syntax.Change {
	if all := includeLine.FindAllStringIndex(m.Source, -1); all != nil && (len(m.Tokens) == 0 || all[len(all)-1][1] < m.Tokens[0].Start) {
		return insert(all[len(all)-1][1], "\n"+line)
	}
	return insert(0, line+"\n")
}

func (m *mender) include() {
	var lines []string
	for _, needed := range neededFile.FindAllStringSubmatch(m.build.Output, -1) {
		lines = append(lines, "#include "+needed[1])
	}
	for header, names := range map[string]string{"stdbool.h": `bool|true|false`, "math.h": `M_\w+|INFINITY`, "float.h": `(FLT|DBL)_\w+`} {
		if regexp.MustCompile("^(" + names + ")$").MatchString(m.name) {
			lines = append(lines, "#include <"+header+">")
		}
	}
	lines = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(lines))), func(line string) bool { return strings.Contains(m.Source, line) })
	if len(lines) > 0 {
		m.add(classic, m.afterIncludes(strings.Join(lines, "\n")))
	}
}

func (m *mender) missingHeader(name string) {
	for _, at := range includeLine.FindAllStringSubmatchIndex(m.Source, -1) {
		if m.Source[at[2]:at[3]] == name {
			for _, header := range nearest(strings.TrimSuffix(name, ".h")+".h", headers) {
				m.add(classic, put(syntax.Span{Start: at[2], End: at[3]}, header))
			}
			m.add(usual, put(syntax.Span{Start: at[0], End: at[1]}, ""))
		}
	}
}

func (m *mender) prototype() {
	for _, f := range m.Functions {
		if f.Name.Text != m.name {
			continue
		}
		first := slices.IndexFunc(m.Tokens, func(t syntax.Token) bool { return t.Text == m.name })
		caller := slices.IndexFunc(m.Functions, func(other *syntax.Function) bool { return other.Body.Holds(m.Tokens[first].Span) })
		if caller >= 0 {
			m.add(classic, insert(m.LineAround(m.Functions[caller].Header.Start).Start, m.Text(f.Header)+";\n"))
		} else if line := m.LineAround(m.Tokens[first].Start); m.Tokens[first] != f.Name {
			m.add(classic, put(line, m.Text(f.Header)+";"))
			m.add(common, put(f.Header, strings.TrimRight(m.Text(line), "; \t")))
		}
		// It may be the library's name too.
		m.Line = 0
		m.rename(usual, "my_"+m.name)
	}
}

func (m *mender) undeclared() {
	m.include()
	var names []string
	for _, v := range m.Variables {
		names = append(names, v.Name)
	}
	for _, define := range m.Defines {
		names = append(names, define.Name)
	}
	uses := 0
	var user *syntax.Function
	kind, size := "int", ""
	for _, f := range m.Functions {
		each(f.Body, func(e *syntax.Expr) {
			if e.Kind != syntax.Name || e.Op.Text != m.name || e.Variable != nil {
				return
			}
			if uses, user = uses+1, cmp.Or(user, f); e.Parent != nil && e.Parent.Kind == syntax.Index && e.Parent.Kids[0] == e {
				size = "[1000]"
			} else if e.Parent != nil && e.Parent.Kind == syntax.Assign && e.Parent.Kids[1].Type.IsFloat() {
				kind = e.Parent.Kids[1].Type.Base
			}
		})
		if user == nil && m.onLine(f.Body.Span) {
			user = f
		}
	}
	// A name that is used once is more likely a slip than a variable.
	m.rename(common+common*cover.Bit(uses > 1), slices.Concat(m.suggested(), nearest(m.name, names))...)
	if m.name == strings.ToUpper(m.name) && len(m.name) > 1 {
		for i, value := range []string{"1000", "1", "0"} {
			m.add(common+2+i, m.afterIncludes("#define "+m.name+" "+value))
		}
	}
	if user == nil {
		return
	}
	for i, base := range slices.Compact([]string{kind, "int", "float", "char", "double"}) {
		m.add(common+3+6*i, m.into(gap{user.Body, 0}, base+" "+m.name+size+";"))
	}
	for _, v := range slices.Backward(m.Variables) {
		if user.Body.Holds(v.Span) && v.Line <= m.Line || slices.Contains(user.Parameters, v) {
			m.rename(unusual, v.Name)
		}
	}
}

// redeclared drops the declaration of the name on the line, and keeps any value that it gives.
func (m *mender) redeclared() {
	m.Walk(func(s *syntax.Stmt) {
		i := slices.IndexFunc(s.Declares, func(v *syntax.Variable) bool { return v.Name == m.name && v.Line == m.Line })
		if i < 0 || s.Kind != syntax.Declaration {
			return
		}
		switch v := s.Declares[i]; {
		case len(s.Declares) > 1 && v.Init == nil:
			m.add(classic, put(withComma(s.Declares, i), ""))
		case v.Init != nil && len(s.Declares) == 1:
			m.add(classic, put(syntax.Span{Start: s.Start, End: v.End}, v.Name))
		}
		m.add(common, put(s.Span, ""))
		m.rename(usual, m.name+"2")
	})
}

func (m *mender) oldComments() {
	var changes []syntax.Change
	offset := 0
	for _, t := range csource.Tokens(m.Source) {
		if comment, ok := strings.CutPrefix(t.Text, "//"); ok {
			changes = append(changes, put(syntax.Span{Start: offset, End: offset + len(t.Text)}, "/*"+strings.ReplaceAll(comment, "*/", "* /")+" */"))
		}
		offset += len(t.Text)
	}
	m.add(classic, changes...)
}

func (m *mender) hoistCounters() {
	var changes []syntax.Change
	for _, f := range m.Functions {
		declared := map[string]bool{}
		f.Body.Walk(func(s *syntax.Stmt) {
			for _, v := range s.Declares {
				if s.Kind == syntax.For && !declared[v.Name] {
					changes = append(changes, m.into(gap{f.Body, 0}, v.Base+" "+v.Name+";"))
				}
				declared[v.Name] = declared[v.Name] || s.Kind == syntax.For || s.Parent == f.Body
			}
			if s.Kind == syntax.For && s.Declares != nil {
				changes = append(changes, put(syntax.Span{Start: s.Declares[0].TypeSpan.Start, End: s.Declares[0].Start}, ""))
			}
		})
	}
	m.add(classic, changes...)
}
