package review

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/fnv"
	"net/http"
	"strings"
	"sync"

	"grader/grader/result"
	"grader/grader/text"
	"grader/internal/decide"
	"grader/internal/render"
	"grader/internal/review/mask"
	"grader/internal/review/queue"
	"grader/internal/workspace"
)

// A handler is given no way to write, so that all it has to say passes through respond.
type handler func(r *http.Request, v view) (reply, error)

// A page is a whole one, or a part.
type page interface{ HTML() ([]byte, error) }

// A reply to a GET is a page. One to a POST says what has happened, and has the page to
// show next, which saves the marker a second journey to the server.
type reply struct {
	// Student is the one whom the message is about, if any.
	Student result.Quoted
	Message string
	// Details are further lines of the message, each about a student of its own.
	Details []render.Phrase
	Page    page
	Address render.Verbatim
	// Agree is given if nothing has been done, and the message is a question. The request
	// is then sent again with it, to say yes.
	Agree render.Verbatim
}

const htmlType = "text/html; charset=utf-8"

// respond is the one place where names are hidden, in pages, messages and errors alike.
func (s *Server) respond(w http.ResponseWriter, r *http.Request, handle handler) {
	var said reply
	v, err := s.view(r)
	if err == nil {
		said, err = handle(r, v)
	}
	status := http.StatusOK
	if err != nil {
		said.Page = nil
		status, said.Message, said.Details = v.refusal(err)
	}
	if v.Anonymous {
		said = mask.Value(s.masks.of(v.items), said)
	}
	for _, line := range said.Details {
		said.Message += "\n" + line.Text
	}
	var html []byte
	if said.Page != nil {
		html, err = said.Page.HTML()
	}
	switch {
	case status != http.StatusOK:
		http.Error(w, text.Safe(said.Message), status)
	case err != nil:
		http.Error(w, "The page cannot be drawn, which is the grader's fault: "+err.Error(), http.StatusInternalServerError)
	case r.Method != http.MethodPost:
		w.Header().Set("Content-Type", htmlType)
		w.Write(html) // a marker who has gone is no error
	default:
		w.Header().Set("Content-Type", "application/json")
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		encoder.Encode(map[string]string{"message": said.Message, "page": string(html), "address": string(said.Address), "agree": string(said.Agree)})
	}
}

var errNotFound = errors.New("there is no such page; a run may have removed the result")

// mostChanges is how many a refusal tells of.
const mostChanges = 8

// refusal returns the status for an error, and what to tell the marker.
func (v view) refusal(err error) (status int, message string, details []render.Phrase) {
	if stale, isStale := errors.AsType[workspace.StaleError](err); isStale {
		for _, change := range stale.Changes[:min(len(stale.Changes), mostChanges)] {
			details = append(details, render.Phrase{Student: change.Item.Student, Text: v.Who(change.Item) + ": " + change.What})
		}
		if more := len(stale.Changes) - mostChanges; more > 0 {
			details = append(details, render.Phrase{Text: fmt.Sprintf("And %d more.", more)})
		}
		return http.StatusConflict, "Not recorded, because your page was out of date.", details
	}
	message = err.Error()
	if remark, hasAdvice := errors.AsType[decide.Remark](err); hasAdvice {
		message = remark.Fact
	}
	if _, isUsage := errors.AsType[workspace.UsageError](err); isUsage {
		return http.StatusBadRequest, message, nil
	}
	if errors.Is(err, errNotFound) {
		return http.StatusNotFound, message, nil
	}
	return http.StatusInternalServerError, message, nil
}

// A maskCache keeps the class's mask until its students change.
type maskCache struct {
	mu    sync.Mutex
	class uint64
	mask  *mask.Mask
}

func (c *maskCache) of(items []queue.Item) *mask.Mask {
	var students []mask.Student
	digest := fnv.New64()
	for _, item := range items {
		if strings.Contains(item.Exam, "/") {
			continue
		}
		student := mask.Student{ID: string(item.Student), Name: string(item.Name), Sources: item.Sources}
		for _, alias := range item.Aliases {
			student.Aliases = append(student.Aliases, string(alias))
		}
		students = append(students, student)
		fmt.Fprintln(digest, student.ID, student.Name, student.Aliases)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.mask == nil || c.class != digest.Sum64() {
		c.mask, c.class = mask.New(students), digest.Sum64()
	}
	return c.mask
}
