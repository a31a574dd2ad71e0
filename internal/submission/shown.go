package submission

import (
	"fmt"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"grader/grader/config"
	"grader/grader/diff"
	"grader/grader/result"
	"grader/grader/suite"
	"grader/grader/text"
	"grader/internal/call"
	"grader/internal/judge"
	"grader/internal/judge/stream"
	"grader/internal/program"
)

// These show a case as a student can read and repeat it.

// commandOf is empty unless the cases have arguments.
func commandOf(settings *config.Exam, input string) result.Text {
	if !slices.ContainsFunc(settings.Input, config.IsArguments) {
		return ""
	}
	name := strings.TrimSuffix(settings.FileName(), ".c")
	command := append([]string{"./" + name}, settings.Args...)
	contents, _ := suite.Unbundle(settings.Input, input)
	for i, content := range contents {
		command = append(command, program.Arguments(settings.Input[i], content)...)
	}
	return result.Text(text.Safe(text.Clip(shellescape.QuoteCommand(command), 1, 2000)))
}

// isShownAsItIs reports whether inputOf and commandOf would only clip an input.
func isShownAsItIs(settings *config.Exam) bool {
	return !slices.ContainsFunc(settings.Input, config.IsArguments) && len(settings.BinaryInputs()) == 0
}

func inputOf(settings *config.Exam, input string) result.Text {
	if !isShownAsItIs(settings) {
		var parts, shown []string
		contents, _ := suite.Unbundle(settings.Input, input)
		for i, content := range contents {
			if slices.Contains(settings.Binary, settings.Input[i]) {
				content = hexStart(content)
			}
			if settings.Input[i] != config.Argv {
				parts, shown = append(parts, settings.Input[i]), append(shown, content)
			}
		}
		if parts == nil {
			return ""
		}
		input = suite.Bundle(parts, shown)
	}
	return result.Text(text.Safe(text.Clip(input, 40, 2000)))
}

const (
	// bytesPerRow lets two dumps stand side by side on a page.
	bytesPerRow = 8
	inputRows   = 16
	// rowsAround are shown before and after the row with the first wrong byte.
	rowsAround = 2
)

func hexStart(data string) string {
	if len(data) <= inputRows*bytesPerRow {
		return hexRows(data, 0, inputRows)
	}
	return hexRows(data, 0, inputRows) + fmt.Sprintf("… %s in all\n", text.Count(len(data), "byte"))
}

// hexRows writes some rows of data, each after its offset.
func hexRows(data string, first, count int) string {
	var rows strings.Builder
	for at := first * bytesPerRow; at < min(len(data), (first+count)*bytesPerRow); at += bytesPerRow {
		fmt.Fprintf(&rows, "%06x: % x\n", at, data[at:min(at+bytesPerRow, len(data))])
	}
	return rows.String()
}

// diffOf shows the part of a run's output that its verdict is about.
func diffOf(settings *config.Exam, r program.Run, size diff.Size) result.Text {
	a := r.Answer()
	if settings.Function != nil { // the reason tells of its results
		a.Expected, a.Output = call.ReadOutcome(a.Expected).Printed, call.ReadOutcome(a.Output).Printed
	}
	if settings.ExitStatus != "" {
		var status int
		a.Expected, status = stream.CutStatus(a.Expected)
		a.Output, _ = stream.CutStatus(a.Output)
		if status != 0 && settings.Compare != config.Exact {
			return ""
		}
	}
	if len(settings.BinaryOutputs()) == 0 {
		return result.Text(diff.Unified(a.Expected, a.Output, size))
	}
	d, isWrong := judge.FirstWrongByte(settings, a)
	if !isWrong {
		return result.Text(diff.Unified(judge.WithoutBinary(settings, a.Expected), judge.WithoutBinary(settings, a.Output), size))
	}
	first, count := max(d.Offset/bytesPerRow-rowsAround, 0), 2*rowsAround+1
	return result.Text(diff.Unified(hexRows(d.Expected, first, count), hexRows(d.Output, first, count), size))
}

// drawingOf is empty unless a call goes wrong that has a list, a tree or a grid.
func drawingOf(settings program.Terms, r program.Run) result.Text {
	if settings.Call == nil || r.IsRight() {
		return ""
	}
	return result.Text(text.Safe(settings.Call.Draw(r.Input, call.ReadOutcome(r.Expected), call.ReadOutcome(r.Outcome.Stdout))))
}
