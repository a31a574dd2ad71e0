package roster

import (
	"slices"
	"strings"

	"grader/internal/words"

	"golang.org/x/text/unicode/norm"
)

// Fold removes what spreadsheets and people change in an id without meaning to:
// letter case, the form of accents and leading zeros. Brightspace adds a #.
func Fold(id string) string {
	id = strings.ToLower(norm.NFC.String(strings.TrimPrefix(strings.TrimSpace(id), "#")))
	if words.IsDigits(id) {
		return "0" + strings.TrimLeft(id, "0")
	}
	return id
}

// mailbox is the folded part of an address before the @, or empty.
func mailbox(id string) string {
	if local, _, found := strings.Cut(id, "@"); found {
		return Fold(local)
	}
	return ""
}

// A comparison gives the keys under which an id and a cell are equal.
type comparison struct{ id, cell func(string) string }

// comparisons are in order of trust.
func comparisons() []comparison {
	same := func(id string) string { return id }
	return []comparison{{same, same}, {Fold, Fold}, {Fold, mailbox}, {mailbox, Fold}}
}

// Match pairs people, each a list of ids, with rows of ids, one to one. It gives
// each person's row, or -1. A key that two people or two rows share pairs nobody.
func Match(people, rows [][]string) []int { return pair(people, rows, comparisons(), true) }

// MatchEach is Match where several people may turn out to be the same row.
func MatchEach(people, rows [][]string) []int { return pair(people, rows, comparisons(), false) }

// MatchNames is Match for names, whatever their accents and punctuation.
func MatchNames(people, rows [][]string) []int {
	return pair(people, rows, []comparison{{words.Plain, words.Plain}}, true)
}

func pair(people, rows [][]string, ways []comparison, oneToOne bool) []int {
	rowOf := slices.Repeat([]int{-1}, len(people))
	taken := make([]bool, len(rows))
	columns := likeliestColumns(people, rows)
	for _, way := range ways {
		for _, column := range columns {
			rowsWith, peopleWith := map[string][]int{}, map[string][]int{}
			for r, row := range rows {
				if column < len(row) && !taken[r] {
					key := way.cell(row[column])
					rowsWith[key] = append(rowsWith[key], r)
				}
			}
			for p, ids := range people {
				for _, id := range ids {
					if key := way.id(id); rowOf[p] < 0 && !slices.Contains(last(peopleWith[key]), p) {
						peopleWith[key] = append(peopleWith[key], p)
					}
				}
			}
			for p, ids := range people {
				for _, id := range ids {
					key := way.id(id)
					if key == "" || rowOf[p] >= 0 || len(rowsWith[key]) != 1 || oneToOne && len(peopleWith[key]) != 1 {
						continue
					}
					if r := rowsWith[key][0]; !taken[r] {
						rowOf[p], taken[r] = r, oneToOne
					}
				}
			}
		}
	}
	return rowOf
}

func last(list []int) []int { return list[max(0, len(list)-1):] }

// likeliestColumns orders the columns by how many people's ids they hold, so
// that one student's number is not taken for another kind of another's.
func likeliestColumns(people, rows [][]string) []int {
	hits := columnHits(people, rows)
	columns := make([]int, len(hits))
	for i := range columns {
		columns[i] = i
	}
	slices.SortStableFunc(columns, func(a, b int) int { return hits[b] - hits[a] })
	return columns
}

// columnHits counts, for each column, the different ids of people that it holds.
func columnHits(people, rows [][]string) (hits []int) {
	known := map[string]bool{}
	for _, ids := range people {
		for _, id := range ids {
			known[Fold(id)] = id != ""
		}
	}
	type sighting struct {
		column int
		id     string
	}
	seen := map[sighting]bool{}
	for _, row := range rows {
		for column, cell := range row {
			if column == len(hits) {
				hits = append(hits, 0)
			}
			if s := (sighting{column, Fold(cell)}); known[s.id] && !seen[s] {
				seen[s] = true
				hits[column]++
			}
		}
	}
	return hits
}

// IsSameID reports whether two ids differ only in what Fold removes.
func IsSameID(a, b string) bool { return Fold(a) == Fold(b) }
