package tree

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"grader/grader/text"
)

func (t *Tree) listFolder(folder *Node, path string) ([]*Node, error) {
	if err := t.ctx.Err(); err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	names := make(map[string]bool, len(entries))
	for _, entry := range entries {
		names[entry.Name()] = true
	}
	nodes := make([]*Node, 0, len(entries))
	for _, entry := range entries {
		info, err := entry.Info()
		if err != nil {
			return nil, err
		}
		name := text.AsUTF8(entry.Name())
		if name != entry.Name() && names[name] {
			name = text.Line(entry.Name()) // the same letters in two encodings are two names
		}
		nodes = append(nodes, t.diskNode(folder, name, filepath.Join(path, entry.Name()), info))
	}
	return nodes, nil
}

func (t *Tree) diskNode(parent *Node, name, path string, info fs.FileInfo) *Node {
	n := parent.child(name, kindOf(name, info.Mode()))
	n.Size, n.Info = info.Size(), info
	switch n.Kind {
	case Folder:
		n.list = func() ([]*Node, error) { return t.listFolder(n, path) }
	case Archive:
		n.list = func() ([]*Node, error) { return t.listInner(n, n.open, newInnerQuota()) }
		fallthrough
	case File:
		n.open = func() (io.ReadCloser, error) { return openSame(path, info) }
	}
	return n
}

func kindOf(name string, mode fs.FileMode) Kind {
	switch {
	case mode.IsDir():
		return Folder
	case mode&fs.ModeSymlink != 0:
		return Link
	case !mode.IsRegular():
		return Special
	case archiveExtension(name) != "":
		return Archive
	}
	return File
}

// openSame opens the file that was listed, and neither a link nor a pipe that
// has taken its place since.
func openSame(path string, listed fs.FileInfo) (io.ReadCloser, error) {
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() || !os.SameFile(info, listed) {
		file.Close()
		return nil, fmt.Errorf("%s was replaced during the run; run again", text.Line(path))
	}
	return file, nil
}
