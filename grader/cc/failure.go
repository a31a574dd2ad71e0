package cc

import (
	"fmt"
	"slices"
	"strings"

	"grader/grader/sandbox"
)

// broke reports whether a run of gcc failed for the machine's reasons.
func broke(outcome sandbox.Outcome) bool {
	if !outcome.Repeatable() {
		return true
	}
	return outcome.Ending == sandbox.Finished && !outcome.Succeeded() && gccSays(outcome,
		"Killed signal terminated program", "terminated with signal 9", ": cannot execute '", "No space left on device",
		"Bus error signal terminated program", "terminated with signal 7",
		": Disk quota exceeded", ": Resource temporarily unavailable", ": Too many open files\n", ": Input/output error")
}

// Repeatable reports whether a run of gcc would go the same way after the
// machine has been mended or a header or library installed.
func Repeatable(outcome sandbox.Outcome) bool {
	return !broke(outcome) && !lacksLibrary(outcome) && !gccSays(outcome, ": No such file or directory")
}

func lacksLibrary(outcome sandbox.Outcome) bool {
	return gccSays(outcome, "cannot find", "cannot open", "cannot read spec file")
}

// gccSays reports whether any of the phrases is in gcc's own words, as opposed
// to what it quotes of the source.
func gccSays(outcome sandbox.Outcome, phrases ...string) bool {
	for line := range strings.Lines(outcome.Stderr) {
		quotes := strings.HasPrefix(line, " ") || strings.Contains(line, "#")
		if !quotes && slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(line, phrase) }) {
			return true
		}
	}
	return false
}

// exhaustion says which of gcc's limits the source ran into, if any. gcc calls
// these internal errors.
func exhaustion(outcome sandbox.Outcome) string {
	switch {
	case outcome.Ending == sandbox.OutOfCPU:
		return fmt.Sprintf("Compiling it takes more than %d seconds.", compileSeconds)
	case outcome.Ending == sandbox.TooMuchOutput:
		return "Compiling it prints messages without end."
	case outcome.Ending == sandbox.TooMuchDisk, gccSays(outcome, "File size limit exceeded"):
		return fmt.Sprintf("The compiled program would be over %d MB; look for a huge array with initial values.", programMegabytes)
	case gccSays(outcome, "out of memory allocating", "memory exhausted"):
		return fmt.Sprintf("Compiling it takes more than %d MB of memory; look for a huge array or #include.", compileMegabytes)
	case gccSays(outcome, "relocation truncated to fit", "relocation overflow"):
		return "Its global variables take over 2 GB; look for a huge array."
	}
	return ""
}
