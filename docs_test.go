package main

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	// code is a fenced block or an indented line, in which brackets and hashes are only text.
	code      = regexp.MustCompile("(?ms)^```.*?^```|^    [^\n]*")
	link      = regexp.MustCompile(`\]\(([^):]+)\)`)
	heading   = regexp.MustCompile(`(?m)^#+ (.*)`)
	notInSlug = regexp.MustCompile(`[^\pL\pN _-]`)
	namedPage = regexp.MustCompile(`\bdocs/[\w/-]*\w(?:\.(?:md|png))?(?:#[\w-]+)?`)
)

// readFiles returns the text of the project's files by path, without what git and the grader write.
func readFiles(t *testing.T) map[string]string {
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && slices.Contains([]string{".git", "bin", "reports"}, name) {
			return fs.SkipDir
		}
		if !entry.Type().IsRegular() {
			return nil
		}
		text, err := os.ReadFile(name)
		files[name] = string(text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// anchorsOf returns the anchors that GitHub gives a page's headings.
func anchorsOf(page string) (anchors []string) {
	for _, title := range heading.FindAllStringSubmatch(code.ReplaceAllString(page, ""), -1) {
		slug := notInSlug.ReplaceAllString(strings.ToLower(title[1]), "")
		anchors = append(anchors, strings.ReplaceAll(slug, " ", "-"))
	}
	return anchors
}

// targetsOf returns what a page links to, or the pages that any other file names, as paths from the top.
func targetsOf(name, text string) (targets []string) {
	if path.Ext(name) != ".md" {
		return namedPage.FindAllString(text, -1)
	}
	for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(text, ""), -1) {
		target := match[1]
		if strings.HasPrefix(target, "#") {
			target = path.Base(name) + target
		}
		targets = append(targets, path.Join(path.Dir(name), target))
	}
	return targets
}

func TestEveryLinkToTheManualLeadsSomewhere(t *testing.T) {
	files := readFiles(t)
	for name, text := range files {
		for _, target := range targetsOf(name, text) {
			page, anchor, hasAnchor := strings.Cut(target, "#")
			_, err := os.Stat(page)
			if err != nil {
				t.Errorf("%s refers to %s, which does not exist", name, page)
			} else if hasAnchor && !slices.Contains(anchorsOf(files[page]), anchor) {
				t.Errorf("%s refers to %s, but that page has no such heading", name, target)
			}
		}
	}
}

func TestTheIndexListsEveryPage(t *testing.T) {
	const index = "docs/README.md"
	files := readFiles(t)
	listed := append(targetsOf(index, files[index]), index)
	for name := range files {
		isPage := strings.HasPrefix(name, "docs/") && path.Ext(name) == ".md"
		if isPage && !slices.Contains(listed, name) {
			t.Errorf("%s does not list %s", index, name)
		}
	}
}
