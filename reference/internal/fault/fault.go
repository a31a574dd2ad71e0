// Package fault holds the mistakes that any program can make in reading a
// file of lines, whatever the lines mean.
package fault

import (
	"fmt"
	"slices"
)

// A Misreading plays other lines than the ones in the file.
type Misreading[Line any] struct {
	Name, Advice string
	Read         func(lines []Line) []Line
}

// Misreadings lists them for a paper whose lines are called noun, and whose
// sample has sampleLines of them.
func Misreadings[Line any](noun string, sampleLines int) []Misreading[Line] {
	list := []Misreading[Line]{
		{
			"last-line-twice",
			"The last " + noun + " in the file is played twice. feof turns true only after a read has failed, so loop on what fscanf or fgets returns.",
			func(lines []Line) []Line { return append(slices.Clip(lines), lines[len(lines)-1]) },
		},
		{
			"last-line-dropped",
			"The last " + noun + " in the file is never played. Check that your loop handles every line it reads before it stops.",
			func(lines []Line) []Line { return lines[:len(lines)-1] },
		},
		{
			"first-line-dropped",
			"The first " + noun + " in the file is never played. Look for a read before the loop, or an index that starts at 1.",
			func(lines []Line) []Line { return lines[1:] },
		},
		{
			"first-line-only",
			"Only the first " + noun + " is played. Keep reading until the file ends.",
			func(lines []Line) []Line { return lines[:1] },
		},
	}
	for _, limit := range [...]int{sampleLines, 10, 20, 30, 40, 50, 64, 80, 100, 128, 200, 256, 500, 1000, 1024} {
		list = append(list, Misreading[Line]{
			fmt.Sprintf("first-%d-lines-only", limit),
			fmt.Sprintf("Only the first %d lines are played, but the file can be any length. Handle each %s as you read it, until the file ends.", limit, noun),
			func(lines []Line) []Line { return lines[:min(limit, len(lines))] },
		})
	}
	return list
}
