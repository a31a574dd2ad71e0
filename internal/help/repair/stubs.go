package repair

import (
	"fmt"
	"slices"
	"strings"

	"grader/grader/csource"
)

// stub offers a function that does nothing, for one that the examiner's code calls and
// the student left out. The rest of the answer can then earn its marks.
func (ed *errorEditor) stub() {
	for _, file := range ed.build.Unit.Given {
		functions := csource.Functions(file.Content)
		at := slices.IndexFunc(functions, func(f csource.Function) bool { return f.Name == ed.quoted && !f.Defined })
		if at < 0 {
			continue
		}
		text := stubOf(functions[at])
		if !strings.HasSuffix(ed.Source, "\n") {
			text = "\n" + text
		}
		ed.add(usual+1, insert(len(ed.Source), text))
		return
	}
}

func stubOf(f csource.Function) string {
	returned, list, _ := strings.Cut(strings.TrimPrefix(f.Header, "extern "), f.Name)
	list = strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(list), "("), ")")
	parameters := strings.Split(list, ",")
	for i, parameter := range parameters {
		if lacksName(parameter) && !strings.Contains(list, "(") {
			typeName, sizes, isArray := strings.Cut(parameter, "[")
			parameters[i] = fmt.Sprintf("%s p%d", strings.TrimRight(typeName, " "), i+1)
			if isArray {
				parameters[i] += "[" + sizes
			}
		}
	}
	body := "return 0;"
	switch typeName := strings.TrimSpace(returned); {
	case typeName == "void":
		body = ""
	case !strings.Contains(typeName, "*") && !csource.IsKeyword(typeName[strings.LastIndex(typeName, " ")+1:]):
		body = fmt.Sprintf("%s nothing = {0}; return nothing;", typeName)
	}
	return fmt.Sprintf("%s%s(%s) { %s }\n", returned, f.Name, strings.Join(parameters, ","), body)
}

// lacksName reports whether a parameter is a type alone, such as `int`, `Node *` or `struct node`.
func lacksName(parameter string) bool {
	typeName, _, _ := strings.Cut(parameter, "[")
	words := slices.DeleteFunc(strings.Fields(strings.ReplaceAll(typeName, "*", " * ")), func(word string) bool {
		return word == "const" || word == "struct" || word == "enum" || word == "union"
	})
	if len(words) == 0 || len(words) == 1 && (words[0] == "void" || words[0] == "...") {
		return false
	}
	final := words[len(words)-1]
	return len(words) == 1 || final == "*" || csource.IsKeyword(final)
}
