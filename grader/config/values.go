package config

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"

	"grader/grader/result"
)

func parseMarks(s string) (result.Points, error) {
	points, err := result.ParsePoints(s)
	if err == nil && points < 0 {
		err = fmt.Errorf("%s is below zero; leave out the minus sign", s)
	}
	return points, err
}

func parseMaxScore(s string) (result.Points, error) {
	points, err := result.ParsePoints(s)
	if err == nil && points <= 0 {
		err = errors.New("max_score must be above zero")
	}
	return points, err
}

func parseAmount(s string) (Amount, error) {
	number, percent := strings.CutSuffix(s, "%")
	points, err := parseMarks(number)
	if err == nil && percent && points > 100*result.Whole {
		err = fmt.Errorf("%s is more than the whole mark; give 100%% or less", s)
	}
	return Amount{points, percent}, err
}

func parseDuration(s string) (time.Duration, error) {
	d, err := time.ParseDuration(strings.ToLower(strings.ReplaceAll(s, " ", "")))
	if err != nil || d < 20*time.Millisecond || d > 10*time.Minute {
		return 0, fmt.Errorf("%q is not a time from 20ms to 10m; write it with its unit, like 2s or 500ms", s)
	}
	return d, nil
}

var size = regexp.MustCompile(`(?i)^(\d+(?:\.\d+)?) ?([KMG])i?B?$`)

func parseSize(least, most int64) func(string) (int64, error) {
	return func(s string) (int64, error) {
		if m := size.FindStringSubmatch(s); m != nil {
			number, _ := strconv.ParseFloat(m[1], 64)
			bytes := number * float64(int64(1)<<(10*strings.Index(" KMG", strings.ToUpper(m[2]))))
			if float64(least) <= bytes && bytes <= float64(most) {
				return int64(bytes), nil
			}
		}
		return 0, fmt.Errorf("%q is not a size from %s to %s; write it with its unit, like 64MB", s, sizeText(least), sizeText(most))
	}
}

func sizeText(bytes int64) string {
	switch {
	case bytes >= 1<<30:
		return fmt.Sprintf("%dGB", bytes>>30)
	case bytes >= 1<<20:
		return fmt.Sprintf("%dMB", bytes>>20)
	}
	return fmt.Sprintf("%dKB", bytes>>10)
}

func parseProcesses(s string) (int, error) {
	n, err := strconv.Atoi(s)
	if err != nil || n < 1 || n > 1000 {
		return 0, fmt.Errorf("%q is not a whole number from 1 to 1000", s)
	}
	return n, nil
}

func parseTolerance(s string) (Tolerance, error) {
	number, relative := strings.CutSuffix(s, "%")
	size, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if relative {
		size /= 100
	}
	if err != nil || !(0 < size && size < 1) {
		return Tolerance{}, fmt.Errorf("%q is not a tolerance above 0 and below 1; write it like 0.001, or 0.1%% for a relative one", s)
	}
	return Tolerance{size, relative}, nil
}

// parsePattern has ^ and $ stand for the ends of a line, as they do in grep.
func parsePattern(s string) (*regexp.Regexp, error) {
	if _, err := regexp.Compile(s); err != nil {
		return nil, err
	}
	return regexp.Compile("(?m)" + s)
}

func parseFlags(s string) ([]string, error) {
	flags := strings.Fields(s)
	for _, flag := range flags {
		if !strings.HasPrefix(flag, "-") {
			return nil, fmt.Errorf("%q is not a flag; start it with -, and join a value to its flag, as in -DSIZE=8", flag)
		}
	}
	return flags, nil
}

func parseCasePattern(s string) (string, error) {
	if _, err := path.Match(s, ""); err != nil {
		return "", fmt.Errorf(`%q is not a case's name or a pattern like "long-*"`, s)
	}
	return s, nil
}

var (
	functionName = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	headerName   = regexp.MustCompile(`^[\w/-]+\.h$`)
)

// isPlainFileName also refuses what gcc would take for a flag.
func isPlainFileName(s string) bool {
	return s != "" && len(s) <= 100 && s[0] != '.' && s[0] != '-' && !strings.ContainsFunc(s, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_.+-", r)
	})
}

func parseSourceName(s string) (string, error) {
	if s == AnySource {
		return s, nil
	}
	if !isPlainFileName(s) || !strings.HasSuffix(s, ".c") && !strings.HasSuffix(s, ".h") {
		return "", fmt.Errorf("%q is not a plain name for a C file; write it like sum.c, with no folder or spaces, or \"*.c\" for any files", s)
	}
	return s, nil
}

func parseInputName(s string) (string, error) {
	if strings.EqualFold(s, Stdin) {
		return Stdin, nil
	}
	if !isPlainFileName(s) {
		return "", fmt.Errorf("%q is not stdin or a plain file name; write it like data.txt, with no folder or spaces", s)
	}
	return s, nil
}

func parseFunctionName(s string) (string, error) {
	if s = strings.TrimSuffix(s, "()"); !functionName.MatchString(s) {
		return "", fmt.Errorf("%q is not a function's name; list them like [qsort, strlen]", s)
	}
	return s, nil
}

func parseHeaderName(s string) (string, error) {
	if s = strings.Trim(s, "<>"); !headerName.MatchString(s) {
		return "", fmt.Errorf("%q is not a header's name; list them like [string.h, math.h]", s)
	}
	return s, nil
}
