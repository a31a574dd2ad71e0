package main

import (
	"maps"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// layers reads the table of packages in the architecture page, and returns each one's row.
func layers(t *testing.T) map[string]int {
	page, err := os.ReadFile("docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(string(page), "## Packages\n")
	table, _, _ = strings.Cut(table, "\n## ")
	rows := map[string]int{}
	for row, line := range strings.Split(table, "\n") {
		cells := strings.Split(line, "|")
		if len(cells) < 3 {
			continue
		}
		for _, name := range regexp.MustCompile("`([^`]+)`").FindAllStringSubmatch(cells[1], -1) {
			rows[strings.TrimSuffix("grader/"+name[1], "/main.go")] = row
		}
	}
	return rows
}

func TestEachPackageImportsOnlyFromRowsBelow(t *testing.T) {
	rows := layers(t)
	listing, err := exec.Command("go", "list", "-f", `{{if .GoFiles}}{{.ImportPath}} {{join .Imports " "}}{{end}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	gone := maps.Clone(rows)
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		row, isListed := rows[paths[0]]
		delete(gone, paths[0])
		if !isListed {
			t.Errorf("docs/architecture.md does not list %s", paths[0])
		}
		for _, imported := range paths[1:] {
			if other, isOurs := rows[imported]; isListed && isOurs && other <= row {
				t.Errorf("%s imports %s, which docs/architecture.md does not put below it", paths[0], imported)
			}
		}
	}
	for path := range gone {
		t.Errorf("docs/architecture.md lists %s, which does not exist", path)
	}
}
