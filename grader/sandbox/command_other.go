//go:build !linux

package sandbox

import "os/exec"

func launcherCommand(string, Kind, int) (*exec.Cmd, error) { return nil, Supported() }

func scratchDir() string { return "" }

func spareUID() int { return -1 }
