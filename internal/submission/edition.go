package submission

import (
	"crypto/sha256"
	"debug/elf"
	"fmt"
	"os"
	"runtime/debug"
	"strings"
)

// Edition returns the version and the commit that the binary was built from. Where
// Go recorded neither, as under -buildvcs=false, the build's own id stands in.
func Edition() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		info = &debug.BuildInfo{}
	}
	described := strings.TrimPrefix(info.Main.Version, "(devel)")
	for _, setting := range info.Settings {
		if short := setting.Value[:min(len(setting.Value), 12)]; setting.Key == "vcs.revision" {
			// A version that Go made up only repeats the commit.
			if strings.Contains(described, short) {
				described = ""
			}
			described = strings.TrimPrefix(described+", commit "+short, ", ")
		} else if setting.Key == "vcs.modified" && setting.Value == "true" {
			described += " with changes"
		}
	}
	if described == "" {
		return "unknown commit" + buildID()
	}
	return described
}

func buildID() string {
	self, _ := os.Executable()
	file, err := elf.Open(self)
	if err != nil {
		return ""
	}
	defer file.Close()
	note := file.Section(".note.go.buildid")
	if note == nil {
		return ""
	}
	id, _ := note.Data()
	return fmt.Sprintf(", build %.6x", sha256.Sum256(id))
}
