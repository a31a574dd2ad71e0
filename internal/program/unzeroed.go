package program

import (
	"context"
	"slices"
	"strings"
)

const (
	zeroing = "-ftrivial-auto-var-init="
	// A frame of a kilobyte takes about as long to zero as a call does.
	frameWarning = "-Wstack-usage=1024"
)

// Unzeroed builds the program again with its local variables left unset, as plain
// gcc leaves them. It returns nil if that is no other program.
func (p *Program) Unzeroed(ctx context.Context) (*Program, error) {
	unit := p.Unit
	if !p.Runners.Compiler.ZeroesVariables() || slices.ContainsFunc(unit.Flags, func(flag string) bool { return strings.HasPrefix(flag, zeroing) }) {
		return nil, nil
	}
	flags := append(slices.Clone(unit.Flags), zeroing+"uninitialized")
	unit.Flags = append(WithoutWarnings(flags), frameWarning)
	plain, err := Build(ctx, p.Terms, p.Runners, unit)
	if err != nil || plain.Failure != "" || plain.Binary == p.Binary {
		return nil, err
	}
	plain.Unit.Flags, plain.reading, plain.LargeFrames = flags, p.reading, strings.Contains(plain.Output, "stack usage")
	return plain, nil
}

// WithoutWarnings returns a copy of gcc's flags without those about warnings. It keeps
// -Wl, and its like, which pass options on.
func WithoutWarnings(flags []string) []string {
	return slices.DeleteFunc(slices.Clone(flags), func(flag string) bool {
		return flag == "-w" || strings.HasPrefix(flag, "-W") && !strings.Contains(flag, ",")
	})
}
