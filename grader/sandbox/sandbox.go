package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"time"
)

// A Kind is a way of confining programs.
type Kind string

const (
	Auto       Kind = "auto"
	Namespaces Kind = "namespaces"
	Landlock   Kind = "landlock"
	None       Kind = "none"
)

// ParseKind reads the value of --sandbox.
func ParseKind(name string) (Kind, error) {
	switch kind := Kind(name); kind {
	case Auto, Namespaces, Landlock, None:
		return kind, nil
	}
	return "", fmt.Errorf("there is no sandbox called %q; choose auto, namespaces, landlock or none", name)
}

// Remedy says how to make a kind work where its self-test fails.
func (k Kind) Remedy() string {
	if k == Namespaces {
		return "allow user namespaces: on Ubuntu, `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`; " +
			"elsewhere, `sudo sysctl user.max_user_namespaces=10000`; in a container, leave it to the landlock sandbox"
	}
	return "use Linux 5.13 or later with landlock among its security modules (the lsm= boot option)"
}

// Supported returns an error that names the ways to get Linux, if this is not it.
func Supported() error {
	if runtime.GOOS == "linux" {
		return nil
	}
	return errors.New("running students' programs needs Linux: use WSL2 on Windows (`wsl --install`), " +
		"a virtual machine such as Lima or UTM on macOS, or a Linux container or server")
}

// A Sandbox is a kind of confinement that has passed its self-test.
type Sandbox struct {
	Kind Kind
	// MostStack is the largest stack that a job gets, whatever it asks for.
	MostStack int64
	// NoForks is true where jobs cannot start processes or threads, because
	// something else already supervises this process's system calls.
	NoForks bool

	launcher string
	// hidden are paths that no View shows, even inside a readable folder.
	hidden []string
}

// Open returns the sandbox of the given kind, or for Auto the strongest that
// works here. The launcher comes from BuildLauncher, and libraries are the
// paths that it needs to run. No job will see the hidden paths.
func Open(ctx context.Context, kind Kind, launcher string, libraries, hidden []string) (*Sandbox, error) {
	kinds := []Kind{kind}
	if kind == Auto {
		kinds = []Kind{Namespaces, Landlock}
	}
	var failures strings.Builder
	for _, kind := range kinds {
		s := &Sandbox{Kind: kind, launcher: launcher, hidden: hidden}
		err := s.selfTest(ctx, libraries)
		switch {
		case err == nil:
			return s, nil
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case errors.Is(err, errNoMemoryPrograms):
			return nil, errNoMemoryPrograms
		case len(kinds) == 1:
			return nil, &UnavailableError{kind, err}
		}
		fmt.Fprintf(&failures, "\n  %s: %v\n    To mend it, %s.", kind, err, kind.Remedy())
	}
	return nil, fmt.Errorf("no sandbox works on this machine:%s\n"+
		"On a machine that you can afford to lose, --sandbox none runs the programs unconfined", &failures)
}

var errNoMemoryPrograms = errors.New("this machine runs no program from memory; allow it with `sudo sysctl vm.memfd_noexec=1`")

// An UnavailableError says why the kind that was asked for does not work.
type UnavailableError struct {
	Kind  Kind
	Cause error
}

func (e *UnavailableError) Error() string {
	return fmt.Sprintf("the %s sandbox does not work on this machine: %v; to mend it, %s", e.Kind, e.Cause, e.Kind.Remedy())
}

// selfTest runs a real job that tries to reach outside.
func (s *Sandbox) selfTest(ctx context.Context, libraries []string) error {
	outside, err := os.Executable()
	if s.Kind == None {
		outside = ""
	} else if err != nil {
		return err
	}
	jail := s.NewJail(View{Readable: libraries})
	defer jail.Close()
	outcome, err := jail.Run(ctx, Job{
		Args:    []string{"launcher", "probe", outside},
		Program: s.launcher,
		Limits:  Limits{CPU: 5 * time.Second, Wall: 10 * time.Second, Memory: 64 << 20, Stack: 4 << 30, Output: 1 << 10, Disk: 1 << 20},
	})
	if err != nil {
		return err
	}
	if _, err := fmt.Sscan(outcome.Stderr, &s.MostStack, &s.NoForks); err != nil || !outcome.Succeeded() {
		return fmt.Errorf("the self-test failed: %s", strings.TrimSpace(cmp.Or(outcome.Stdout, outcome.Stderr)))
	}
	return nil
}
