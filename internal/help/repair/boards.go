package repair

import (
	"context"
	"slices"
	"strings"

	"grader/internal/program"
	"grader/internal/run/trial"
)

// A round has two boards of switched edits. The first is built into the program that is watched,
// and so is filled before any statement is suspected. The second has the rest, as far as they fit.

// likeliestCode is the room for the edits that are built into the watched program. Most cures
// are among them, and they cost less there than a compilation of their own.
const likeliestCode = 4 << 10

// A filledBoard is a board and the edits that were put on it, with their switches.
type filledBoard struct {
	*trial.Board
	edits []edit
	// rarest is the greatest rarity among them, deletions apart.
	rarest int
}

// fill puts edits on a new board until they have added so many bytes of code. Every deletion
// goes in besides, since the best of those is chosen over the others.
func (r *round) fill(edits []edit, code int) filledBoard {
	// No edit may take so much of the budget that fewer than this many would fit.
	const fewestEdits = 16
	board := filledBoard{Board: trial.NewBoard(r.editor.File)}
	for _, e := range edits {
		room := r.search.budget.code / fewestEdits
		if board.Size < code {
			board.rarest = e.rarity
		} else if !e.deletes {
			// The rest of its rarity go in if their code is there already.
			room = 0
		}
		if e.rarity > board.rarest && !e.deletes {
			continue
		}
		e.pick.Switch = board.Add(e.switched, room)
		if e.pick.Switch > 0 {
			board.edits = append(board.edits, e)
		}
	}
	return board
}

// fillSecond is fill, without the edits that there will be no steps left to try.
func (r *round) fillSecond(edits []edit, code int) filledBoard {
	board := r.fill(edits, code)
	tried := r.baseline.capacity(r.baseline.firstStage(len(board.edits), r.search.budget.steps))
	if tried < len(board.edits) {
		return r.fill(board.edits[:tried], code)
	}
	return board
}

// trySwitchable keeps the edits that help. It tries those of the first board, which is built
// already, and builds a second only if none of them gives exactly what is expected.
func (r *round) trySwitchable(ctx context.Context, first filledBoard, bench *trial.Bench) error {
	if len(r.baseline.failing) == 0 {
		return nil
	}
	built, left := r.sortOut(first)
	helpful, err := r.baseline.filter(ctx, bench, built, r.search.budget.steps)
	if err != nil {
		return err
	}
	if !hasCure(helpful) && slices.ContainsFunc(left, func(e edit) bool { return !e.deletes }) {
		second := r.fillSecond(left, r.search.budget.code-first.Size)
		more, err := r.try(ctx, r.from.unit, second.Board, second.edits)
		if err != nil {
			return err
		}
		// A deletion is on both boards, and is kept from the one that found it likelier.
		helpful = slices.SortedStableFunc(slices.Values(append(helpful, more...)), bestEditFirst)
	}
	for _, h := range helpful {
		r.keep(h)
	}
	return nil
}

// sortOut parts the edits, now that their places are weighed, into those that a board was
// filled with and the rest. Deletions are among both.
func (r *round) sortOut(board filledBoard) (built, left []edit) {
	for _, e := range r.worthTrying() {
		wasLikely := e.rarity-r.editor.rarityOfPlace(e.stmt) <= board.rarest
		if wasLikely || e.deletes {
			e.pick.Switch = board.Add(e.switched, 0)
		}
		if e.pick.Switch > 0 {
			built = append(built, e)
		}
		if e.pick.Switch == 0 || e.deletes {
			left = append(left, e)
		}
	}
	return built, left
}

// worthTrying returns the edits that can be switched, the likeliest first.
func (r *round) worthTrying() []edit {
	isPlain := r.search.hasPlainFault()
	return slices.DeleteFunc(r.editor.switchable(), func(e edit) bool {
		text := e.changes[0].Text
		writesLiteral := strings.HasPrefix(text, `"`) || strings.HasPrefix(text, "'")
		return isPlain && e.rarity > r.search.budget.rarestIfPlain && !writesLiteral || r.isFarFetched(e)
	})
}

// hasPlainFault is true of a program that has the right data, or never gets at its
// input. It has made one of a few mistakes, so rare edits can be left out.
func (s *search) hasPlainFault() bool {
	return allRight(s.Runs) || program.IgnoresInput(s.Runs) && !s.wasStopped()
}
