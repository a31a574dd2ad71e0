package desk

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"grader/grader/filelock"
	"grader/grader/lms"
)

// marker is the content of lms.DeskMarker, by which `grader run` knows a store.
const marker = "# The store of `grader desk`. Mark it with `grader run`.\nformat: 1\n"

// One student cannot fill the disk. A sitting of two hours uses a small part of either.
const (
	mostVersions = 2000
	mostFiles    = 100
	mostBytes    = 64 << 20
)

// A Store keeps every version of every student's files for one exam.
type Store struct {
	dir, source string
	lock        *os.File

	mu      sync.Mutex
	drawers map[string]*drawer
}

// A drawer is one student's versions. Each has its own lock, so that nobody
// waits for anyone else.
type drawer struct {
	mu     sync.Mutex
	dir    string
	stamps []time.Time
	bytes  int64
}

// OpenStore makes or reopens the store in root, for the examiner's eyes only.
func OpenStore(root, exam, source string) (*Store, error) {
	entries, _ := os.ReadDir(root)
	if _, err := os.Stat(filepath.Join(root, lms.DeskMarker)); err != nil && len(entries) > 0 {
		return nil, fmt.Errorf("%s holds other files; name a new folder with --store", root)
	}
	s := &Store{dir: filepath.Join(root, exam), source: source, drawers: map[string]*drawer{}}
	if err := errors.Join(os.MkdirAll(root, 0o700), os.Chmod(root, 0o700)); err != nil {
		return nil, err
	}
	if err := writeDurably(filepath.Join(root, lms.DeskMarker), []byte(marker)); err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, err
	}
	if err := errors.Join(os.MkdirAll(s.dir, 0o700), syncDir(root), syncDir(filepath.Dir(root))); err != nil {
		return nil, err
	}
	var err error
	if s.lock, err = filelock.Lock(s.dir, false); err != nil {
		return nil, fmt.Errorf("%s: %w; stop that desk first", s.dir, err)
	}
	if err := s.load(); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Store) load() error {
	files, err := fs.Glob(os.DirFS(s.dir), "*/*/*")
	for _, file := range files {
		parts := strings.Split(file, "/")
		stamp, errStamp := time.Parse(lms.DeskStamp, parts[1])
		info, errStat := os.Stat(filepath.Join(s.dir, file))
		if errStamp == nil && errStat == nil {
			d := s.drawer(parts[0])
			if d.bytes += info.Size(); len(d.stamps) == 0 || !d.stamps[len(d.stamps)-1].Equal(stamp) {
				d.stamps = append(d.stamps, stamp)
			}
		}
	}
	return err
}

// Close lets another desk open the store.
func (s *Store) Close() { s.lock.Close() }

func (s *Store) drawer(student string) *drawer {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.drawers[student] == nil {
		s.drawers[student] = &drawer{dir: filepath.Join(s.dir, student)}
	}
	return s.drawers[student]
}

// Students returns those who have submitted, in order.
func (s *Store) Students() []string {
	entries, _ := os.ReadDir(s.dir)
	var students []string
	for _, entry := range entries {
		if receipt, _, _ := s.Latest(entry.Name()); receipt != nil {
			students = append(students, entry.Name())
		}
	}
	return students
}

// Latest returns the first file of a student's last version, or no receipt if there is none.
func (s *Store) Latest(student string) (*Receipt, []byte, error) {
	receipt, files, err := s.latest(student)
	if len(files) == 0 {
		return receipt, nil, err
	}
	return receipt, files[0].Content, err
}

func (s *Store) latest(student string) (*Receipt, []File, error) {
	d := s.drawer(student)
	d.mu.Lock()
	defer d.mu.Unlock()
	files, err := s.read(d)
	if len(files) == 0 {
		return nil, nil, err
	}
	return newReceipt(len(d.stamps), d.stamps[len(d.stamps)-1], files[0].Content), files, err
}

