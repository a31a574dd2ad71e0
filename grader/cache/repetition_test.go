package cache

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestAnOutputComesBackWholeWithoutItsRepetition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	counting := func(size int) string {
		var text strings.Builder
		for i := random.IntN(1000); text.Len() < size; i++ {
			fmt.Fprintln(&text, i)
		}
		return text.String()[:size]
	}
	const flood = 200 << 10
	for range 100 {
		start, turn := counting(random.IntN(3)*random.IntN(5000)), counting(1+random.IntN(1<<random.IntN(16)))
		output := (start + strings.Repeat(turn, flood/len(turn)+1))[:flood]
		kept, rest := cutRepetition(output)
		if rest.after(kept) != output || len(kept) > len(start)+len(turn) {
			t.Fatalf("of %d bytes and then %d over and over, it kept %d and %+v", len(start), len(turn), len(kept), rest)
		}
	}
	output := counting(flood)
	kept, rest := cutRepetition(output)
	if kept != output || rest.after(kept) != output {
		t.Errorf("an output that never repeats was cut to %d bytes and %+v", len(kept), rest)
	}
}
