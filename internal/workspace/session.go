package workspace

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"grader/grader/config"
	"grader/grader/override"
	"grader/grader/result"
	"grader/internal/decide"
	"grader/internal/review/queue"
	"grader/internal/store"
)

// A Session keeps a class in memory while it is reviewed, so that a decision costs
// one student's files. Commands, runs and editors may change the workspace meanwhile.
// It is safe for concurrent use.
type Session struct {
	w *Workspace

	mu        sync.Mutex
	catalogue store.Catalogue
	students  map[who]*student
	// settings is the text of grader.yaml, and decisions are those last seen.
	settings  string
	decisions []override.Override
	byStudent map[who][]override.Override
	// behind is true while the class's own files lag; finish then runs after a pause.
	behind bool
	finish *time.Timer
}

type who struct{ exam, student string }

func whoOf(exam string, student result.Quoted) who {
	exam, _, _ = strings.Cut(exam, "/")
	return who{exam, string(student)}
}

type student struct {
	items []queue.Item
	// unsettled is true if the reports may not show the decisions and settings.
	unsettled bool
}

// pause is how long the class's files wait for a further decision.
const pause = 400 * time.Millisecond

// Review reads the reports, and settles any that lag behind the decisions. The
// Session must be closed, and has the workspace to itself until then.
func (w *Workspace) Review(ctx context.Context) (*Session, error) {
	if _, err := store.ReadSummary(w.ReportsDir); err != nil {
		return nil, Usage(err)
	} else if store.IsHeld(w.ReportsDir) {
		w.opts.Note(fmt.Sprintf("Waiting for another grader to finish with %s", w.ReportsDir))
	}
	s := &Session{w: w, catalogue: store.Catalogue{Dir: w.ReportsDir}, students: map[who]*student{}, behind: true}
	s.finish = time.AfterFunc(time.Hour, func() {
		if err := s.Flush(w.ctx); err != nil && w.ctx.Err() == nil {
			w.warn(err.Error())
		}
	})
	data, _ := os.ReadFile(cmp.Or(w.Path, config.FileName))
	s.settings = string(data)
	if err := s.Flush(ctx); err != nil {
		return nil, err
	}
	for key := range s.students {
		if _, err := w.Exam(key.exam); err != nil {
			return nil, Usage(fmt.Errorf("%s has results for %s, which the settings do not have; go to the folder of its grader.yaml, or give --config", w.ReportsDir, key.exam))
		}
	}
	return s, nil
}

// Flush brings the class's files up to date.
func (s *Session) Flush(ctx context.Context) error {
	return s.holding(ctx, func(folder *store.Folder) error {
		if !s.behind {
			return nil
		}
		s.finish.Stop()
		s.behind = false
		return s.catalogue.Finish(folder)
	})
}

// Close waits a little for the lock; a run that holds it longer writes the class's files itself.
func (s *Session) Close() error {
	ctx, stop := context.WithTimeout(context.Background(), 3*time.Second)
	defer stop()
	defer s.finish.Stop()
	if err := s.Flush(ctx); ctx.Err() == nil {
		return err
	}
	return nil
}

// holding runs change under the workspace's lock, on a session that is up to date.
func (s *Session) holding(ctx context.Context, change func(*store.Folder) error) error {
	folder, err := store.Open(ctx, s.w.ReportsDir, nil, func() {})
	if err != nil {
		return err
	}
	defer folder.Close()
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.catchUp(ctx, folder); err != nil {
		return err
	}
	return change(folder)
}

// look reads what has changed on disk, and reports whether any result may be unsettled.
func (s *Session) look() (unsettled bool, err error) {
	all := false
	if data, _ := os.ReadFile(cmp.Or(s.w.Path, config.FileName)); string(data) != s.settings {
		settings, err := config.Load(s.w.opts.Settings, s.w.opts.ConfigPath)
		if err != nil {
			return false, Usage(err)
		}
		s.w.Config, s.settings, all = settings, string(data), true
		clear(s.w.markers)
	}
	decisions, err := s.w.Decisions()
	if err != nil {
		return false, err
	}
	var before map[who][]override.Override
	if len(decisions) != len(s.decisions) || len(decisions) > 0 && &decisions[0] != &s.decisions[0] {
		before, s.decisions, s.byStudent = s.byStudent, decisions, map[who][]override.Override{}
		for _, o := range decisions {
			o.Origin = ""
			s.byStudent[whoOf(o.Exam, o.Student)] = append(s.byStudent[whoOf(o.Exam, o.Student)], o)
		}
	} else {
		before = s.byStudent
	}
	s.catalogue.Refresh(func(rec decide.Record) {
		key := whoOf(rec.Result.Exam, rec.Result.Student)
		s.students[key] = &student{queue.ItemsOf(rec.ForExaminer(), s.byStudent[key]), s.lags(rec)}
	}, func(exam, student string) { delete(s.students, who{exam, student}) })
	for key, known := range s.students {
		was, now := before[key], s.byStudent[key]
		isSame := len(was) == len(now) && (len(now) == 0 || &was[0] == &now[0] || reflect.DeepEqual(was, now))
		known.unsettled = known.unsettled || all || !isSame && !known.items[0].Shows(now)
		unsettled = unsettled || known.unsettled
	}
	return unsettled, nil
}

