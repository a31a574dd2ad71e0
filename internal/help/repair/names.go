package repair

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"grader/internal/c/syntax"
)

// This file has the edits for a name that gcc does not know, or knows twice.

// guessedSize is for an array whose size the program does not give.
const guessedSize = "1000"

var (
	suggestion     = regexp.MustCompile(`did you mean '(\w+)'`)
	usualFunctions = strings.Fields("printf scanf puts putchar getchar fgets fopen fclose fscanf fprintf strlen strcmp strcpy strcat malloc free exit sqrt pow abs toupper tolower")
)

// suggestionFor returns gcc's guess at what a name should be, if a message has one.
func suggestionFor(name, message string) (string, bool) {
	match := suggestion.FindStringSubmatch(message)
	if match == nil || !strings.Contains(message, "'"+name+"'") {
		return "", false
	}
	return match[1], true
}

// guesses returns what the quoted name may be a slip for: gcc's guesses, from any of
// its messages, and then the nearest of some names.
func (ed *errorEditor) guesses(names []string) (all []string) {
	for _, m := range ed.build.Diagnostics {
		if guess, ok := suggestionFor(ed.quoted, string(m.Message)); ok {
			all = append(all, guess)
		}
	}
	return append(all, nearestNames(ed.quoted, names)...)
}

// addRenames offers each of the others for every use of the quoted name, from the
// error's line on. Each is a little rarer than the one before.
func (ed *errorEditor) addRenames(rarity int, others ...string) {
	for rank, other := range others {
		var changes []syntax.Change
		for i, t := range ed.Tokens {
			isTag := i > 0 && ed.Tokens[i-1].Text == "struct"
			if t.Text == ed.quoted && t.Line >= ed.line && !isTag {
				changes = append(changes, replace(t.Span, other))
			}
		}
		ed.add(rarity+rank, changes...)
	}
}

// misspeltType offers `int` for `itn`, and `struct node` for `node`.
func (ed *errorEditor) misspeltType() {
	ed.addRenames(common, nearestNames(ed.quoted, keywords)...)
	ed.addRenames(common, "struct "+ed.quoted)
}

// misspeltFunction offers `printf` for `prinf`, and the quoted name for a function that is never called.
func (ed *errorEditor) misspeltFunction() {
	names := slices.Clone(usualFunctions)
	for _, f := range ed.Functions {
		if !isMain(f) {
			names = append(names, f.Name.Text)
		}
	}
	ed.addRenames(common, ed.guesses(names)...)
	for _, f := range ed.Functions {
		isNeverCalled := strings.Count(ed.Source, f.Name.Text) == 1
		if isNeverCalled && !isMain(f) {
			ed.add(usual, replace(f.Name.Span, ed.quoted))
		}
	}
}

// misnamedMain offers `main` for `mian`, and less readily for the name of any other function.
func (ed *errorEditor) misnamedMain() {
	for _, f := range ed.Functions {
		rarity := usual
		if len(nearestNames(f.Name.Text, []string{"main"})) > 0 {
			rarity = common
		}
		ed.add(rarity, replace(f.Name.Span, "main"))
	}
}

// prototype offers `int f(int n);` above a call of f, or `my_f` for a name that is the library's too.
func (ed *errorEditor) prototype() {
	for _, f := range ed.Functions {
		if f.Name.Text != ed.quoted {
			continue
		}
		ed.declareBeforeUse(f)
		// The new name is for the whole file. Later edits for this error have no line either.
		ed.line = 0
		ed.addRenames(usual, "my_"+ed.quoted)
	}
}

// declareBeforeUse adds a function's prototype, or makes the one that it has agree with it.
func (ed *errorEditor) declareBeforeUse(f *syntax.Function) {
	firstUse := ed.Tokens[slices.IndexFunc(ed.Tokens, func(t syntax.Token) bool { return t.Text == f.Name.Text })]
	prototype := ed.Text(f.Header) + ";"
	for _, caller := range ed.Functions {
		if caller.Body.Holds(firstUse.Span) {
			ed.add(classic, insert(ed.LineAround(caller.Header.Start).Start, prototype+"\n"))
			return
		}
	}
	if firstUse != f.Name {
		old := ed.LineAround(firstUse.Start)
		ed.add(classic, replace(old, prototype))
		ed.add(common, replace(f.Header, strings.TrimRight(ed.Text(old), "; \t")))
	}
}

