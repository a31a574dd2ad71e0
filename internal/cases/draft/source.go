package draft

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"grader/grader/csource"
	"grader/internal/c/syntax"
)

// A source is what the model's code says of its variables. They go by their names, since
// a value mostly keeps its name as it is passed on.
type source struct {
	// keywords are the constants that a variable is tested to be equal to.
	keywords map[string][]string
	// limits are the numbers that it is tested to be above or below, outside a loop's condition.
	limits map[string][]float64
	// compared holds the pairs of variables that are compared outside a loop's condition, in both orders.
	compared map[[2]string]bool
	// sizes holds the names in the conditions of for loops, in lower case.
	sizes map[string]bool
	// worn holds the variables that the model counts down or divides, so that they reach values which no input has.
	worn map[string]bool
	// indexes holds the size of the smallest array that it is an index of.
	indexes map[string]*syntax.Expr
	files   []*syntax.File
	// parses is true if the model takes text apart with the library's help.
	parses bool
}

var parser = regexp.MustCompile(`^(sscanf|strtok|strtok_r|strsep|ato[ifl]l?|strto[dflu]l*)$`)

func readSource(files []*syntax.File) *source {
	s := &source{
		keywords: map[string][]string{}, limits: map[string][]float64{}, sizes: map[string]bool{},
		compared: map[[2]string]bool{}, worn: map[string]bool{}, indexes: map[string]*syntax.Expr{}, files: files,
	}
	for _, file := range files {
		for _, v := range file.Variables {
			if v.Init != nil && v.Init.Kind == syntax.List && v.Base == "char" { // a table of commands
				v.Init.Walk(func(e *syntax.Expr) { s.addKeyword(v.Name, e) })
			}
		}
		file.Walk(func(stmt *syntax.Stmt) {
			s.readLabel(file, stmt)
			if stmt.Kind == syntax.For {
				stmt.Expr.Walk(func(e *syntax.Expr) { s.sizes[strings.ToLower(e.Op.Text)] = true })
			}
			for _, whole := range stmt.Exprs() {
				whole.Walk(func(e *syntax.Expr) { s.readExpr(stmt, e) })
			}
		})
	}
	return s
}

func (s *source) readLabel(file *syntax.File, label *syntax.Stmt) {
	written, isCase := strings.CutPrefix(file.Text(label.Span), "case")
	if label.Kind != syntax.Label || !isCase {
		return
	}
	for outer := label.Parent; outer != nil; outer = outer.Parent {
		if outer.Kind == syntax.Switch {
			s.addText(variableIn(outer.Expr), strings.TrimSpace(strings.TrimSuffix(written, ":")))
			return
		}
	}
}

func (s *source) readExpr(stmt *syntax.Stmt, e *syntax.Expr) {
	s.parses = s.parses || parser.MatchString(e.Callee())
	switch {
	case strings.HasPrefix(e.Callee(), "str") && strings.HasSuffix(e.Callee(), "cmp") && len(e.Kids) > 2:
		s.addKeyword(variableIn(e.Kids[1]), e.Kids[2])
		s.addKeyword(variableIn(e.Kids[2]), e.Kids[1])
	case e.Callee() == "sscanf" && len(e.Kids) > 2 && e.Kids[2].Kind == syntax.String:
		if command := leadingWord.FindStringSubmatch(e.Kids[2].Op.Text); command != nil {
			s.addText(variableIn(e.Kids[1]), strconv.Quote(command[1]))
		}
	case e.Kind == syntax.Name && e.IsWritten() && e.Parent.Op.Text != "&" && usesItself(e):
		s.worn[e.Op.Text] = true
	case e.IsComparison():
		s.readComparison(stmt, e, e.Kids[0], e.Kids[1])
		s.readComparison(stmt, e, e.Kids[1], e.Kids[0])
	case e.Kind == syntax.Index && e.Kids[1].Kind == syntax.Name:
		name, size := e.Kids[1].Op.Text, s.sizeOf(e.Kids[0])
		if known := s.indexes[name]; size != nil && (known == nil || s.valueOf(size) < s.valueOf(known)) {
			s.indexes[name] = size
		}
	}
}

// usesItself is true of the first n in `n--`, `n /= 10` and `n = n / 10`.
func usesItself(written *syntax.Expr) bool {
	return !written.IsSet() || mentions(written.Parent.Kids[1], written.Op.Text)
}

var leadingWord = regexp.MustCompile(`^" ?(\pL+)`)

func (s *source) readComparison(stmt *syntax.Stmt, comparison, subject, other *syntax.Expr) {
	for subject.Kind == syntax.Brackets {
		subject = subject.Kids[0]
	}
	if subject.Kind == syntax.Binary { // such as n % 2
		return
	}
	name := variableIn(subject)
	if subject.Kind == syntax.Name && other.Kind == syntax.Name && !stmt.IsLoop() {
		s.compared[[2]string{name, other.Op.Text}] = true
	}
	if op := comparison.Op.Text; op == "==" || op == "!=" {
		s.addKeyword(name, other)
		return
	}
	limit, err := strconv.ParseFloat(strings.TrimRight(s.spelling(other), "fFlL"), 64)
	if err == nil && !stmt.IsLoop() {
		s.limits[name] = append(s.limits[name], limit)
	}
}

func (s *source) addKeyword(name string, e *syntax.Expr) { s.addText(name, s.spelling(e)) }

