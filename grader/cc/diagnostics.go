package cc

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"grader/grader/csource"
	"grader/grader/result"
	"grader/grader/text"
)

const mostDiagnostics = 50

var (
	temporaryFile  = regexp.MustCompile(`(?:\./)?cc[0-9A-Za-z]{6}\.([os])\b`)
	sourceMessage  = regexp.MustCompile(`^([^:\s]+):(\d+):(?:\d+:)? (?:fatal )?(error|warning): (.*)`)
	undefinedInLog = regexp.MustCompile("undefined reference to [`']([^']+)'")
)

// tidyOutput makes gcc's messages safe to show, and the same each time.
func tidyOutput(output string) string {
	var tidy strings.Builder
	for line := range strings.Lines(temporaryFile.ReplaceAllString(output, "program.$1")) {
		tidy.WriteString(text.Clip(text.Safe(text.AsUTF8(strings.TrimRight(line, " \n"))), 1, 300) + "\n")
	}
	return tidy.String()
}

// parseDiagnostics places gcc's and the linker's complaints at their lines.
func parseDiagnostics(output string, unit Unit) []result.Message {
	var messages []result.Message
	for line := range strings.Lines(output) {
		var message result.Message
		// With debugging data, the linker's messages look like the compiler's.
		if m := undefinedInLog.FindStringSubmatch(line); m != nil {
			message = undefinedMessage(m[1], unit)
		} else if m := definedTwice.FindStringSubmatch(line); m != nil {
			message = definedTwiceMessage(m[1], unit)
		} else if m := sourceMessage.FindStringSubmatch(line); m != nil {
			message = result.Message{Severity: m[3], Message: result.Text(m[4])}
			if unit.fileIndex(m[1]) >= 0 && !path.IsAbs(m[1]) {
				message.Line, _ = strconv.Atoi(m[2])
				message.File = unit.shown(path.Base(m[1]))
			}
		} else {
			continue
		}
		// Warnings leave room for the errors that may follow them.
		room := mostDiagnostics
		if message.Severity == "error" {
			room *= 2
		}
		if len(messages) < room && !slices.Contains(messages, message) {
			messages = append(messages, message)
		}
	}
	return messages
}

func undefinedMessage(name string, unit Unit) result.Message {
	if name == "main" {
		return result.Message{Severity: "error", Message: "there is no main function"}
	}
	message := result.Message{Severity: "error", Message: result.Text("'" + name + "' is used but never defined")}
	// A variable may have the name too, so a call is the surer sign.
	for _, file := range unit.Files() {
		depth, last := 0, csource.Token{}
		for _, token := range csource.Tokens(file.Content) {
			if token.Kind == csource.Space || token.Kind == csource.Comment {
				continue
			}
			if isCall := token.Text == "("; last.Text == name && depth > 0 && (isCall || message.Line == 0) {
				if message.File, message.Line = unit.shown(file.Name), last.Line; isCall {
					return message
				}
			}
			depth, last = depth+braceDepth(token.Text), token
		}
	}
	return message
}

// definedTwiceMessage points at the last definition, if it is a function's.
func definedTwiceMessage(name string, unit Unit) result.Message {
	message := result.Message{Severity: "error", Message: result.Text("'" + name + "' is defined in more than one file, or in a header that several include")}
	for _, file := range unit.Files() {
		for _, f := range csource.Functions(file.Content) {
			if f.Defined && f.Name == name {
				message.File, message.Line = unit.shown(file.Name), f.Line
			}
		}
	}
	return message
}

func braceDepth(token string) int {
	switch token {
	case "{":
		return 1
	case "}":
		return -1
	}
	return 0
}

func firstError(diagnostics []result.Message) string {
	for _, d := range diagnostics {
		if d.Severity == "error" && d.Line > 0 {
			return fmt.Sprintf("It does not compile: %s: %s.", result.Place(d.File, d.Line), d.Message)
		} else if d.Severity == "error" {
			return fmt.Sprintf("It does not compile: %s.", d.Message)
		}
	}
	return "It does not compile; see gcc's messages."
}
