package sandbox

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A View is what the jobs of one Jail can see and do.
type View struct {
	// Readable lists absolute paths; those that do not exist are passed over.
	Readable []string
	// Trusted programs, such as gcc, may share memory and ignore Limits.Processes.
	Trusted bool
}

// paths returns what the launcher is to show: the readable paths and harmless
// devices, none inside another, and nothing that leads to a hidden path or to
// the grader's own binary, which holds the answers.
func (v View) paths(hidden []string) []string {
	if self, err := os.Executable(); err == nil {
		hidden = append(slices.Clone(hidden), self)
	}
	var secrets []string
	for _, path := range hidden {
		if real, err := realPath(path); err == nil && path != "" {
			secrets = append(secrets, real)
		}
	}
	var shown, paths []string
	for _, path := range slices.Sorted(slices.Values(v.Readable)) {
		if !slices.ContainsFunc(shown, func(parent string) bool { return within(path, parent) }) {
			shown = append(shown, path)
			paths = appendWithout(paths, path, secrets)
		}
	}
	return append(paths, "/dev/null", "/dev/zero", "/dev/urandom")
}

// appendWithout adds path, or if a secret lies inside it, all its other parts.
func appendWithout(paths []string, path string, secrets []string) []string {
	real, err := realPath(path)
	if err != nil || slices.Contains(secrets, real) {
		return paths
	}
	inside := slices.DeleteFunc(slices.Clone(secrets), func(secret string) bool { return !within(secret, real) })
	if len(inside) == 0 {
		return append(paths, path)
	}
	entries, _ := os.ReadDir(path)
	for _, entry := range entries {
		part := filepath.Join(path, entry.Name())
		if entry.Type()&os.ModeSymlink != 0 && leadsToSecret(part, secrets) {
			continue
		}
		paths = appendWithout(paths, part, secrets)
	}
	return paths
}

func leadsToSecret(link string, secrets []string) bool {
	real, _ := realPath(link)
	return slices.ContainsFunc(secrets, func(secret string) bool { return within(real, secret) || within(secret, real) })
}

func realPath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

func within(path, dir string) bool {
	return path == dir || strings.HasPrefix(path, strings.TrimSuffix(dir, "/")+"/")
}
