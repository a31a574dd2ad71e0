package scrabble

import (
	"bytes"

	"grader/reference"
)

// ruleFaults misstate one of the three rules.
func ruleFaults() []reference.Fault {
	allows := func(rule func(g *game, a attempt, c contact) bool) func(*rules) {
		return func(r *rules) { r.allows = rule }
	}
	list := []reference.Fault{
		variant("exactly-one-match", "A word that shares two or more tiles with the board is rejected. Rule 1 asks for at least one match, not exactly one.",
			allows(func(_ *game, _ attempt, c contact) bool { return c.legal() && c.matches == 1 })),
		variant("two-matches-needed", "A word that shares just one tile with the board is rejected. One match is enough for rule 1.",
			allows(func(_ *game, _ attempt, c contact) bool { return c.legal() && c.matches > 1 })),
		variant("two-new-tiles-needed", "A word that adds just one tile is rejected. One new tile is enough for rule 2.",
			allows(func(_ *game, _ attempt, c contact) bool { return c.legal() && c.fresh > 1 })),
		variant("only-clashes-checked", "Every word without a clash is accepted. It must also match a tile and add a tile: both, not either.",
			allows(func(_ *game, _ attempt, c contact) bool { return c.clashes == 0 })),
		variant("later-words-all-rejected", "Every word after the first is rejected. Accept one that matches a tile, adds a tile and has no clash.",
			allows(func(*game, attempt, contact) bool { return false })),
		variant("clash-counts-as-match", "A word is accepted on top of any tile, and overwrites it. The letters must be the same.",
			allows(func(_ *game, _ attempt, c contact) bool { return c.matches+c.clashes > 0 && c.fresh > 0 })),
		variant("clash-counts-as-match-across", "A horizontal word is accepted on top of any tile, and overwrites it. The letters must be the same.",
			allows(func(_ *game, a attempt, c contact) bool {
				return c.legal() || a.dir == across && c.clashes > 0 && c.fresh > 0
			})),
		variant("clash-counts-as-match-down", "A vertical word is accepted on top of any tile, and overwrites it. The letters must be the same.",
			allows(func(_ *game, a attempt, c contact) bool {
				return c.legal() || a.dir == down && c.clashes > 0 && c.fresh > 0
			})),
		variant("clash-counts-as-new-tile", "A letter that differs from the tile under it is taken for a new tile. It is a clash, and the word must be rejected.",
			allows(func(_ *game, _ attempt, c contact) bool { return c.matches > 0 && c.fresh+c.clashes > 0 })),
		variant("touching-counts-as-match", "A word that only lies next to a tile is accepted. One of its letters must land on the same letter.",
			allows(func(g *game, a attempt, c contact) bool {
				before, after, beside := g.board.neighbours(a)
				return (c.matches > 0 || before || after || beside) && c.fresh > 0 && c.clashes == 0
			})),
		variant("match-anywhere-on-board", "A word is accepted if one of its letters is anywhere on the board. The match must be on a square that the word covers.",
			allows(func(g *game, a attempt, c contact) bool {
				return bytes.ContainsAny(g.board[:], a.word) && c.fresh > 0 && c.clashes == 0
			})),
		variant("first-letter-must-match", "A word is accepted only if its first letter lands on a tile. Any of its letters may be the match.",
			allows(func(g *game, a attempt, c contact) bool { return c.legal() && g.board[a.square(0)] != empty })),
		variant("match-count-not-reset", "Once any word has matched a tile, later words pass rule 1 without a match. Reset the count or flag for each word.",
			allows(func(g *game, _ attempt, c contact) bool { c.matches += g.seen.matches; return c.legal() })),
		variant("new-tile-count-not-reset", "After an earlier word has covered an empty square, a word passes rule 2 with no new tile. Reset the count or flag for each word.",
			allows(func(g *game, _ attempt, c contact) bool { c.fresh += g.seen.fresh; return c.legal() })),
		variant("clash-flag-not-reset", "After one clash, every later word is rejected. Reset the count or flag for each word.",
			allows(func(g *game, _ attempt, c contact) bool { c.clashes += g.seen.clashes; return c.legal() })),
	}
	for _, rule := range []struct {
		name, symptom, remedy string
		waive                 func(c contact) contact
	}{
		{"rule-1", " that matches no tile is accepted. ", "Rule 1 needs at least one letter to land on the same letter.",
			func(c contact) contact { c.matches++; return c }},
		{"rule-2", " that adds no tile is accepted. ", "Rule 2 needs at least one letter to land on an empty square.",
			func(c contact) contact { c.fresh++; return c }},
		{"rule-3", " is accepted in spite of a clash, and overwrites the tile. ", "Rule 3 rejects it if any letter lands on a different one.",
			func(c contact) contact { c.clashes = 0; return c }},
	} {
		for _, scope := range []struct {
			suffix, subject string
			spared          direction
		}{{"", "A word", 0}, {"-across", "A horizontal word", down}, {"-down", "A vertical word", across}} {
			list = append(list, variant(rule.name+"-missing"+scope.suffix, scope.subject+rule.symptom+rule.remedy,
				allows(func(_ *game, a attempt, c contact) bool {
					return c.legal() || a.dir != scope.spared && rule.waive(c).legal()
				})))
		}
	}
	return list
}

