package sandbox

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// launcherCommand runs the launcher from memory, so that there is no file to
// clean up or to tamper with. The caller closes ExtraFiles[0].
func launcherCommand(binary string, kind Kind, spare int) (*exec.Cmd, error) {
	fd, err := unix.MemfdCreate("grader-launcher", unix.MFD_CLOEXEC|unix.MFD_EXEC)
	if err == unix.EINVAL { // before Linux 6.3, every such file can be run
		fd, err = unix.MemfdCreate("grader-launcher", unix.MFD_CLOEXEC)
	}
	if err == unix.EACCES {
		return nil, errNoMemoryPrograms
	} else if err != nil {
		return nil, fmt.Errorf("hold the launcher in memory: %w", err)
	}
	file := os.NewFile(uintptr(fd), "launcher")
	if _, err := file.WriteString(binary); err != nil {
		file.Close()
		return nil, err
	}
	// A session of its own keeps Ctrl-C for the grader, which hangs up in order.
	attributes := &syscall.SysProcAttr{Setsid: true}
	if kind == Namespaces {
		attributes.Cloneflags = unix.CLONE_NEWUSER | unix.CLONE_NEWPID | unix.CLONE_NEWNS |
			unix.CLONE_NEWNET | unix.CLONE_NEWIPC | unix.CLONE_NEWUTS
		attributes.UidMappings = idMap(os.Geteuid(), spare)
		attributes.GidMappings = idMap(os.Getegid(), spare)
		attributes.GidMappingsEnableSetgroups = spare >= 0
	}
	return &exec.Cmd{Path: "/proc/self/fd/3", ExtraFiles: []*os.File{file}, SysProcAttr: attributes}, nil
}

func idMap(own, spare int) []syscall.SysProcIDMap {
	ids := []syscall.SysProcIDMap{{ContainerID: 0, HostID: own, Size: 1}}
	if spare >= 0 {
		ids = append(ids, syscall.SysProcIDMap{ContainerID: spare, HostID: spare, Size: 1})
	}
	return ids
}

// scratchDir prefers memory, where making files is several times quicker than on
// a disk, unless TMPDIR is set or /dev/shm is as small as Docker's.
func scratchDir() string {
	const memory = "/dev/shm"
	var fs unix.Statfs_t
	if os.Getenv("TMPDIR") == "" && unix.Statfs(memory, &fs) == nil &&
		fs.Bavail*uint64(fs.Bsize) > 1<<30 && unix.Access(memory, unix.W_OK) == nil {
		return memory
	}
	return os.TempDir()
}

// spareUID returns the user that jobs become when the grader is root, or -1
// when they cannot change user: some containers have only one.
func spareUID() int {
	const nobody = 65534
	if os.Geteuid() != 0 {
		return -1
	}
	var capabilities [2]unix.CapUserData
	const needed = 1<<unix.CAP_SETUID | 1<<unix.CAP_SETGID | 1<<unix.CAP_KILL
	err := unix.Capget(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &capabilities[0])
	if err != nil || capabilities[0].Effective&needed != needed {
		return -1
	}
	ranges, _ := os.ReadFile("/proc/self/uid_map")
	for line := range strings.Lines(string(ranges)) {
		var first, outside, count int64
		if _, err := fmt.Sscan(line, &first, &outside, &count); err == nil && first <= nobody && nobody < first+count {
			return nobody
		}
	}
	return -1
}
