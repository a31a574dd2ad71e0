package desk

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"os/exec"
	osuser "os/user"
	"strconv"
	"strings"
)

// Listen opens the socket to every user, in place of one that a killed desk
// left. The caller removes path when it is done.
func Listen(path string) (*net.UnixListener, error) {
	if conn, err := net.Dial("unix", path); err == nil {
		defer conn.Close()
		owner, _ := peerUID(conn.(*net.UnixConn))
		return nil, fmt.Errorf("%s is listening on %s already; stop that desk, or choose another path with --socket", loginName(owner), path)
	}
	if info, err := os.Lstat(path); err == nil && info.Mode().Type() != fs.ModeSocket {
		return nil, fmt.Errorf("%s exists and is not a socket; remove it, or choose another path with --socket", path)
	}
	// Renaming leaves no moment in which a student could take the name.
	draft := path + "." + strconv.Itoa(os.Getpid())
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: draft, Net: "unix"})
	if err != nil {
		return nil, fmt.Errorf("%w; give --socket a path of under 100 characters, in a folder that students can enter", err)
	}
	if err := errors.Join(os.Chmod(draft, 0o666), os.Rename(draft, path)); err != nil {
		listener.Close()
		return nil, fmt.Errorf("%w; choose another path with --socket", err)
	}
	listener.SetUnlinkOnClose(false)
	return listener, nil
}

// loginName returns a user's name, or the number if there is no usable one.
func loginName(uid uint32) string {
	id := strconv.FormatUint(uint64(uid), 10)
	var name string
	if u, err := osuser.LookupId(id); err == nil {
		name = u.Username
	} else if entry, err := exec.Command("getent", "passwd", id).Output(); err == nil {
		// Built without cgo, Go cannot see the users of a directory service.
		name, _, _ = strings.Cut(string(entry), ":")
	}
	if name == "" || name[0] == '.' || strings.Contains(name, "/") {
		return id
	}
	return name
}