// addText takes a constant as C spells it, and passes over anything else.
func (s *source) addText(name, written string) {
	written = s.defined(written)
	keyword, err := strconv.Unquote(written)
	if isInteger(written) {
		keyword, err = written, nil
	}
	keyword = strings.TrimSpace(keyword)
	if err == nil && keyword != "" && name != "" && !slices.Contains(s.keywords[name], keyword) {
		s.keywords[name] = append(s.keywords[name], keyword)
	}
}

// spelling returns a constant as it is written, or "".
func (s *source) spelling(e *syntax.Expr) string {
	switch {
	case e.Kind == syntax.Prefix && e.Op.Text == "-":
		return "-" + s.spelling(e.Kids[0])
	case e.Kind == syntax.Brackets:
		return s.spelling(e.Kids[0])
	case len(e.Kids) == 0:
		return s.defined(e.Op.Text)
	}
	return ""
}

// defined returns the constant that a macro stands for, or else the text itself.
func (s *source) defined(text string) string {
	for _, file := range s.files {
		for _, define := range file.Defines {
			if define.Name == text {
				return define.Value.Text
			}
		}
	}
	return text
}

// valueOf returns the value of an array's size, or 0 if it is not constant.
func (s *source) valueOf(size *syntax.Expr) (value int64) {
	for _, file := range s.files {
		value = max(value, file.Elements(&syntax.Variable{Sizes: []*syntax.Expr{size}}))
	}
	if size.Kind == syntax.Binary && (s.valueOf(size.Kids[0]) == 0 || s.valueOf(size.Kids[1]) == 0) {
		return 0
	}
	return value
}

// sizeOf returns the size of the array that an expression names, such as a row of a table, or nil.
func (s *source) sizeOf(array *syntax.Expr) *syntax.Expr {
	dimension := 0
	for ; array != nil && array.Kind == syntax.Index; array = array.Kids[0] {
		dimension++
	}
	if array == nil || array.Kind != syntax.Name && array.Kind != syntax.Member {
		return nil
	}
	v := array.Variable
	if v == nil || v.IsParameter && (len(v.Sizes) <= dimension || v.Sizes[dimension] == nil) {
		v = s.arrayCalled(array.Op.Text)
	}
	if v == nil || len(v.Sizes) <= dimension {
		return nil
	}
	return v.Sizes[dimension]
}

func (s *source) arrayCalled(name string) *syntax.Variable {
	for _, file := range s.files {
		for _, v := range file.Variables {
			if v.Name == name && len(v.Sizes) > 0 && !v.IsParameter {
				return v
			}
		}
	}
	return nil
}

// room returns the size of the smallest array that a loop fills turn by turn, or 0.
func (s *source) room(loop *syntax.Stmt) (least int64) {
	counters := map[string]bool{}
	eachExpr(loop, func(e *syntax.Expr) {
		isStep := e.Op.Text == "++" || e.Op.Text == "+="
		if isStep && innermostLoop(loop, e) == loop {
			counters[variableIn(e.Kids[0])] = true
		}
	})
	eachExpr(loop, func(e *syntax.Expr) {
		isElement := e.Kind == syntax.Index || e.Kind == syntax.Binary && e.Op.Text == "+" && e.Type.Depth > 0
		if !isElement || !counters[variableIn(e.Kids[1])] || s.sizeOf(e.Kids[0]) == nil {
			return
		}
		if size := s.valueOf(s.sizeOf(e.Kids[0])); size > 0 && (least == 0 || size < least) {
			least = size
		}
	})
	return least
}

func innermostLoop(outer *syntax.Stmt, e *syntax.Expr) (found *syntax.Stmt) {
	outer.Walk(func(s *syntax.Stmt) {
		if s.IsLoop() && s.Holds(e.Span) {
			found = s
		}
	})
	return found
}

// variableIn returns the name in `&marks[i]`, `p->age`, `list + i` or `toupper(c)`.
func variableIn(e *syntax.Expr) string {
	switch {
	case e == nil:
		return ""
	case e.Kind == syntax.Name || e.Kind == syntax.Member:
		return e.Op.Text
	case e.Callee() == "toupper" || e.Callee() == "tolower":
		return variableIn(e.Kids[len(e.Kids)-1])
	case e.Kind == syntax.Call || len(e.Kids) == 0:
		return ""
	}
	return variableIn(e.Kids[0])
}

func eachExpr(s *syntax.Stmt, visit func(*syntax.Expr)) {
	s.Walk(func(inner *syntax.Stmt) {
		for _, whole := range inner.Exprs() {
			whole.Walk(visit)
		}
	})
}

func mentions(e *syntax.Expr, name string) (found bool) {
	e.Walk(func(part *syntax.Expr) { found = found || part.Op.Text == name })
	return found && name != ""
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

// scannedNames returns the variables of an sscanf that takes so many values from a text. If
// there is none, the names are empty.
func scannedNames(whole *item, count int) []string {
	names := make([]string, count)
	if whole.site == nil {
		return names
	}
	const firstTarget = 3
	for _, f := range whole.site.File.Functions {
		eachExpr(f.Body, func(e *syntax.Expr) {
			if e.Callee() == "sscanf" && len(e.Kids) == firstTarget+count && variableIn(e.Kids[1]) == whole.name {
				for i, target := range e.Kids[firstTarget:] {
					names[i] = variableIn(target)
				}
			}
		})
	}
	return names
}
