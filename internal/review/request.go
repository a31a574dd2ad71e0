package review

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"grader/grader/override"
	"grader/grader/result"
	"grader/internal/judge/facts"
	"grader/internal/review/mask"
	"grader/internal/review/queue"
	"grader/internal/workspace"
)

// A request is what a page sends. Numbers are as the marker typed them. Whatever could
// have a hidden name in it, such as a file, goes by its place on the page.
type request struct {
	// ID is the same each time that one request is sent.
	ID string
	// Items start with the result on the screen.
	Items               []struct{ Key, Seen string }
	By, Reason          string
	Confirm, Accept     bool
	Waive               []string
	Score, Adjust, Cost string
	// Rubric counts its items from 0.
	Rubric *struct{ Give, Take []int }
	// Next asks for the next result, even after a decision that settles nothing.
	Next bool
	// Comment is on a Line of the Source that has that place among the screen's, from 0.
	Comment, Line, Source string
	// Wording is right or wrong, of the Rows of its table.
	Wording string
	Rows    []int
	// Files are the marker's copy.
	Files []string

	// Undo names an action to take back. Without it that is the marker's last, which
	// the page showed as Last. Agree is from the reply that asked about it first.
	Undo, Last, Agree string
}

// longestID has room for the page's, which is 33 characters.
const longestID = 64

func readRequest(r *http.Request) (asked request, err error) {
	err = json.NewDecoder(r.Body).Decode(&asked)
	if _, isLarge := errors.AsType[*http.MaxBytesError](err); isLarge {
		return asked, workspace.Usage(fmt.Errorf("that is over %d MB; shorten it", largestRequest>>20))
	}
	if err != nil || len(asked.ID) > longestID {
		return asked, workspace.Usage(errors.New("the request cannot be read; load the page again"))
	}
	asked.ID = cmp.Or(asked.ID, rand.Text())
	return asked, nil
}

func tidy(typed string) result.Quoted { return result.Quoted(strings.TrimSpace(typed)) }

// signed returns an entry that says who asked and when, and does nothing yet.
func (asked request) signed(v view) (override.Override, error) {
	o := override.Override{By: cmp.Or(tidy(asked.By), v.marker.Name), At: result.Quoted(time.Now().Format(time.RFC3339)), Request: result.Quoted(asked.ID)}
	if o.By == "" {
		return o, workspace.Usage(errors.New("give your name before you decide anything"))
	}
	return o, nil
}

// seen returns the items as the marker's page had them.
func (v view) seen(asked request) (items []queue.Item, err error) {
	byKey := map[string]queue.Item{}
	for _, item := range v.items {
		byKey[item.Key] = item
	}
	for _, sighted := range asked.Items {
		item, ok := byKey[sighted.Key]
		if !ok {
			return nil, fmt.Errorf("not recorded, because %w", errNotFound)
		}
		item.Seen = sighted.Seen
		items = append(items, item)
		delete(byKey, sighted.Key)
	}
	if items == nil {
		return nil, workspace.Usage(errors.New("the request names no result; load the page again"))
	}
	return items, nil
}

// proposal reads all that needs no look at the program. It adds to an entry, which may be signed.
func (asked request) proposal(o override.Override, item queue.Item) (p workspace.Proposal, err error) {
	o.Confirm, o.AcceptRepair, o.Wording = asked.Confirm, asked.Accept, asked.Wording
	o.Comment, o.Reason = tidy(asked.Comment), tidy(cmp.Or(asked.Reason, asked.usualReason()))
	p = workspace.Proposal{Override: o, Rows: asked.Rows}
	problems := []error{
		readNumber(asked.Score, override.ParseScore, &p.Score),
		readNumber(asked.Adjust, override.ParseAdjustment, &p.Adjust),
		readNumber(asked.Cost, workspace.ParseCost, &p.Price),
	}
	for _, name := range asked.Waive {
		rule, err := override.ParseWaiver(name)
		p.Waive, problems = append(p.Waive, rule), append(problems, err)
	}
	if asked.Rubric != nil {
		p.Items = &workspace.ItemChange{Give: itemNames(item.Rubric, asked.Rubric.Give), Take: itemNames(item.Rubric, asked.Rubric.Take)}
	}
	if line := strings.TrimSpace(asked.Line); line != "" {
		p.Line, _ = strconv.Atoi(line)
		if p.Line < 1 {
			problems = append(problems, fmt.Errorf("%q is not a line; give its number, or leave it empty", line))
		}
	}
	if p.Wording != "" && p.Wording != string(facts.Accepted) && p.Wording != string(facts.Rejected) {
		problems = append(problems, fmt.Errorf("a wording is right or wrong, not %q", p.Wording))
	}
	if mask.HasToken(asked.Comment + asked.Reason) {
		problems = append(problems, errors.New("that has a hidden name in it, which the student would see as it is here; leave it out"))
	}
	return p, workspace.Usage(cmp.Or(problems...))
}

// usualReason goes with the decisions that take one key.
func (asked request) usualReason() string {
	switch {
	case asked.Accept || asked.Waive != nil:
		return "The work earns its marks."
	case asked.Confirm:
		return "It has been checked."
	}
	return ""
}

// readNumber leaves into nil if nothing was typed, and takes a comma for the point.
func readNumber[T any](typed string, parse func(string) (*T, error), into **T) (err error) {
	if strings.TrimSpace(typed) != "" {
		*into, err = parse(strings.Replace(typed, ",", ".", 1))
	}
	return err
}

// itemNames passes over a place that the rubric does not have, since the page is then refused as out of date.
func itemNames(rubric *result.Rubric, places []int) (names []string) {
	for _, place := range places {
		if rubric != nil && 0 <= place && place < len(rubric.Items) {
			names = append(names, rubric.Items[place].Name)
		}
	}
	return names
}