// scanFaults go wrong in the loop that compares a word with the board.
func scanFaults() []reference.Fault {
	survey := func(scan func(b *board, a attempt) contact) func(*rules) {
		return func(r *rules) { r.survey = func(g *game, a attempt) contact { return scan(&g.board, a) } }
	}
	tail := func(a attempt) attempt { return a.part(1, len(a.word)) }
	head := func(a attempt) attempt { return a.part(0, len(a.word)-1) }
	// clashesIn looks for clashes in only a part of the word.
	clashesIn := func(part func(b *board, a attempt) attempt) func(*rules) {
		return survey(func(b *board, a attempt) contact {
			c := b.contact(a)
			c.clashes = b.contact(part(b, a)).clashes
			return c
		})
	}
	// lettersComparedIn takes any tile under the rest of the word for a match.
	lettersComparedIn := func(part func(a attempt) attempt) func(*rules) {
		return survey(func(b *board, a attempt) contact {
			c, clashes := b.contact(a), b.contact(part(a)).clashes
			return contact{c.matches + c.clashes - clashes, c.fresh, clashes}
		})
	}
	matchesIn := func(part func(a attempt) attempt) func(*rules) {
		return survey(func(b *board, a attempt) contact {
			c := b.contact(a)
			c.matches = b.contact(part(a)).matches
			return c
		})
	}
	return []reference.Fault{
		variant("check-skips-first-letter", "The first letter of a word is never compared with the board. Start the checking loop at index 0.",
			survey(func(b *board, a attempt) contact { return b.contact(tail(a)) })),
		variant("check-skips-last-letter", "The last letter of a word is never compared with the board. The checking loop stops one letter early.",
			survey(func(b *board, a attempt) contact { return b.contact(head(a)) })),
		variant("clash-check-skips-first-letter", "A clash on the first letter of a word goes unnoticed. Look for clashes from index 0.",
			clashesIn(func(_ *board, a attempt) attempt { return tail(a) })),
		variant("clash-check-skips-last-letter", "A clash on the last letter of a word goes unnoticed. Look for clashes right to the end.",
			clashesIn(func(_ *board, a attempt) attempt { return head(a) })),
		variant("first-letter-clash-counts-as-match", "Any tile under the first letter of a word counts as a match, and is overwritten. Look for clashes from index 0.",
			lettersComparedIn(tail)),
		variant("last-letter-clash-counts-as-match", "Any tile under the last letter of a word counts as a match, and is overwritten. Look for clashes right to the end.",
			lettersComparedIn(head)),
		variant("match-check-skips-first-letter", "A match on the first letter of a word is not counted. Look for matches from index 0.", matchesIn(tail)),
		variant("match-check-skips-last-letter", "A match on the last letter of a word is not counted. Look for matches right to the end.", matchesIn(head)),
		variant("match-clears-clash", "A clash is forgotten when a later letter matches. One clash rejects the word, whatever follows it.",
			clashesIn(func(b *board, a attempt) attempt {
				i := len(a.word)
				for i > 0 && b[a.square(i-1)] != a.word[i-1] {
					i--
				}
				return a.part(i, len(a.word))
			})),
		variant("clash-after-match-ignored", "A clash goes unnoticed once an earlier letter has matched. Keep checking to the end of the word.",
			clashesIn(func(b *board, a attempt) attempt {
				i := 0
				for i < len(a.word) && b[a.square(i)] != a.word[i] {
					i++
				}
				return a.part(0, i)
			})),
		variant("clash-only-ends-the-check", "A clash stops the checking but does not reject the word, which is judged on the letters before it. Any clash must reject it.",
			survey(func(b *board, a attempt) contact {
				if i := b.firstClash(a); i >= 0 {
					a = a.part(0, i)
				}
				return b.contact(a)
			})),
	}
}
