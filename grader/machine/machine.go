// Package machine joins gcc, the sandbox and the cache into one place to build
// and run untrusted programs.
package machine

import (
	"context"
	"fmt"
	"sync"

	"golang.org/x/sync/errgroup"

	"grader/grader/cache"
	"grader/grader/cc"
	"grader/grader/sandbox"
)

// Options say how to open a Machine.
type Options struct {
	Sandbox sandbox.Kind
	// Hidden are the paths of answers and other students' work.
	Hidden []string
	// CacheDir is empty to keep nothing.
	CacheDir  string
	CacheSize int64
	// NoCache runs every job again. The grader's own tools are still kept.
	NoCache bool
}

// A Machine builds and runs programs. It is safe for concurrent use.
type Machine struct {
	Toolchain *cc.Toolchain
	Sandbox   sandbox.Kind
	// MostStack and NoForks are the sandbox's.
	MostStack int64
	NoForks   bool

	tools, runs         *cache.Cache
	identity            string
	compilers, programs *sandbox.Jail
	objects             *sync.Map
}

type tools struct {
	Abilities cc.Abilities
	Launcher  string
}

// Open finds gcc and a sandbox that passes its self-test. The Machine must be closed.
func Open(ctx context.Context, opts Options) (*Machine, error) {
	if err := sandbox.Supported(); err != nil {
		return nil, err
	}
	toolchain, err := cc.Find(ctx)
	if err != nil {
		return nil, err
	}
	m := &Machine{Toolchain: toolchain, tools: cache.Open(opts.CacheDir, opts.CacheSize), objects: &sync.Map{}}
	m.runs, m.identity = m.tools, toolchain.Identity+sandbox.Version()
	if opts.NoCache {
		m.runs = cache.Open("", 0)
	}
	built, err := cache.Keep(m.tools, m.identity, func() (tools, error) { return buildTools(ctx, toolchain) })
	if err != nil {
		return nil, err
	}
	toolchain.Abilities = built.Abilities
	view := toolchain.ProgramView()
	box, err := sandbox.Open(ctx, opts.Sandbox, built.Launcher, view.Readable, append([]string{opts.CacheDir}, opts.Hidden...))
	if err != nil {
		return nil, err
	}
	m.Sandbox, m.compilers, m.programs = box.Kind, box.NewJail(toolchain.CompilerView()), box.NewJail(view)
	m.MostStack, m.NoForks = box.MostStack, box.NoForks
	return m, nil
}

func buildTools(ctx context.Context, toolchain *cc.Toolchain) (built tools, err error) {
	var both errgroup.Group
	both.Go(func() (err error) {
		built.Abilities, err = toolchain.Probe(ctx)
		return err
	})
	both.Go(func() (err error) {
		built.Launcher, err = sandbox.BuildLauncher(ctx, toolchain.Path)
		return err
	})
	err = both.Wait()
	return built, err
}

// Close ends the sandbox's processes and trims the cache.
func (m *Machine) Close() {
	m.compilers.Close()
	m.programs.Close()
	m.tools.Prune()
}

// Share names a text that many programs will read or print, to keep the cache small.
func (m *Machine) Share(text string) { m.runs.Share(text) }

// Keep returns what create gave for the same key on a machine like m, or else calls it.
func Keep[T any](m *Machine, key string, create func() (T, error)) (T, error) {
	return cache.Keep(m.runs, m.logKey(key), create)
}

func (m *Machine) logKey(name string) string {
	return fmt.Sprint(m.identity, m.Sandbox, m.MostStack, m.NoForks, name)
}

// Runners build and run one program, and remember the outcomes.
type Runners struct {
	Compiler cc.Compiler
	Run      sandbox.Runner
	// Remembering returns Run with another way to run the jobs that it does not remember. Whoever
	// replaces Run must set this to nil.
	Remembering func(sandbox.Runner) sandbox.Runner
	// Rerun runs a job apart from Run, to see whether the outcome repeats.
	Rerun sandbox.Runner
	// Fresh always runs the job, and remembers nothing.
	Fresh sandbox.Runner
	// Object is the Compiler's, done once for all programs.
	Object func(ctx context.Context, name, source string) (sandbox.File, error)
	// Save keeps the outcomes so far for the next time.
	Save func()
}

// Afresh returns runners whose Run remembers nothing.
func (r Runners) Afresh() Runners {
	r.Run, r.Remembering = r.Fresh, nil
	return r
}

// Runners returns those that remember earlier jobs under the same name, such
// as a program's source.
func (m *Machine) Runners(name string) Runners {
	log := m.runs.JobLog(m.logKey(name))
	remembering := func(run sandbox.Runner) sandbox.Runner { return log.Runner("run", run, sandbox.Outcome.Repeatable) }
	return Runners{
		Compiler:    cc.Compiler{Toolchain: m.Toolchain, Run: log.Runner("gcc", notingInputs(m.compilers.Run, log), cc.Repeatable)},
		Run:         remembering(m.programs.Run),
		Remembering: remembering,
		Rerun:       log.Runner("rerun", m.programs.Run, sandbox.Outcome.Repeatable),
		Fresh:       m.programs.Run,
		Object:      m.object,
		Save:        log.Save,
	}
}

func (m *Machine) object(ctx context.Context, name, source string) (sandbox.File, error) {
	if made, ok := m.objects.Load(source); ok {
		return made.(sandbox.File), nil
	}
	made, err := cache.Keep(m.tools, m.identity+source, func() (sandbox.File, error) {
		return cc.Compiler{Toolchain: m.Toolchain, Run: m.compilers.Run}.Object(ctx, name, source)
	})
	if err == nil {
		m.objects.Store(source, made)
	}
	return made, err
}
