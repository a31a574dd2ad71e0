package checkers

import (
	"cmp"
	"flag"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"grader/internal/cases/cover"
)

var searches = flag.Int("searches", 0, "rewrite shortest.txt from this many searches")

func TestLibrary(t *testing.T) {
	if *searches > 0 {
		writeLibrary(t)
		return
	}
	examples, ends := library(), map[cover.Feature]bool{}
	for i, x := range examples {
		if err := validate(writeInput(x.moves)); err != nil {
			t.Fatalf("game %d: %v", i+1, err)
		}
		if i > 0 && len(x.moves) < len(examples[i-1].moves) {
			t.Errorf("game %d is shorter than the one before", i+1)
		}
		ends[x.features[0]] = true // the first is byPath
	}
	// A colour has 49 peasant steps and 36 peasant jumps; its kings have twice
	// as many, and each jump takes a peasant or a king.
	if want := 2 * 3 * (49 + 2*36); len(ends) != want {
		t.Errorf("the games end in %d different moves, want all %d", len(ends), want)
	}
}

func writeLibrary(t *testing.T) {
	best := map[cover.Feature][]move{}
	for seed := range *searches {
		depth, wide := 26, false
		switch seed {
		case 0:
			depth = 170 // only the high totals need long games
		case 1:
			depth, wide = 15, true // the commonest bugs deserve the most care
		}
		searchGames(rand.New(rand.NewPCG(uint64(seed), 0)), depth, wide, best)
	}
	var lines []string
	for moves := range maps.Values(best) {
		digits := strings.ReplaceAll(writeInput(moves), " ", "")
		lines = append(lines, strings.Join(strings.Fields(digits), " ")+"\n")
	}
	slices.SortFunc(lines, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
	if err := os.WriteFile("shortest.txt", []byte(strings.Join(slices.Compact(lines), "")), 0o644); err != nil {
		t.Fatal(err)
	}
}

type node struct {
	history
	last   move
	parent *node
}

func (n *node) moves() []move {
	moves := make([]move, n.played)
	for ; n.parent != nil; n = n.parent {
		moves[n.played-1] = n.last
	}
	return moves
}

// searchGames is a breadth-first search that keeps a position only if it has
// a pair of facts that no other position at its depth has. A wide search
// compares it only with those whose last move landed on the same square.
func searchGames(random *rand.Rand, depth int, wide bool, best map[cover.Feature][]move) {
	level := []*node{{history: newHistory()}}
	var features []cover.Feature
	for range depth {
		var next []*node
		seen := new([32][factCount][factCount]bool)
		random.Shuffle(len(level), func(i, j int) { level[i], level[j] = level[j], level[i] })
		for _, parent := range level {
			for _, m := range parent.appendLegalMoves(nil) {
				e, child := parent.foresee(m), &node{parent.history, m, parent}
				child.play(&e)
				features = e.appendFeatures(features[:0])
				for _, f := range features {
					if known := best[f]; known == nil || child.played < len(known) {
						best[f] = child.moves()
					}
				}
				if markPairs(&seen[m.to.dark()*cover.Bit(wide)], facts(&child.game)) {
					next = append(next, child)
				}
			}
		}
		level = next
	}
}

const factCount = 32*5 + 2*13*13

// facts lists what is on each dark square, and each side's kings made and lost.
func facts(g *game) []int {
	list, kings := make([]int, 0, 34), [2]int{}
	for s, p := range g.board {
		if s := square(s); (s.row()+s.col())%2 == 0 {
			continue
		} else if p == empty {
			list = append(list, s.dark()*5+4)
		} else {
			list = append(list, s.dark()*5+p.kind())
		}
		if p.king() {
			kings[p.kind()-2]++
		}
	}
	for side, alive := range kings {
		made, lost := alive+g.lost[2+side], g.lost[2+side]
		if made == 0 {
			lost = g.lost[side]
		}
		list = append(list, 32*5+(side*13+made)*13+lost)
	}
	return list
}

func markPairs(seen *[factCount][factCount]bool, facts []int) (novel bool) {
	for i, a := range facts {
		for _, b := range facts[:i] {
			novel = novel || !seen[a][b]
			seen[a][b] = true
		}
	}
	return novel
}
