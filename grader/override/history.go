package override

import (
	"cmp"
	"slices"

	"grader/grader/result"
)

// Reference is what an entry's Undo calls the decision. One from the review goes by its
// request, so that it stays undone if someone then corrects its reason by hand.
func (o Override) Reference() string {
	if o.Request != "" {
		return string(o.Request)
	}
	return o.ID()
}

// undoers returns, by the index of each decision that has been undone, the entry that undid it.
func undoers(all []Override) map[int]Override {
	type target struct {
		student         result.Quoted
		exam, reference string
	}
	undone, waiting := map[int]Override{}, map[target][]Override{}
	for i, o := range slices.Backward(all) {
		if o.Undo != "" {
			named := target{o.Student, o.Exam, string(o.Undo)}
			waiting[named] = append(waiting[named], o)
			continue
		}
		if len(waiting) == 0 {
			continue // which spares working out a reference
		}
		self := target{o.Student, o.Exam, o.Reference()}
		if entries := waiting[self]; len(entries) > 1 {
			undone[i], waiting[self] = entries[0], entries[1:]
		} else if len(entries) == 1 {
			undone[i] = entries[0]
			delete(waiting, self)
		}
	}
	return undone
}

// WithoutUndone leaves out the decisions that have been undone, and the entries that undid them.
func WithoutUndone(all []Override) (left []Override) {
	undone := undoers(all)
	for i, o := range all {
		if _, isUndone := undone[i]; !isUndone && o.Undo == "" {
			left = append(left, o)
		}
	}
	return left
}

// An Entry is a decision, and what has become of it.
type Entry struct {
	Override
	// Counts says in words what the decision still does. It is empty if it does nothing,
	// and Void then says why, as in "replaced" or "undone by Ann".
	Counts, Void string
	// HasRubric is true if its rubric is the one that counts.
	HasRubric bool
}

// History returns every decision that has been made on one exam or question, oldest first.
func History(all []Override, s result.Summary) (entries []Entry) {
	own := slices.DeleteFunc(slices.Clone(all), func(o Override) bool { return !o.Concerns(s) })
	undone, left := undoers(own), inForce(own, s)
	for i, o := range own {
		if o.Undo != "" {
			continue
		}
		if undoer, isUndone := undone[i]; isUndone {
			entries = append(entries, Entry{Override: o, Void: "undone by " + string(cmp.Or(undoer.By, "someone"))})
			continue
		}
		counting := left[0].after(left[1:])
		entry := Entry{Override: o, Counts: counting.Action(), HasRubric: counting.Rubric != nil}
		if left[0].Action() == "" {
			entry.Void = voidWithdrawn
		} else if entry.Counts == "" {
			entry.Void = voidReplaced
		}
		entries, left = append(entries, entry), left[1:]
	}
	return entries
}
