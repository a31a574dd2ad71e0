package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"grader/grader/cc"
	"grader/grader/yamlfile"
	"grader/internal/lms/stamp"
)

// A layer is a mapping of exam settings in one of the two files.
type layer struct {
	file *yamlfile.File
	node *yaml.Node
}

// Parse is Load for a file that has been read.
func Parse(builtIn []byte, path string, data []byte) (*Config, error) {
	base, err := yamlfile.Parse("built-in "+FileName, builtIn)
	if err != nil {
		return nil, err
	}
	user, err := yamlfile.Parse(path, data)
	if err != nil {
		return nil, err
	}
	c := &Config{Path: path}
	var defaults []layer
	own := map[string][]layer{}
	keys := map[string]layer{}
	for _, file := range []*yamlfile.File{base, user} {
		file.Mapping(file.Root, yamlfile.Fields{
			"cache_size": yamlfile.Value(file, &c.CacheSize, parseSize(1<<20, 1<<40)),
			"roster":     yamlfile.Value(file, &c.Roster, pathFrom(file)),
			"times":      yamlfile.Value(file, &c.Times, pathFrom(file)),
			"defaults":   func(node *yaml.Node) { defaults = append(defaults, layer{file, node}) },
			"repairs": func(node *yaml.Node) {
				key := &yaml.Node{Kind: yaml.ScalarNode, Value: "repairs"}
				defaults = append(defaults, layer{file, &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{key, node}}})
			},
			"exams": func(node *yaml.Node) {
				file.Pairs(node, func(key, value *yaml.Node) {
					if own[key.Value] == nil {
						c.Exams = append(c.Exams, &Exam{Name: key.Value})
					}
					own[key.Value], keys[key.Value] = append(own[key.Value], layer{file, value}), layer{file, key}
				})
			},
		})
	}
	for i, exam := range c.Exams {
		own[exam.Name] = withoutStrangePaper(own[exam.Name], base)
		questions, functions := exam.read(slices.Concat(defaults, own[exam.Name]))
		key := keys[exam.Name]
		exam.Untouched = key.file == base
		exam.Origin = key.file.Position(key.node)
		err := CheckExamName(exam.Name)
		if exam.Bonus {
			err = errors.New("only a question, a part or an item of a rubric can be a `bonus`; move it to one")
		}
		switch {
		case questions.node != nil && functions.node != nil:
			err = errors.New("it has both `questions:` and `functions:`; keep one, or make two exams")
		case questions.node != nil:
			exam.readQuestions(questions, false, defaults, own[exam.Name])
		case functions.node != nil:
			exam.readQuestions(functions, true, defaults, own[exam.Name])
			exam.introduceFunctions()
		default:
			err = cmp.Or(err, exam.complete())
		}
		if err := cmp.Or(err, exam.checkAmong(c.Exams[:i])); err != nil {
			key.file.Fail(key.node, fmt.Sprintf("exam %q: %v", exam.Name, err))
		}
	}
	if err := errors.Join(user.Err(), base.Err()); err != nil {
		return nil, err
	}
	c.Exams = withoutDisplacedPapers(c.Exams)
	return c, nil
}

// read takes settings from each layer in turn, and returns the questions and functions unread.
func (e *Exam) read(layers []layer) (questions, functions layer) {
	extensions := map[string]layer{}
	for _, l := range layers {
		fields := e.fields(l.file, extensions)
		fields["questions"] = func(node *yaml.Node) { questions = layer{l.file, node} }
		fields["functions"] = func(node *yaml.Node) { functions = layer{l.file, node} }
		if e.Function != nil {
			maps.Copy(fields, e.Function.fields(l.file))
		}
		l.file.Mapping(l.node, fields)
	}
	e.readExtensions(extensions)
	return questions, functions
}

