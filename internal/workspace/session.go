package workspace

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"reflect"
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
	rulings   decide.Rulings
	// behind is true while the class's own files lag; finish then runs after a pause.
	behind bool
	finish *time.Timer
	// stopWatching ends watch.
	stopWatching context.CancelFunc
}

// who names one row of the marks.
type who struct{ exam, student string }

func whoOf(exam string, student result.Quoted) who {
	exam, _, _ = strings.Cut(exam, "/")
	return who{exam, string(student)}
}

type student struct {
	items []queue.Item
	// hasWordings is true if a ruling on someone else's could bear on them.
	hasWordings bool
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
	}
	if store.IsHeld(w.ReportsDir) {
		w.opts.Note(fmt.Sprintf("Waiting for another grader to finish with %s", w.ReportsDir))
	}
	s := &Session{w: w, catalogue: store.Catalogue{Dir: w.ReportsDir}, students: map[who]*student{}, behind: true}
	s.finish = time.AfterFunc(time.Hour, func() {
		if err := s.Flush(w.ctx); err != nil && w.ctx.Err() == nil {
			w.warn(err.Error())
		}
	})
	watched := []string{cmp.Or(w.Path, config.FileName), w.OverridesPath()}
	stamp := stampOf(watched)
	s.settings = s.settingsText()
	if err := s.Flush(ctx); err != nil {
		return nil, err
	}
	for key := range s.students {
		if _, err := w.Exam(key.exam); err != nil {
			return nil, Usage(fmt.Errorf("%s has results for %s, which the settings do not have; go to the folder of its grader.yaml, or give --config", w.ReportsDir, key.exam))
		}
	}
	ctx, s.stopWatching = context.WithCancel(w.ctx)
	go s.watch(ctx, watched, stamp)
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
	s.stopWatching()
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
	if err := s.rereadSettings(); err != nil {
		return false, err
	}
	before, rulingsBefore := s.byStudent, s.rulings
	if err := s.rereadDecisions(); err != nil {
		return false, err
	}
	if !reflect.DeepEqual(rulingsBefore, s.rulings) {
		for _, known := range s.students {
			known.unsettled = known.unsettled || known.hasWordings
		}
	}
	s.catalogue.Refresh(func(rec decide.Record) {
		key := whoOf(rec.Result.Exam, rec.Result.Student)
		s.students[key] = &student{items: queue.ItemsOf(rec, s.byStudent[key]), hasWordings: rec.Private.HasWordings(), unsettled: s.lags(rec)}
	}, func(exam, student string) { delete(s.students, who{exam, student}) })
	for key, known := range s.students {
		// A command that adds a decision rewrites the report too, and an editor does not.
		wasEdited := !sameDecisions(before[key], s.byStudent[key]) && !known.items[0].Shows(s.byStudent[key])
		known.unsettled = known.unsettled || wasEdited
		unsettled = unsettled || known.unsettled
	}
	return unsettled, nil
}

func (s *Session) settingsText() string {
	data, _ := os.ReadFile(cmp.Or(s.w.Path, config.FileName)) // there need be none
	return string(data)
}

func (s *Session) rereadSettings() error {
	written := s.settingsText()
	if written == s.settings {
		return nil
	}
	settings, err := config.Load(s.w.opts.Settings, s.w.opts.ConfigPath)
	if err != nil {
		return Usage(err)
	}
	s.w.Config, s.settings = settings, written
	clear(s.w.markers)
	for _, known := range s.students {
		known.unsettled = true
	}
	return nil
}

func (s *Session) rereadDecisions() error {
	decisions, err := s.w.Decisions()
	if err != nil || isSameSlice(decisions, s.decisions) {
		return err
	}
	s.decisions, s.byStudent, s.rulings = decisions, map[who][]override.Override{}, decide.RulingsOf(decisions)
	for _, o := range decisions {
		o.Origin = "" // a line added above changes no decision
		key := whoOf(o.Exam, o.Student)
		s.byStudent[key] = append(s.byStudent[key], o)
	}
	return nil
}

// isSameSlice is a quick test: the log returns the very same memory until its file changes.
func isSameSlice(a, b []override.Override) bool {
	return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0])
}

func sameDecisions(a, b []override.Override) bool {
	return isSameSlice(a, b) || reflect.DeepEqual(a, b)
}

// lags reports whether a stored record would change if it were settled now.
func (s *Session) lags(rec decide.Record) bool {
	settled := s.w.resettled(rec, s.byStudent[whoOf(rec.Result.Exam, rec.Result.Student)])
	return rec.Outdated(s.rulings) != nil || fingerprint(rec.Result) != fingerprint(settled.Result)
}

// fingerprint is equal for results that would be stored alike. Storing does not tell
// an empty list from none.
func fingerprint(r *result.Result) string {
	encoded, _ := json.Marshal(r) // every field is of a plain type
	return strings.ReplaceAll(string(encoded), "[]", "null")
}

// catchUp rewrites the reports that lag behind a file that someone has edited.
func (s *Session) catchUp(ctx context.Context, folder *store.Folder) error {
	unsettled, err := s.look()
	if !unsettled {
		return err
	}
	for key, known := range s.students {
		if !known.unsettled {
			continue
		}
		rec, err := store.Read(s.w.ReportsDir, key.exam, key.student)
		if err != nil {
			return err
		}
		if s.lags(rec) {
			s.changed()
			if err := s.w.settle(ctx, &rec, s.decisions); err != nil {
				return err
			}
			if err := folder.Write(rec); err != nil {
				return err
			}
		}
		known.items, known.unsettled = queue.ItemsOf(rec, s.byStudent[key]), false
	}
	_, err = s.look()
	return err
}

// changed has the class's files rewritten once the markers pause.
func (s *Session) changed() {
	s.behind = true
	s.finish.Reset(pause)
}