// lags reports whether a stored record would change if it were settled now.
func (s *Session) lags(rec decide.Record) bool {
	decisions := s.byStudent[whoOf(rec.Result.Exam, rec.Result.Student)]
	settled := decide.Record{Result: new(*rec.Result), Private: rec.Private}
	if settings, err := s.w.Exam(rec.Result.Exam); err == nil {
		decide.UseTerms(settled.Result, settings)
	}
	settled.Settle(decisions, func() decide.Record { return rec })
	was, _ := json.Marshal(rec.Result)
	now, _ := json.Marshal(settled.Result)
	return !bytes.Equal(bytes.ReplaceAll(was, []byte("[]"), []byte("null")), bytes.ReplaceAll(now, []byte("[]"), []byte("null")))
}

// catchUp rewrites the reports that lag behind a file that someone has edited.
func (s *Session) catchUp(ctx context.Context, folder *store.Folder) error {
	if unsettled, err := s.look(); !unsettled {
		return err
	}
	for key, known := range s.students {
		if !known.unsettled {
			continue
		}
		rec, err := store.Read(s.w.ReportsDir, key.exam, key.student)
		if err == nil && s.lags(rec) {
			if err = s.w.settle(ctx, &rec, s.byStudent[key]); err == nil {
				err = folder.Write(rec)
			}
			s.changed()
		}
		if err != nil {
			return err
		}
		*known = student{items: queue.ItemsOf(rec.ForExaminer(), s.byStudent[key])}
	}
	_, err := s.look()
	return err
}

func (s *Session) changed() {
	s.behind = true
	s.finish.Reset(pause)
}

// Items returns all that can be reviewed, in the order of the queue. It waits for no run.
func (s *Session) Items(ctx context.Context) (items []queue.Item, err error) {
	s.mu.Lock()
	unsettled, err := s.look()
	s.mu.Unlock()
	if unsettled {
		if !store.IsHeld(s.w.ReportsDir) {
			err = s.holding(ctx, func(*store.Folder) error { return nil })
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, known := range s.students {
		items = append(items, known.items...)
	}
	queue.Sort(items)
	return items, err
}

// Open returns an item's result, as the examiner sees it, and the decisions on it.
func (s *Session) Open(item queue.Item) (*result.Result, []override.Override, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	key := whoOf(item.Exam, item.Student)
	rec, err := store.Read(s.w.ReportsDir, key.exam, key.student)
	if err != nil {
		return nil, nil, err
	}
	r, err := Question(rec.ForExaminer(), item.Exam)
	return r, slices.DeleteFunc(slices.Clone(s.byStudent[key]), func(o override.Override) bool { return o.Exam != item.Exam }), err
}

// Phrases returns the comments and the reasons for adjustments and set marks so far, the commonest first.
func (s *Session) Phrases() (comments, reasons []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	said, given := map[string]int{}, map[string]int{}
	for _, o := range s.decisions {
		if said[string(o.Comment)]++; o.Adjust != nil || o.Score != nil || o.Edits != nil && !o.AcceptRepair {
			given[string(o.Reason)]++
		}
	}
	commonest := func(counts map[string]int) []string {
		delete(counts, "")
		all := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
		return all[:min(len(all), 200)]
	}
	return commonest(said), commonest(given)
}

// RepairCost is what an exam or question takes for a repair.
func (s *Session) RepairCost(exam string) result.Points {
	s.mu.Lock()
	defer s.mu.Unlock()
	settings, err := s.w.Exam(exam)
	if err != nil {
		return 0
	}
	return settings.Repairs.Cost.Of(settings.MaxScore)
}
