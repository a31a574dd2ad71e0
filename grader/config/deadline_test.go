package config

import (
	"strings"
	"testing"
	"time"
)

func TestTimesAreReadInTheZone(t *testing.T) {
	const times = "deadline: 2024-03-08 20:00, extensions: {a: 2024-03-12 20:00, b: 2024-03-13T00:00:00Z}"
	for _, file := range []string{
		"exams:\n  scrabble: {" + times + ", zone: America/New_York}",
		"defaults: {" + times + "}\nexams:\n  scrabble: {zone: America/New_York}\n  checkers: {zone: UTC}",
		"exams:\n  scrabble: {" + times + "}\nzone: America/New_York",
	} {
		e := parse(t, file).Exams[0]
		got := e.Deadline.Format(time.RFC3339) + " " + e.Extensions["a"].Format(time.RFC3339) + " " + e.Extensions["b"].Format(time.RFC3339)
		if got != "2024-03-08T20:00:00-05:00 2024-03-12T20:00:00-04:00 2024-03-12T20:00:00-04:00" {
			t.Errorf("%s\ngives %s", file, got)
		}
	}
}

func TestMistakesInDeadlines(t *testing.T) {
	for settings, want := range map[string]string{
		"zone: New York":             "like America/New_York",
		"zone: EST":                  "like America/New_York",
		"zone: Local":                "like America/New_York",
		"deadline: 2024-03-08 20:00": "`zone: Asia/Singapore`",
		"zone: America/New_York, deadline: 2024-03-10 02:30": "never comes",
		"zone: America/New_York, deadline: 2024-11-03 01:30": "comes twice",
		"late: {max: 30%}":             "no `cost:`",
		"late: {cost: 10%, max: 130%}": "100% or less",
	} {
		_, err := Parse(builtIn(t), "g.yaml", []byte("exams:\n  scrabble: {"+settings+"}\n"))
		if err == nil || !strings.HasPrefix(err.Error(), "g.yaml:2: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want line 2 and %q", settings, err, want)
		}
	}
}
