package stream

import (
	"strconv"
	"strings"
)

const beforeStatus, afterStatus = arrow + "exit status ", " <==\n"

// WithStatus ends an output with the line `==> exit status 2 <==`, unless the status is 0.
// An output that ends so by itself gets a backslash, since printing it is not failing.
func WithStatus(output string, status int) string {
	if status != 0 {
		return output + beforeStatus + strconv.Itoa(status) + afterStatus
	}
	if printed, pretended := CutStatus(output); pretended != 0 {
		return printed + escapedArrow + output[len(printed)+len(arrow):]
	}
	return output
}

// CutStatus undoes WithStatus.
func CutStatus(text string) (output string, status int) {
	rest, isClosed := strings.CutSuffix(text, afterStatus)
	beforeDigits := strings.TrimRight(rest, "0123456789")
	output, isOpened := strings.CutSuffix(beforeDigits, beforeStatus)
	status, err := strconv.Atoi(rest[len(beforeDigits):])
	if !isClosed || !isOpened || err != nil || status == 0 {
		return text, 0
	}
	return output, status
}
