package tree

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"iter"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"grader/grader/text"
)

// archiveExtension returns the ending that makes name an archive, if any.
// Those that cannot be opened count too, so that they are refused by name.
func archiveExtension(name string) string {
	for _, extension := range []string{".zip", ".tar.gz", ".tgz", ".tar", ".rar", ".7z", ".tar.xz", ".tar.bz2"} {
		if len(name) >= len(extension) && strings.EqualFold(name[len(name)-len(extension):], extension) {
			return extension
		}
	}
	return ""
}

// A member is one entry of an archive.
type member struct {
	name string
	mode fs.FileMode
	size int64
	open func() (io.ReadCloser, error)
	// passing is true if open works only until the next member is asked for.
	passing bool
}

// members goes through an archive, whose format is told from its content.
func members(archive *io.SectionReader, most int) iter.Seq2[member, error] {
	head := make([]byte, 262)
	n, _ := archive.ReadAt(head, 0) // a short or unreadable head is no known format
	head = head[:n]
	return func(yield func(member, error) bool) {
		var err error
		stream := bufio.NewReader(io.NewSectionReader(archive, 0, archive.Size()))
		switch {
		case bytes.HasPrefix(head, []byte("PK")):
			err = zipMembers(archive, most, yield)
		case bytes.HasPrefix(head, []byte("\x1f\x8b")):
			err = gzipMembers(stream, yield)
		case bytes.HasSuffix(head, []byte("ustar")):
			_, err = tarMembers(stream, yield)
		default:
			err = Refusal("is not a zip, tar or tar.gz archive")
		}
		if err != nil {
			yield(member{}, damage(err))
		}
	}
}

// damage blames the archive for err, unless it came from the file system.
func damage(err error) error {
	_, refused := errors.AsType[Refusal](err)
	_, system := errors.AsType[*fs.PathError](err)
	if refused || system {
		return err
	}
	return Refusal("is damaged or incomplete (" + err.Error() + ")")
}

func zipMembers(archive *io.SectionReader, most int, yield func(member, error) bool) error {
	// The whole directory is loaded before it can be counted, so bound its size.
	const bytesPerName, slack = 512, 1 << 18
	source := &meteredReader{archive: archive, left: int64(most)*bytesPerName + slack}
	reader, err := zip.NewReader(source, archive.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return err
	}
	source.free = true
	for _, file := range reader.File {
		const encrypted = 1
		if file.Flags&encrypted != 0 {
			return Refusal("is protected by a password")
		}
		name := file.Name
		if !utf8.ValidString(name) {
			name, _ = charmap.CodePage437.NewDecoder().String(name) // every byte has a meaning
		}
		size := int64(min(file.UncompressedSize64, 1<<62))
		if !yield(member{name: name, mode: file.Mode(), size: size, open: file.Open}, nil) {
			break
		}
	}
	return nil
}

// A meteredReader fails after so many bytes, until it is set free.
type meteredReader struct {
	archive *io.SectionReader
	left    int64
	free    bool
}

func (m *meteredReader) ReadAt(p []byte, offset int64) (int, error) {
	if !m.free {
		if m.left -= int64(len(p)); m.left < 0 {
			return 0, Refusal("holds too many files")
		}
	}
	return m.archive.ReadAt(p, offset)
}

func gzipMembers(stream io.Reader, yield func(member, error) bool) error {
	unpacked, err := gzip.NewReader(stream)
	if err != nil {
		return err
	}
	// Headers that describe no file are bounded by nothing else.
	finished, err := tarMembers(io.LimitReader(unpacked, 2*maxDownloadBytes), yield)
	if finished {
		// The checksum comes after the padding that ends the tar.
		if _, err = io.CopyN(io.Discard, unpacked, 1<<20); err == io.EOF || err == gzip.ErrHeader {
			return nil
		}
	}
	return err
}

func tarMembers(stream io.Reader, yield func(member, error) bool) (finished bool, err error) {
	reader := tar.NewReader(stream)
	open := func() (io.ReadCloser, error) { return io.NopCloser(reader), nil }
	for {
		header, err := reader.Next()
		if err == io.EOF {
			return true, nil
		}
		if err != nil && !errors.Is(err, tar.ErrInsecurePath) {
			return false, err
		}
		m := member{name: text.AsUTF8(header.Name), mode: header.FileInfo().Mode(), size: header.Size, open: open, passing: true}
		switch header.Typeflag {
		case tar.TypeXGlobalHeader:
			m.name = ""
		case tar.TypeLink:
			m.mode = fs.ModeSymlink
		}
		if !yield(m, nil) {
			return false, nil
		}
	}
}
