package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"
)

func (a *app) completionCommand() *cli.Command {
	return &cli.Command{
		Name: "completion", Category: "This machine", Usage: "print the completion script for bash, zsh or fish", ArgsUsage: "SHELL",
		Description: "In ~/.bashrc: source <(grader completion bash)\n" +
			"In ~/.zshrc:  source <(grader completion zsh)\n" +
			"For fish:     grader completion fish > ~/.config/fish/completions/grader.fish",
		Action: a.completion,
	}
}

func (a *app) completion(c *cli.Context) error {
	if err := needArguments(c, 1, 1); err != nil {
		return err
	}
	switch c.Args().First() {
	case "zsh":
		fmt.Fprintln(a.stdout, "autoload -U +X compinit bashcompinit && compinit && bashcompinit")
		fallthrough
	case "bash":
		writeBashCompletion(a.stdout, c.App.VisibleCommands())
		return nil
	case "fish":
		script, err := c.App.ToFishCompletion()
		fmt.Fprint(a.stdout, script)
		return err
	}
	return usage(errors.New("choose bash, zsh or fish"))
}

// writeBashCompletion offers commands and flags, and leaves the rest to file names.
func writeBashCompletion(w io.Writer, commands []*cli.Command) {
	var names []string
	var arms strings.Builder
	for _, command := range commands {
		names = append(names, command.Name)
		flags := []string{"--help"}
		for _, flag := range command.Flags {
			if name := "--" + flag.Names()[0]; name != flags[0] {
				flags = append(flags, name)
			}
		}
		fmt.Fprintf(&arms, "\t\t%s) words='%s' ;;\n", command.Name, strings.Join(flags, " "))
	}
	fmt.Fprintf(w, `_grader() {
	local words= typed=${COMP_WORDS[COMP_CWORD]}
	if [[ $COMP_CWORD == 1 ]]; then
		words='%s --version'
	elif [[ $typed == -* ]]; then
		case ${COMP_WORDS[1]} in
%s		esac
	fi
	COMPREPLY=($(compgen -W "$words" -- "$typed"))
}
complete -o default -F _grader grader
`, strings.Join(names, " "), &arms)
}
