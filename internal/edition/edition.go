// Package edition says which grader this is.
package edition

import (
	"runtime/debug"
	"strings"
)

// Describe returns the version and the commit that the binary was built from, as far as Go recorded them.
func Describe() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "unknown"
	}
	described := strings.Replace(info.Main.Version, "(devel)", "development", 1)
	for _, setting := range info.Settings {
		if setting.Key == "vcs.revision" {
			// A version that Go made up only repeats the commit.
			if short := setting.Value[:min(len(setting.Value), 12)]; strings.Contains(described, short) {
				described = "commit " + short
			} else {
				described += ", commit " + short
			}
		} else if setting.Key == "vcs.modified" && setting.Value == "true" {
			described += " with changes"
		}
	}
	return described
}
