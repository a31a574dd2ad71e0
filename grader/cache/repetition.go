package cache

import "strings"

// A program that loops for ever fills its whole allowance of output on every case. Without
// the part that repeats, such outputs are small enough to keep.

// A repetition goes on from a text with Length bytes, each the same as the one a Period before.
type repetition struct{ Period, Length int }

// sampleSize is how much of an output's end must have come before for a period to be tried.
const sampleSize = 16 << 10

// cutRepetition returns the start of output, and the repetition that gives the rest.
func cutRepetition(output string) (string, repetition) {
	if len(output) < 4*sampleSize {
		return output, repetition{}
	}
	last := len(output) - sampleSize
	period := last - strings.LastIndex(output[:len(output)-1], output[last:])
	if period > last {
		return output, repetition{}
	}
	end := last
	for end-sampleSize >= period && output[end-sampleSize:end] == output[end-sampleSize-period:end-period] {
		end -= sampleSize
	}
	for end > period && output[end-1] == output[end-1-period] {
		end--
	}
	return strings.Clone(output[:end]), repetition{Period: period, Length: len(output) - end}
}

func (r repetition) after(start string) string {
	if r.Length == 0 {
		return start
	}
	return start + strings.Repeat(start[len(start)-r.Period:], r.Length/r.Period+1)[:r.Length]
}
