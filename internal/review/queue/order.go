package queue

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"grader/internal/words"
)

var number = regexp.MustCompile(`\d+`)

// sortable puts s9 before s10, and Émile among the other Es.
func sortable(who string) string {
	var parts []string
	for word := range strings.FieldsSeq(who) {
		parts = append(parts, number.ReplaceAllStringFunc(words.Plain(word), func(digits string) string { return fmt.Sprintf("%020s", digits) }))
	}
	return strings.Join(parts, " ")
}

// Sort puts items in an order that no decision changes: the gravest first unless the
// filter says otherwise, and then as their students are shown.
func (f Filter) Sort(items []Item) {
	slices.SortFunc(items, func(a, b Item) int {
		byStudent := cmp.Or(cmp.Compare(a.order, b.order), cmp.Compare(a.Student, b.Student))
		if f.Anonymous {
			byStudent = cmp.Or(cmp.Compare(a.Alias, b.Alias), byStudent)
		}
		if f.Order == ByStudent {
			return cmp.Or(byStudent, cmp.Compare(a.Exam, b.Exam))
		}
		return cmp.Or(a.urgency-b.urgency, cmp.Compare(a.Exam, b.Exam), byStudent)
	})
}