func (e *Exam) fields(f *yamlfile.File, extensions map[string]layer) yamlfile.Fields {
	return yamlfile.Fields{
		"source":       e.sourceField(f),
		"provided":     programsField(f, &e.Provided),
		"handouts":     programsField(f, &e.Handouts),
		"output_files": yamlfile.Values(f, &e.OutputFiles, parseOutputName),
		"late":         func(node *yaml.Node) { f.Mapping(node, e.Late.fields(f)) },
		"repairs":      func(node *yaml.Node) { f.Mapping(node, e.Repairs.fields(f)) },
		"pass_mark":    yamlfile.Value(f, &e.PassMark, parseOptionalAmount),
		"rubric":       func(node *yaml.Node) { e.Rubric = readRubric(f, node) },
		"input":        yamlfile.Values(f, &e.Input, parseInputName),
		"args":         yamlfile.Values(f, &e.Args, yamlfile.String),
		"input_format": func(node *yaml.Node) { e.InputFormat = readFormat(f, node) },
		"bonus":        yamlfile.Value(f, &e.Bonus, yamlfile.Bool),
		"max_score":    yamlfile.Value(f, &e.MaxScore, parseMaxScore),
		"deductions": func(node *yaml.Node) {
			f.Mapping(node, yamlfile.Fields{
				"whitespace":   yamlfile.Value(f, &e.Deductions.Whitespace, parseAmount),
				"format":       yamlfile.Value(f, &e.Deductions.Format, parseAmount),
				"wrong":        yamlfile.Value(f, &e.Deductions.Wrong, parseAmount),
				"leak":         yamlfile.Value(f, &e.Deductions.Leak, parseAmount),
				"memory_error": yamlfile.Value(f, &e.Deductions.MemoryError, parseAmount),
				"banned":       yamlfile.Value(f, &e.Deductions.Banned, parseOptionalAmount),
				"late":         yamlfile.Value(f, &e.Late.Cost, parseOptionalAmount),
				"crash":        yamlfile.Value(f, &e.Deductions.Crash, parseAmount),
			})
		},
		"constant_output_cap": yamlfile.Value(f, &e.ConstantOutputCap, parseOptionalAmount),
		"weights": func(node *yaml.Node) {
			f.Pairs(node, func(key, value *yaml.Node) {
				var w Weight
				yamlfile.Value(f, &w.Pattern, parseCasePattern)(key)
				yamlfile.Value(f, &w.Weight, parseMarks)(value)
				e.Weights = append(e.Weights, w)
			})
		},
		"hidden":             yamlfile.Values(f, &e.Hidden, parseCasePattern),
		"nonzero_exit_fails": yamlfile.Value(f, &e.NonzeroExitFails, yamlfile.Bool),
		"exit_status":        yamlfile.Value(f, &e.ExitStatus, yamlfile.OneOf(ExactStatus, NonzeroStatus)),
		"binary":             yamlfile.Values(f, &e.Binary, yamlfile.String),
		"leaks": yamlfile.Value(f, &e.UnfreedLeaks, func(s string) (bool, error) {
			kind, err := yamlfile.OneOf("lost", "unfreed")(s)
			return kind == "unfreed", err
		}),
		"flags": func(node *yaml.Node) {
			var groups [][]string
			yamlfile.Values(f, &groups, parseFlags)(node)
			flags := slices.Concat(groups...)
			e.OwnFlags = e.OwnFlags || e.Flags != nil && !slices.Equal(e.Flags, flags)
			e.Flags, e.FlagsOrigin = flags, f.Position(node)
		},
		"limits": func(node *yaml.Node) {
			f.Mapping(node, yamlfile.Fields{
				"cpu":    yamlfile.Value(f, &e.Limits.CPU, parseDuration),
				"wall":   yamlfile.Value(f, &e.Limits.Wall, parseDuration),
				"memory": yamlfile.Value(f, &e.Limits.Memory, parseSize(16<<20, 64<<30)),
				"stack":  yamlfile.Value(f, &e.Limits.Stack, parseSize(256<<10, 4<<30)),
				"output": yamlfile.Value(f, &e.Limits.Output, parseSize(1<<10, 256<<20)),
				"disk":   yamlfile.Value(f, &e.Limits.Disk, parseSize(64<<10, 4<<30)),
				"shorten": yamlfile.Value(f, &e.FullLimitAlways, func(s string) (bool, error) {
					shorten, err := yamlfile.Bool(s)
					return !shorten, err
				}),
				"processes": yamlfile.Value(f, &e.Limits.Processes, parseProcesses),
			})
		},
		"banned":           yamlfile.Values(f, &e.Bans.Rules, yamlfile.OneOf(cc.Rules()...)),
		"banned_functions": yamlfile.Values(f, &e.Bans.Functions, parseFunctionName),
		"banned_headers":   yamlfile.Values(f, &e.Bans.Headers, parseHeaderName),
		"required":         yamlfile.Values(f, &e.Bans.Required, yamlfile.OneOf(cc.Recursion)),
		"within":           yamlfile.Values(f, &e.Bans.Within, parseFunctionName),
		"allowed_functions": func(node *yaml.Node) {
			e.Bans.Allowed = new([]string)
			yamlfile.Values(f, e.Bans.Allowed, parseFunctionName)(node)
		},
		"deadline": yamlfile.Value(f, &e.Deadline, func(s string) (time.Time, error) { return stamp.ParseIn(s, nil) }),
		"extensions": func(node *yaml.Node) {
			f.Pairs(node, func(key, value *yaml.Node) { extensions[key.Value] = layer{f, value} })
		},
		"compare":   yamlfile.Value(f, &e.Compare, yamlfile.OneOf(Tiers, Partial, Exact, Tokens, Numbers, Pattern, Checker)),
		"any_order": yamlfile.Value(f, &e.AnyOrder, yamlfile.Bool),
		"parts":     func(node *yaml.Node) { e.Parts = readParts(f, node) },
		"round_to":  yamlfile.Value(f, &e.RoundTo, parseMarks),
		"tolerance": yamlfile.Value(f, &e.Tolerance, parseTolerance),
		"pattern":   yamlfile.Value(f, &e.Pattern, parsePattern),
		"model":     e.modelField(f),
		"checker":   programField(f, &e.Checker),
		"generator": programField(f, &e.Generator),
		"validator": programField(f, &e.Validator),
		"wrong_solutions": func(node *yaml.Node) {
			e.WrongSolutions = nil
			f.List(node, func(item *yaml.Node) { e.WrongSolutions = append(e.WrongSolutions, readWrongSolution(f, item)) })
		},
	}
}

