package cache

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"maps"
	"os"
	"sync"

	"grader/grader/sandbox"
)

type digest = [sha256.Size]byte

// A JobLog holds the jobs of one program in one file, since a file for each
// would cost more than running them. It is safe for concurrent use.
type JobLog struct {
	cache *Cache
	key   string

	mu      sync.Mutex
	records map[digest]record
	used    map[digest]bool
	// files are the stamps of the files that the outcomes depend on, by path.
	files map[string]string
	// printed and made count the bytes of output and of files in records in use.
	printed, made int
	// program is the last one seen, whose digest the next job likely needs too.
	program       string
	programDigest digest
	changed       bool
}

// A record is an outcome, less its output if that is a shared text.
type record struct {
	Outcome sandbox.Outcome
	Shared  []byte
	// Repeats is the part of the output that is left out because it only goes round and round.
	Repeats repetition
}

// JobLog loads the log for key, which must name everything outside a Job that
// can change its outcome.
func (c *Cache) JobLog(key string) *JobLog {
	l := &JobLog{cache: c, key: key, records: map[digest]record{}, used: map[digest]bool{}, files: map[string]string{}}
	stored, _ := load[storedLog](c, key)
	for path, stamp := range stored.Files {
		if c.stamp(path) != stamp {
			return l
		}
	}
	maps.Copy(l.records, stored.Records)
	maps.Copy(l.files, stored.Files)
	return l
}

type storedLog struct {
	Records map[digest]record
	Files   map[string]string
}

// DependOn has the log start afresh once the file at path has changed.
func (l *JobLog) DependOn(path string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.files[path] = l.cache.stamp(path)
}

// stamp changes when a file does. It is empty for a missing one.
func (c *Cache) stamp(path string) string {
	if known, ok := c.stamps.Load(path); ok {
		return known.(string)
	}
	stamp := ""
	if info, err := os.Stat(path); err == nil {
		stamp = fmt.Sprint(info.Size(), info.ModTime().UnixNano())
	}
	c.stamps.Store(path, stamp)
	return stamp
}

// Runner returns run with its outcomes remembered under name, as long as keep
// is true of them. Runs under different names never stand in for each other.
func (l *JobLog) Runner(name string, run sandbox.Runner, keep func(sandbox.Outcome) bool) sandbox.Runner {
	if l.cache.dir == "" {
		return run
	}
	return func(ctx context.Context, job sandbox.Job) (sandbox.Outcome, error) {
		key, outcome, ok := l.find(name, job)
		if ok {
			return outcome, ctx.Err()
		}
		outcome, err := run(ctx, job)
		if err == nil && keep(outcome) {
			l.add(key, outcome)
		}
		return outcome, err
	}
}

func (l *JobLog) find(name string, job sandbox.Job) (digest, sandbox.Outcome, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	key := l.jobDigest(name, job)
	found, ok := l.records[key]
	if ok && len(found.Shared) == sha256.Size {
		found.Outcome.Stdout, ok = l.cache.shared.text(digest(found.Shared))
	}
	found.Outcome.Stdout = found.Repeats.after(found.Outcome.Stdout)
	if ok && !l.used[key] {
		l.count(l.records[key].Outcome)
	}
	l.used[key] = true
	return key, found.Outcome, ok
}

func (l *JobLog) add(key digest, outcome sandbox.Outcome) {
	added := record{Outcome: outcome}
	if sum, ok := l.cache.shared.digest(outcome.Stdout); ok {
		added.Outcome.Stdout, added.Shared = "", sum[:]
	}
	added.Outcome.Stdout, added.Repeats = cutRepetition(added.Outcome.Stdout)
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.count(added.Outcome) {
		l.records[key], l.changed = added, true
	}
}

// A log is held in memory, so what one program can put in it is bounded.
const (
	mostPrinted = 4 << 20
	mostMade    = 32 << 20
	// An outcome this small is always worth keeping.
	negligible = 256
)

// count adds an outcome to the log's size, unless there is no room for it.
func (l *JobLog) count(outcome sandbox.Outcome) bool {
	printed, made := sizes(outcome)
	if printed+made > negligible && (printed > 0 && l.printed+printed > mostPrinted || l.made+made > mostMade) {
		return false
	}
	l.printed, l.made = l.printed+printed, l.made+made
	return true
}

func sizes(outcome sandbox.Outcome) (printed, made int) {
	for _, file := range outcome.Files {
		made += len(file)
	}
	return len(outcome.Stdout) + len(outcome.Stderr), made
}

func (l *JobLog) jobDigest(name string, job sandbox.Job) digest {
	if job.Program != l.program || job.Program == "" {
		l.program, l.programDigest = job.Program, sha256.Sum256([]byte(job.Program))
	}
	b := append(fmt.Appendf(make([]byte, 0, 1024), "%v %v", job.Limits, job.Batch), l.programDigest[:]...)
	lists := [][]string{{name, job.Stdin}, job.Args, job.Env, job.Wanted}
	for _, file := range job.Files {
		lists = append(lists, []string{file.Name, file.Content})
	}
	for _, list := range lists {
		b = binary.AppendUvarint(b, uint64(len(list)))
		for _, item := range list {
			b = l.appendText(binary.AppendUvarint(b, uint64(len(item))), item)
		}
	}
	return sha256.Sum256(b)
}

func (l *JobLog) appendText(b []byte, text string) []byte {
	if len(text) < 4096 {
		return append(b, text...)
	}
	sum, ok := l.cache.shared.digest(text)
	if !ok {
		sum = sha256.Sum256([]byte(text))
	}
	return append(b, sum[:]...)
}

// mostUnused bounds what a log keeps of cases and settings now out of use.
const mostUnused = 4 << 20

// Save writes the log, if it has learnt anything.
func (l *JobLog) Save() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.changed {
		return
	}
	unused := 0
	for key, r := range l.records {
		if l.used[key] {
			continue
		}
		printed, made := sizes(r.Outcome)
		if unused += 100 + printed + made; unused > mostUnused {
			delete(l.records, key)
		}
	}
	store(l.cache, l.key, storedLog{l.records, l.files})
	l.changed = false
}

// Share names a text that the next run will know too, such as an expected
// output. Logs then store its digest in its place.
func (c *Cache) Share(text string) {
	if c.dir != "" {
		c.shared.add(text)
	}
}

type sharedTexts struct {
	mu      sync.RWMutex
	digests map[string]digest
	texts   map[digest]string
}

func (s *sharedTexts) add(text string) {
	sum := sha256.Sum256([]byte(text))
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.texts == nil {
		s.digests, s.texts = map[string]digest{}, map[digest]string{}
	}
	s.digests[text], s.texts[sum] = sum, text
}

func (s *sharedTexts) digest(text string) (digest, bool) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	sum, ok := s.digests[text]
	return sum, ok
}

func (s *sharedTexts) text(sum digest) (string, bool) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	text, ok := s.texts[sum]
	return text, ok
}