// A usage is how the program uses an undeclared name.
type usage struct {
	count int
	// function is the first that uses it, or nil.
	function *syntax.Function
	// base is the type that it seems to have.
	base    string
	isArray bool
}

func (ed *errorEditor) readUsage() usage {
	u := usage{base: "int"}
	for _, f := range ed.Functions {
		eachExprIn(f.Body, func(e *syntax.Expr) {
			if e.Kind != syntax.Name || e.Op.Text != ed.quoted || e.Variable != nil {
				return
			}
			u.count++
			u.function = cmp.Or(u.function, f)
			switch p := e.Parent; {
			case p == nil:
			case p.Kind == syntax.Index && p.Kids[0] == e:
				u.isArray = true
			case p.Kind == syntax.Assign && p.Kids[1].Type.IsFloat():
				u.base = p.Kids[1].Type.Base
			}
		})
		if u.function == nil && ed.onLine(f.Body.Span) {
			u.function = f
		}
	}
	return u
}

// undeclared offers to respell, define or declare the quoted name.
func (ed *errorEditor) undeclared() {
	u := ed.readUsage()
	ed.misspeltVariable(u)
	ed.missingDefine()
	if u.function != nil {
		ed.missingDeclaration(u)
		ed.anyVariable(u.function)
	}
}

// misspeltVariable offers `count` for `cuont`.
func (ed *errorEditor) misspeltVariable(u usage) {
	var names []string
	for _, v := range ed.Variables {
		names = append(names, v.Name)
	}
	for _, define := range ed.Defines {
		names = append(names, define.Name)
	}
	// A name that is used once is more likely a slip than a variable.
	rarity := common
	if u.count > 1 {
		rarity = usual
	}
	ed.addRenames(rarity, ed.guesses(names)...)
}

// missingDefine offers `#define MAX 1000` for a name in capitals.
func (ed *errorEditor) missingDefine() {
	// It comes after the nearest spellings, and before a declaration.
	const undefined = common + 2
	if ed.quoted != strings.ToUpper(ed.quoted) || len(ed.quoted) <= 1 {
		return
	}
	// The name is a size, or one such as TRUE or FALSE.
	for rank, value := range []string{guessedSize, "1", "0"} {
		ed.add(undefined+rank, ed.atTop("#define "+ed.quoted+" "+value))
	}
}

// missingDeclaration offers `int i;` at the top of the function, and then other types.
func (ed *errorEditor) missingDeclaration(u usage) {
	// Any type compiles, so the later ones are spaced out to let other edits in between.
	const undeclared, rarerPerType = common + 3, 6
	declarator := ed.quoted
	if u.isArray {
		declarator += "[" + guessedSize + "]"
	}
	for rank, base := range slices.Compact([]string{u.base, "int", "float", "char", "double"}) {
		ed.add(undeclared+rarerPerType*rank, ed.into(gap{u.function.Body, 0}, base+" "+declarator+";"))
	}
}

// anyVariable offers each variable that a function has so far, such as `sum` for `total`.
func (ed *errorEditor) anyVariable(f *syntax.Function) {
	for _, v := range slices.Backward(ed.Variables) {
		isEarlierLocal := f.Body.Holds(v.Span) && v.Line <= ed.line
		if isEarlierLocal || slices.Contains(f.Parameters, v) {
			ed.addRenames(unusual, v.Name)
		}
	}
}

// needlessDeclaration offers `i = 0;` for a second `int i = 0;`, and to delete or rename it.
func (ed *errorEditor) needlessDeclaration() {
	ed.Walk(func(s *syntax.Stmt) {
		i := slices.IndexFunc(s.Declares, func(v *syntax.Variable) bool { return v.Name == ed.quoted && v.Line == ed.line })
		if i < 0 || !isDeclaration(s) {
			return
		}
		switch v := s.Declares[i]; {
		case len(s.Declares) > 1 && v.Init == nil:
			ed.add(classic, remove(spanWithComma(s.Declares, i)))
		case len(s.Declares) == 1 && v.Init != nil:
			ed.add(classic, replace(spanOf(s.Start, v.End), v.Name))
		}
		ed.add(common, remove(s.Span))
		ed.addRenames(usual, ed.quoted+"2")
	})
}
