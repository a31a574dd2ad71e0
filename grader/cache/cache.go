// Package cache keeps the raw outcomes of sandbox jobs between runs. It is only
// ever a short cut: whatever is missing, damaged or unwritable is run again.
package cache

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/gob"
	"encoding/hex"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"grader/grader/atomicfile"
)

// version is part of every file's name; raise it when their contents change.
const version = "3"

// A Cache is a folder of compressed, checksummed files. It is safe for
// concurrent use, by several processes too.
type Cache struct {
	dir     string
	maxSize int64
	// unpruned counts the bytes written since the size was last checked.
	unpruned atomic.Int64
	writers  sync.Pool
	shared   sharedTexts
	// stamps holds what stamp has found, by path.
	stamps sync.Map
}

// Dir returns the folder that GRADER_CACHE names, or else one in the user's
// cache. It is empty if there is neither.
func Dir() string {
	if dir := os.Getenv("GRADER_CACHE"); dir != "" {
		return dir
	}
	if dir, err := os.UserCacheDir(); err == nil {
		return filepath.Join(dir, "grader")
	}
	return ""
}

// Open returns the cache in dir, which will not stay above maxSize bytes.
// With no dir, it keeps nothing.
func Open(dir string, maxSize int64) *Cache {
	// The files hold students' work, and programs that will be run.
	if dir != "" && os.MkdirAll(dir, 0o700) != nil {
		dir = ""
	}
	return &Cache{dir: dir, maxSize: maxSize}
}

// Keep returns the value stored under key, or makes and stores it.
func Keep[T any](c *Cache, key string, create func() (T, error)) (T, error) {
	if value, ok := load[T](c, key); ok {
		return value, nil
	}
	value, err := create()
	if err == nil {
		store(c, key, value)
	}
	return value, err
}

const suffix = ".runs"

func (c *Cache) path(key string) string {
	sum := sha256.Sum256([]byte(version + key))
	return filepath.Join(c.dir, hex.EncodeToString(sum[:])+suffix)
}

func load[T any](c *Cache, key string) (value T, ok bool) {
	if c.dir == "" {
		return value, false
	}
	path := c.path(key)
	packed, err := os.ReadFile(path)
	if err != nil {
		return value, false
	}
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil || reader.Name != filepath.Base(path) {
		return value, false
	}
	// Reading to the end verifies the checksum before anything is believed.
	data, err := io.ReadAll(reader)
	if err != nil || gob.NewDecoder(bytes.NewReader(data)).Decode(&value) != nil {
		return value, false
	}
	os.Chtimes(path, time.Time{}, time.Now()) // used last, dropped last
	return value, true
}

func store[T any](c *Cache, key string, value T) {
	if c.dir == "" {
		return
	}
	writer, _ := c.writers.Get().(*gzip.Writer)
	if writer == nil {
		writer, _ = gzip.NewWriterLevel(nil, gzip.BestSpeed)
	}
	defer c.writers.Put(writer)
	var packed bytes.Buffer
	path := c.path(key)
	writer.Reset(&packed)
	writer.Name = filepath.Base(path)
	if gob.NewEncoder(writer).Encode(value) != nil || writer.Close() != nil || atomicfile.Write(path, packed.Bytes()) != nil {
		return
	}
	if c.unpruned.Add(int64(packed.Len())) > c.maxSize/4 {
		c.Prune()
	}
}

// Prune drops the files that were used longest ago until the rest fit, if
// anything has been written. It touches no file but its own.
func (c *Cache) Prune() {
	if c.unpruned.Swap(0) == 0 {
		return
	}
	entries, _ := os.ReadDir(c.dir)
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && len(entry.Name()) == 2*sha256.Size+len(suffix) && strings.HasSuffix(entry.Name(), suffix) {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var size int64
	for _, file := range files {
		if size += file.Size(); size > c.maxSize {
			os.Remove(filepath.Join(c.dir, file.Name()))
		}
	}
}
