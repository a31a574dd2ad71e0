package tree

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// The download is the archive that the examiner names. An inner archive is
// any other, usually one student's; its limits include the archives in it.
const (
	maxDownloadBytes = 2 << 30 // packed, and also unpacked for a tar
	maxDownloadFiles = 200_000
	maxInnerPacked   = 32 << 20
	maxInnerBytes    = 128 << 20
	maxInnerFiles    = 10_000
	maxInnerNesting  = 3
	maxPathDepth     = 32

	maxKeptFile  = 64 << 10
	maxKeptBytes = 64 << 20
)

// A quota is what an archive, with those in it, has used of its limits.
type quota struct {
	files, maxFiles int
	bytes, maxBytes int64
	nesting         int
}

func newInnerQuota() *quota { return &quota{maxFiles: maxInnerFiles, maxBytes: maxInnerBytes} }

func (q *quota) charge(size int64) error {
	q.files++
	q.bytes += min(max(size, 0), q.maxBytes+1)
	switch {
	case q.files > q.maxFiles:
		return Refusal(fmt.Sprintf("holds more than %d files", q.maxFiles))
	case q.bytes > q.maxBytes:
		return Refusal(fmt.Sprintf("unpacks to more than %d MiB", q.maxBytes>>20))
	}
	return nil
}

// A listing is an archive on its way to becoming nodes.
type listing struct {
	*Tree
	root    *Node
	folders map[string]*Node
	quota   *quota
	// reopen gives the archive again, for a member that was not kept.
	reopen func() (*io.SectionReader, error)
}

func (t *Tree) listDownload(size int64) ([]*Node, error) {
	if size > maxDownloadBytes {
		return nil, tooLarge(maxDownloadBytes)
	}
	archive := io.NewSectionReader(t.file, 0, size)
	l := listing{
		Tree: t, root: t.Root,
		quota:  &quota{maxFiles: maxDownloadFiles, maxBytes: maxDownloadBytes},
		reopen: func() (*io.SectionReader, error) { return archive, nil },
	}
	return l.scan(archive)
}

// listInner lists n, whose bytes come from open this once.
func (t *Tree) listInner(n *Node, open func() (io.ReadCloser, error), q *quota) ([]*Node, error) {
	if n.Size > maxInnerPacked {
		return nil, tooLarge(maxInnerPacked)
	}
	if q.nesting == maxInnerNesting {
		return nil, Refusal(fmt.Sprintf("lies inside %d other archives", maxInnerNesting))
	}
	q.nesting++
	defer func() { q.nesting-- }()
	archive, err := load(open)
	if err != nil {
		return nil, err
	}
	l := listing{Tree: t, root: n, quota: q, reopen: func() (*io.SectionReader, error) { return load(n.open) }}
	return l.scan(archive)
}

func load(open func() (io.ReadCloser, error)) (*io.SectionReader, error) {
	data, err := readAll(open, maxInnerPacked)
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), err
}

func (l *listing) scan(archive *io.SectionReader) ([]*Node, error) {
	l.folders = map[string]*Node{}
	index := 0
	for m, err := range members(archive, l.quota.maxFiles) {
		if err == nil {
			err = l.add(m, index)
		}
		if err != nil {
			return nil, err
		}
		index++
	}
	return l.root.children, nil
}

func (l *listing) add(m member, index int) error {
	if err := l.ctx.Err(); err != nil {
		return err
	}
	// A member of the download's own zip costs nothing until it is read, so one
	// student's huge file does not count against the class.
	inner := l.root != l.Root
	direct := !inner && !m.passing
	cost := m.size
	if direct {
		cost = 0
	}
	if err := l.quota.charge(cost); err != nil {
		return err
	}
	n := l.place(m)
	if n == nil || n.Kind != File && n.Kind != Archive {
		return nil
	}
	n.Size, n.open = m.size, m.open
	if !direct {
		reopen := l.reopen
		n.open = func() (io.ReadCloser, error) { return openAgain(reopen, index) }
	}
	switch t := l.Tree; {
	case n.Kind == Archive && direct:
		n.list = func() ([]*Node, error) { return t.listInner(n, n.open, newInnerQuota()) }
	case n.Kind == Archive && inner:
		n.children, n.err = t.listInner(n, m.open, l.quota)
	case n.Kind == Archive:
		n.children, n.err = t.listInner(n, m.open, newInnerQuota())
	case !direct && m.size <= maxKeptFile && t.kept+m.size <= maxKeptBytes && t.wanted(n.Name):
		data, err := readAll(m.open, maxKeptFile)
		if err != nil {
			return damage(err)
		}
		t.kept += m.size
		n.open = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }
	}
	return nil
}

// place gives m its node, and makes the folders on the way to it.
func (l *listing) place(m member) *Node {
	steps := strings.FieldsFunc(m.name, func(r rune) bool { return r == '/' || r == '\\' })
	steps = slices.DeleteFunc(steps, func(step string) bool { return step == "." })
	if len(steps) == 0 {
		return nil
	}
	parent, name := l.root, steps[len(steps)-1]
	kind := kindOf(name, m.mode)
	switch {
	case len(steps) > maxPathDepth || slices.Contains(steps, ".."):
		steps, name, kind = nil, m.name, Escaped
	case strings.HasSuffix(m.name, `\`):
		kind = Folder
	case kind != Folder:
		steps = steps[:len(steps)-1]
	}
	for _, step := range steps {
		folder := parent.child(step, Folder)
		if l.folders[folder.Path] == nil {
			l.folders[folder.Path] = folder
			parent.children = append(parent.children, folder)
		}
		parent = l.folders[folder.Path]
	}
	if kind == Folder {
		return parent
	}
	n := parent.child(name, kind)
	parent.children = append(parent.children, n)
	return n
}

// openAgain finds a member by its position, since names can repeat.
func openAgain(reopen func() (*io.SectionReader, error), index int) (io.ReadCloser, error) {
	archive, err := reopen()
	if err != nil {
		return nil, err
	}
	for m, err := range members(archive, maxDownloadFiles) {
		if err != nil {
			return nil, err
		}
		if index--; index < 0 {
			return m.open() // a tar stays at this member, since the loop ends here
		}
	}
	return nil, errors.New("the archive changed during the run; run again")
}
