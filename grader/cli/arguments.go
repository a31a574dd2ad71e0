package cli

import (
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"
)

// flagsFirst rewrites a command line as program, command, flags, "--" and the
// arguments, because urfave/cli ignores a flag that follows an argument.
func flagsFirst(args []string, commands []*cli.Command, warn func(...string)) ([]string, error) {
	takesValue := map[string]bool{}
	for _, command := range commands {
		for _, flag := range command.Flags {
			_, isSwitch := flag.(*cli.BoolFlag)
			takesValue[flag.Names()[0]] = !isSwitch
		}
	}
	var flags, words []string
	help, given := false, map[string]int{}
	for i := 1; i < len(args); i++ {
		arg, name := args[i], strings.TrimLeft(args[i], "-")
		if name != arg {
			given[strings.Split(name, "=")[0]]++
		}
		switch {
		case arg == "--":
			words, i = append(words, args[i+1:]...), len(args)
		case name == arg || arg == "-":
			words = append(words, arg)
		case name == "h" || name == "help":
			help = true
		case !takesValue[name]:
			flags = append(flags, arg)
		case i+1 == len(args):
			return nil, fmt.Errorf("%s needs a value", arg)
		default:
			flags, i = append(flags, arg, args[i+1]), i+1
		}
	}
	if len(words) == 0 || !slices.ContainsFunc(commands, func(c *cli.Command) bool { return c.Name == words[0] }) {
		return args, nil
	}
	for _, flag := range commands[slices.IndexFunc(commands, func(c *cli.Command) bool { return c.Name == words[0] })].Flags {
		if single, ok := flag.(*cli.StringFlag); ok && given[single.Name] > 1 {
			warn(fmt.Sprintf("--%s is given more than once, and only the last counts", single.Name))
		}
	}
	if help {
		return []string{args[0], words[0], "--help"}, nil
	}
	return slices.Concat(args[:1], words[:1], flags, []string{"--"}, words[1:]), nil
}

// needArguments checks the number of arguments against the command's usage.
func needArguments(c *cli.Context, least, most int) error {
	problem := "is missing an argument"
	if c.NArg() > most {
		problem = fmt.Sprintf("does not expect %q", c.Args().Get(most))
	} else if c.NArg() >= least {
		return nil
	}
	return usage(fmt.Errorf("%s %s; write `%s`", c.Command.Name, problem, strings.TrimSpace("grader "+c.Command.Name+" "+c.Command.ArgsUsage)))
}

// wholeNumber reads a flag in decimal; urfave/cli would take 010 for 8.
func wholeNumber(c *cli.Context, flag string, least, most uint64) (uint64, error) {
	n, err := strconv.ParseUint(c.String(flag), 10, 64)
	if err != nil || n < least || n > most {
		return 0, usage(fmt.Errorf("--%s takes a whole number from %d to %d, not %q", flag, least, most, c.String(flag)))
	}
	return n, nil
}

// givenFlag returns nil for a flag that was left out.
func givenFlag(c *cli.Context, name string) *string {
	if !c.IsSet(name) {
		return nil
	}
	return new(c.String(name))
}

// The flags that several commands share.

func switchFlag(name, usage string) cli.Flag {
	return &cli.BoolFlag{Name: name, Usage: usage, DisableDefaultText: true}
}

func configFlag() cli.Flag {
	return &cli.StringFlag{Name: "config", Usage: "read the settings from `FILE`", DefaultText: "./grader.yaml, else built-in", TakesFile: true}
}

func casesFlag() cli.Flag {
	return &cli.StringFlag{Name: "cases", Usage: "`DIR` has a folder of cases for each exam", DefaultText: "./cases, else built-in", TakesFile: true}
}

func outFlag() cli.Flag {
	return &cli.StringFlag{Name: "out", Usage: "`DIR` holds the reports", Value: "reports", TakesFile: true}
}

func questionFlag() cli.Flag {
	return &cli.StringFlag{Name: "question", Usage: "only the question `NAME`, in an exam that has them"}
}

// examOrQuestion joins the two flags as Workspace.Chosen takes them.
func examOrQuestion(c *cli.Context) string {
	return strings.TrimSuffix(c.String("exam")+"/"+c.String("question"), "/")
}

func examFlag(usage string) cli.Flag { return &cli.StringFlag{Name: "exam", Usage: usage} }

func sandboxFlag() cli.Flag {
	return &cli.StringFlag{Name: "sandbox", Usage: "confine programs with `KIND`: auto, namespaces, landlock or none", Value: "auto"}
}

func jobsFlag() cli.Flag {
	return &cli.StringFlag{Name: "jobs", Usage: "run `N` programs at once", Value: strconv.Itoa(runtime.GOMAXPROCS(0)), DefaultText: "one for each processor"}
}
