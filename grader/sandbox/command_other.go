//go:build !linux

package sandbox

import "os/exec"

func launcherCommand(string, Kind, int) (*exec.Cmd, error) { return nil, Supported() }

func spareUID() int { return -1 }
