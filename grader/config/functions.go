package config

import (
	"errors"
	"fmt"
	"path"
	"slices"

	"gopkg.in/yaml.v3"

	"grader/grader/yamlfile"
)

// A Function makes a question of one function in the exam's source.
type Function struct {
	Name string
	// Call has fields that are named after the parameters. It may be empty.
	Call string
	// Calls are the examiner's own, which are the sample cases too.
	Calls []OwnCall
	// Room says how many items an argument has space for, and Lengths how many of an
	// array are judged after the call.
	Room, Lengths map[string]string
	// Sorted names the arrays and lists that generated calls have in rising order.
	Sorted []string
	// All names each of the exam's functions, this one too.
	All []string `json:"-"`
}

// An OwnCall is a call as it is written in C.
type OwnCall struct {
	Text string
	// Origin is the file and line that have it.
	Origin string `json:"-"`
}

// HasFunctions reports whether the exam's questions are functions in its one source.
func (e *Exam) HasFunctions() bool { return e.Questions != nil && e.Questions[0].Function != nil }

func (fn *Function) fields(f *yamlfile.File) yamlfile.Fields {
	amounts := func(target *map[string]string) func(*yaml.Node) {
		return func(node *yaml.Node) {
			*target = map[string]string{}
			f.Pairs(node, func(key, value *yaml.Node) {
				var amount string
				yamlfile.Value(f, &amount, yamlfile.String)(value)
				(*target)[key.Value] = amount
			})
		}
	}
	return yamlfile.Fields{
		"call": func(node *yaml.Node) {
			if node.Kind == yaml.MappingNode {
				f.Fail(node, `put quotes round the fields, as in call: "{n: 0..50}"`)
				return
			}
			yamlfile.Value(f, &fn.Call, yamlfile.String)(node)
		},
		"calls": func(node *yaml.Node) {
			f.List(node, func(item *yaml.Node) {
				own := OwnCall{Origin: f.Position(item)}
				yamlfile.Value(f, &own.Text, yamlfile.String)(item)
				fn.Calls = append(fn.Calls, own)
			})
		},
		"sorted":  yamlfile.Values(f, &fn.Sorted, yamlfile.String),
		"room":    amounts(&fn.Room),
		"lengths": amounts(&fn.Lengths),
	}
}

// completeFunction comes before complete. Own are the function's own settings.
func (e *Exam) completeFunction(own layer) error {
	name := path.Base(e.Name)
	_, err := parseFunctionName(name)
	if err != nil {
		return err
	}
	for _, key := range []string{"source", "deadline", "extensions", "late"} {
		if own.has(key) {
			return fmt.Errorf("all the functions are handed in as one file, so `%s:` belongs to the exam; move it there", key)
		}
	}
	hasOwnInput := e.InputFormat != nil || e.Args != nil || len(e.Input) > 0 && !slices.Equal(e.Input, []string{Stdin})
	switch {
	case name == "main":
		return errors.New("main is no question of its own; leave it out")
	case e.Model == nil:
		return errors.New("its signature is read from the model; give the exam a `model:`")
	case e.IsProject():
		return errors.New("`functions:` need the file that they are in; name it, as in `source: lists.c`")
	case hasOwnInput:
		return errors.New("its input is its arguments; remove `input:`, `args:` and `input_format:`, and describe them with `call:`")
	case e.OutputFiles != nil || e.Binary != nil || e.ExitStatus != "":
		return errors.New("`output_files:`, `binary:` and `exit_status:` are for whole programs; remove them, or write a main under `provided:`")
	case e.Pattern != nil:
		return errors.New("its results are compared value by value; remove `pattern:`")
	}
	e.Function.Name, e.Bans.Within = name, []string{name}
	if e.Compare == "" && e.Checker == nil {
		e.Compare = Partial
	}
	return nil
}

// introduceFunctions tells each function of the others.
func (e *Exam) introduceFunctions() {
	var names []string
	for _, q := range e.Questions {
		names = append(names, q.Function.Name)
	}
	for _, q := range e.Questions {
		q.Function.All = names
	}
}
