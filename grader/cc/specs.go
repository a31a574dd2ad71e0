package cc

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const specsFile = "grader.specs"

// directLinker has gcc start gold itself. collect2 would come between them, and is needed only
// for link-time optimisation, or to find another linker that the exam's flags ask for. The star
// has braces of its own: beside a default choice, it would make gcc accept every unknown flag.
const directLinker = "*linker:\n%{flto*:collect2}" +
	"%{!flto*:%{fuse-ld=bfd|fuse-ld=lld|fuse-ld=mold:collect2;:ld.gold --no-map-whole-files}}\n\n"

// quickSpecs returns a spec file that makes linking with gold quicker, or "" if that does not
// work here. It names each of gcc's folders of libraries once: gold lists every folder that it
// is given, under each of its names, which can take a quarter of its time.
func (t *Toolchain) quickSpecs(ctx context.Context, dir string) string {
	about, _ := t.runUnconfined(ctx, "", "-print-search-dirs")
	_, list, _ := strings.Cut(about, "libraries: =")
	specs := directLinker + "*link_libgcc:\n-nostdlib"
	for _, folder := range distinctFolders(filepath.SplitList(strings.TrimSpace(list))) {
		specs += " -L" + folder
	}
	specs += "\n"

	path := filepath.Join(dir, specsFile)
	if os.WriteFile(path, []byte(specs), 0o600) != nil {
		return ""
	}
	_, err := t.runUnconfined(ctx, emptyProgram, goldLinker, "-specs="+path, "-o", filepath.Join(dir, "program"), "-xc", "-", mathsLibrary)
	if err != nil {
		return ""
	}
	return specs
}

// distinctFolders returns the paths that exist, without those that lead where an earlier one does.
func distinctFolders(paths []string) (distinct []string) {
	var seen []string
	for _, path := range paths {
		real, err := filepath.EvalSymlinks(path)
		if err == nil && !slices.Contains(seen, real) {
			seen, distinct = append(seen, real), append(distinct, path)
		}
	}
	return distinct
}