// pathFrom returns a parser for paths, which start from the file's folder.
func pathFrom(f *yamlfile.File) func(string) (string, error) {
	return func(path string) (string, error) {
		if filepath.IsAbs(path) {
			return path, nil
		}
		return filepath.Join(filepath.Dir(f.Path), path), nil
	}
}

func readWrongSolution(f *yamlfile.File, node *yaml.Node) WrongSolution {
	var wrong WrongSolution
	f.Mapping(node, yamlfile.Fields{
		"source": programField(f, &wrong.Program),
		"advice": yamlfile.Value(f, &wrong.Advice, yamlfile.String),
	})
	if wrong.Program == nil || wrong.Advice == "" {
		f.Fail(node, "a wrong solution needs `source:`, its C file, and `advice:`, what to tell a student who made its mistake")
	} else {
		wrong.Name = strings.TrimSuffix(filepath.Base(wrong.Program.Path), ".c")
	}
	return wrong
}

// readExtensions waits until the deadline is known, whose zone they share.
func (e *Exam) readExtensions(extensions map[string]layer) {
	e.Extensions = map[string]time.Time{}
	for _, student := range slices.Sorted(maps.Keys(extensions)) {
		l := extensions[student]
		var until time.Time
		yamlfile.Value(l.file, &until, func(s string) (time.Time, error) {
			if e.Deadline.IsZero() {
				return until, errors.New("an extension needs a deadline; set `deadline:` for this exam")
			}
			until, err := stamp.ParseIn(s, e.Deadline.Location())
			if err == nil && until.Before(e.Deadline) {
				err = errors.New("this extension ends before the deadline; check its date")
			}
			return until, err
		})(l.node)
		e.Extensions[student] = until
	}
}

var examName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$`)

// CheckExamName refuses a name that could not be a folder's everywhere.
func CheckExamName(name string) error {
	if !examName.MatchString(name) {
		return fmt.Errorf("%q cannot name an exam; use letters, digits, - and _", name)
	}
	return nil
}

// complete fills in what follows from other settings, and checks that they agree.
func (e *Exam) complete() error {
	if e.Source == "" {
		return fmt.Errorf("say what students' file is called, as in `source: %s.c`", path.Base(e.Name))
	}
	if e.Late.Per > 0 && e.Late.Cost == nil {
		return errors.New("`late:` has `per:` but no `cost:`; add one such as `cost: 10%`")
	}
	if len(e.Input) == 0 {
		e.Input = []string{Stdin}
	}
	if len(slices.Compact(slices.Sorted(slices.Values(e.Input)))) < len(e.Input) {
		return errors.New("`input:` names a part twice; keep one")
	}
	if e.InputFormat != nil && len(e.Input) > 1 && !slices.Equal(e.InputFormat.Files(), e.Input) {
		return fmt.Errorf("`input_format` must describe %s, in that order; start each with a line such as `==> %s <==`", strings.Join(e.Input, " and "), e.Input[0])
	}
	// A wall limit below the CPU limit would quietly replace it.
	if e.Limits.Wall < e.Limits.CPU {
		e.Limits.Wall = e.Limits.CPU * 3 / 2
	}
	return cmp.Or(e.checkFiles(), e.checkBinary(), e.completeComparison())
}
