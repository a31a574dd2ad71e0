// Package tree shows a folder, a zip and a tar alike, as a tree of files.
// It writes nothing to disk, follows no link, and bounds what it reads.
package tree

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"grader/grader/text"
)

// A Kind says what a Node is.
type Kind int

const (
	File Kind = iota
	Folder
	Archive
	Link
	Special // a pipe, a socket or a device
	Escaped // a member of an archive whose path leads outside, or too deep
)

// A Refusal says what is wrong with the content of an archive or a folder,
// as opposed to a failure of this machine to read it. It completes a sentence
// that begins with the name.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// A Node is a file or something that holds files. Only Read is safe for
// concurrent use.
type Node struct {
	// Name and Path are valid UTF-8. Path is from the root, with slashes.
	Name, Path string
	Kind       Kind
	Size       int64
	// Info is nil inside an archive.
	Info fs.FileInfo

	open     func() (io.ReadCloser, error)
	list     func() ([]*Node, error) // nil once children and err are known
	children []*Node
	err      error
}

// Holds reports whether n is a folder or an archive.
func (n *Node) Holds() bool { return n.Kind == Folder || n.Kind == Archive }

// Stem is n's name without the extension of an archive.
func (n *Node) Stem() string {
	if n.Kind != Archive {
		return n.Name
	}
	return cmp.Or(n.Name[:len(n.Name)-len(archiveExtension(n.Name))], n.Name)
}

// Children lists n by name, reading it on the first call.
func (n *Node) Children() ([]*Node, error) {
	if n.list != nil {
		n.children, n.err = n.list()
		n.list = nil
	}
	slices.SortStableFunc(n.children, func(a, b *Node) int { return strings.Compare(a.Name, b.Name) })
	return n.children, n.err
}

// Listed reports whether Children would answer without reading anything.
func (n *Node) Listed() bool { return n.list == nil }

// Read returns the content of a file of at most limit bytes.
func (n *Node) Read(limit int64) ([]byte, error) {
	if n.open == nil {
		return nil, fmt.Errorf("%s is not a regular file", n.Path)
	}
	return readAll(n.open, limit)
}

func readAll(open func() (io.ReadCloser, error), limit int64) ([]byte, error) {
	content, err := open()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	data, err := io.ReadAll(io.LimitReader(content, limit+1))
	if err != nil {
		return nil, err
	}
	if int64(len(data)) > limit {
		return nil, tooLarge(limit)
	}
	return data, nil
}

func tooLarge(limit int64) Refusal { return Refusal(fmt.Sprintf("is larger than %d MiB", limit>>20)) }

func (n *Node) child(name string, kind Kind) *Node {
	return &Node{Name: name, Path: strings.TrimPrefix(n.Path+"/"+name, "/"), Kind: kind}
}

// A Tree is an open folder, archive or file.
type Tree struct {
	// Root has an empty Path. For a lone file it is the file's folder, shown
	// with nothing else in it.
	Root *Node
	Lone bool

	ctx    context.Context
	wanted func(name string) bool
	kept   int64 // bytes of members that are held in memory
	file   *os.File
}

// Open opens path, which may itself be a link. wanted says which files are
// likely to be read: reaching a member of a tar again is slow, so small ones
// are kept in memory as they go by.
func Open(ctx context.Context, path string, wanted func(name string) bool) (*Tree, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	full, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	t := &Tree{ctx: ctx, wanted: wanted, Root: &Node{Name: text.AsUTF8(filepath.Base(full)), Kind: Folder}}
	switch {
	case info.IsDir():
		t.Root.list = func() ([]*Node, error) { return t.listFolder(t.Root, path) }
	case !info.Mode().IsRegular():
		return nil, Refusal("is neither a folder nor a regular file")
	case archiveExtension(full) != "":
		if t.file, err = os.Open(path); err != nil {
			return nil, err
		}
		t.Root.Kind = Archive
		t.Root.list = func() ([]*Node, error) { return t.listDownload(info.Size()) }
	default:
		name := t.Root.Name
		t.Lone, t.Root.Name = true, text.AsUTF8(filepath.Base(filepath.Dir(full)))
		t.Root.children = []*Node{t.diskNode(t.Root, name, path, info)}
	}
	if _, err := t.Root.Children(); err != nil {
		return nil, errors.Join(err, t.Close())
	}
	return t, nil
}

// Close ends all reading.
func (t *Tree) Close() error {
	if t.file == nil {
		return nil
	}
	return t.file.Close()
}
