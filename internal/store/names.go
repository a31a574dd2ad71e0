package store

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const longestStem = 200

// plainStem is a student's file name without its extension: the id, with what
// a file system could misread written as in a URL.
func plainStem(student string) string {
	var stem strings.Builder
	for i, r := range student {
		if !unicode.IsPrint(r) || strings.ContainsRune(`/\%:*?"<>|~`, r) || r == '.' && i == 0 {
			for _, b := range []byte(string(r)) {
				fmt.Fprintf(&stem, "%%%02X", b)
			}
		} else {
			stem.WriteRune(r)
		}
		if stem.Len() > longestStem {
			return stem.String() + hashSuffix(student)
		}
	}
	return stem.String()
}

// distinctStem differs between students even where letter case is ignored.
func distinctStem(student string) string { return plainStem(student) + hashSuffix(student) }

func hashSuffix(student string) string { return fmt.Sprintf("~%.6x", sha256.Sum256([]byte(student))) }

// stemIn returns the stem that a student's reports have in dir, or would get.
func stemIn(dir, exam, student string) string {
	if _, err := os.Lstat(filepath.Join(dir, exam, distinctStem(student)+".yaml")); err == nil {
		return distinctStem(student)
	}
	return plainStem(student)
}

// caseClashes returns the students whose ids differ from another's only in
// letter case, or in how an accent is encoded.
func caseClashes(students []string) map[string]bool {
	clashes, first := map[string]bool{}, map[string]string{}
	for _, student := range students {
		folded := strings.ToLower(norm.NFC.String(student))
		if other, ok := first[folded]; ok && other != student {
			clashes[other], clashes[student] = true, true
		}
		first[folded] = student
	}
	return clashes
}

// ignoresCase reports whether dir is on a disk like those of Windows and macOS.
func ignoresCase(dir string) bool {
	probe, err := os.CreateTemp(dir, ".probe-")
	if err != nil {
		return false
	}
	probe.Close()
	defer os.Remove(probe.Name())
	_, err = os.Lstat(filepath.Join(dir, strings.ToUpper(filepath.Base(probe.Name()))))
	return err == nil
}

// CopyPath is where the reports in dir keep a copy of a roster or a times file.
func CopyPath(dir, original string) string {
	return filepath.Join(dir, privateDir, "_lists", filepath.Base(original)+hashSuffix(original))
}

// privateName is where the private part of a report goes. It is YAML too, but a
// script that gathers *.yaml for the students must not pick it up.
func privateName(report string) string {
	return filepath.Join(privateDir, strings.TrimSuffix(report, ".yaml")+".notes")
}