// read returns the last version's files, with the exam's source first.
func (s *Store) read(d *drawer) (files []File, err error) {
	if len(d.stamps) == 0 {
		return nil, nil
	}
	dir := filepath.Join(d.dir, d.stamps[len(d.stamps)-1].Format(lms.DeskStamp))
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		content, errRead := os.ReadFile(filepath.Join(dir, entry.Name()))
		files, err = append(files, File{entry.Name(), content}), cmp.Or(err, errRead)
	}
	if at := slices.IndexFunc(files, func(f File) bool { return f.Name == s.source }); at > 0 {
		files = slices.Concat(files[at:at+1], files[:at], files[at+1:])
	}
	return files, err
}

// over returns files, and then those of older that they do not replace.
func over(files, older []File) []File {
	return slices.Concat(files, slices.DeleteFunc(slices.Clone(older), func(old File) bool {
		return slices.ContainsFunc(files, func(f File) bool { return f.Name == old.Name })
	}))
}

func describe(files []File) (held []Held) {
	for _, file := range files {
		held = append(held, Held{file.Name, int64(len(file.Content)), fmt.Sprintf("%x", sha256.Sum256(file.Content))})
	}
	return held
}

var errFull = fmt.Errorf("you have submitted over %d versions, %d files or %d MB; ask the examiner", mostVersions, mostFiles, mostBytes>>20)

// Add stores a version that arrived at the given time. When it returns a
// receipt, the version survives even a power cut.
func (s *Store) Add(student string, content []byte, arrived time.Time) (*Receipt, error) {
	receipt, _, err := s.add(student, []File{{s.source, content}}, false, arrived)
	return receipt, err
}

// add returns all of the new version, which is files over the last one unless they are the whole.
func (s *Store) add(student string, files []File, isWhole bool, arrived time.Time) (*Receipt, []File, error) {
	d := s.drawer(student)
	d.mu.Lock()
	defer d.mu.Unlock()
	older, err := s.read(d)
	if err != nil {
		return nil, nil, err
	}
	if !isWhole {
		files = over(files, older)
	}
	receipt, err := s.write(d, files, arrived)
	return receipt, files, err
}

func (s *Store) write(d *drawer, files []File, arrived time.Time) (*Receipt, error) {
	size := int64(0)
	for _, file := range files {
		size += int64(len(file.Content))
	}
	if len(d.stamps) >= mostVersions || d.bytes+size > mostBytes || len(files) > mostFiles {
		return nil, errFull
	}
	// The last version must sort last, even if the clock has been set back.
	stamp := arrived.UTC().Round(0)
	if last := len(d.stamps) - 1; last >= 0 && !stamp.After(d.stamps[last]) {
		stamp = d.stamps[last].Add(time.Nanosecond)
	}
	draft := filepath.Join(d.dir, ".draft")
	if err := errors.Join(os.RemoveAll(draft), os.MkdirAll(draft, 0o700)); err != nil {
		return nil, err
	}
	for _, file := range files {
		if err := writeDurably(filepath.Join(draft, file.Name), file.Content); err != nil {
			return nil, err
		}
	}
	if err := syncDir(draft); err != nil {
		return nil, err
	}
	if err := os.Rename(draft, filepath.Join(d.dir, stamp.Format(lms.DeskStamp))); err != nil {
		return nil, err
	}
	d.stamps, d.bytes = append(d.stamps, stamp), d.bytes+size
	if err := errors.Join(syncDir(d.dir), syncDir(s.dir)); err != nil {
		return nil, err
	}
	return newReceipt(len(d.stamps), stamp, files[0].Content), nil
}

func newReceipt(version int, stamp time.Time, content []byte) *Receipt {
	return &Receipt{Version: version, Time: stamp, Size: len(content), SHA256: fmt.Sprintf("%x", sha256.Sum256(content))}
}

func writeDurably(path string, content []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return errors.Join(err, file.Sync(), file.Close())
}

func syncDir(path string) error {
	dir, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}
