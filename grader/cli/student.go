package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"grader/grader/csource"
	"grader/grader/desk"
	"grader/grader/exam"
	"grader/grader/lms"
	"grader/grader/text"
	"grader/internal/render"
)

// The three commands that students run. They read no settings: the desk has those.

func studentCommand(name, arguments, usage string, action cli.ActionFunc) *cli.Command {
	return &cli.Command{Name: name, Category: "The exam room", Usage: usage, ArgsUsage: arguments, Flags: []cli.Flag{socketFlag()}, Action: action}
}

func (a *app) pesetupCommand() *cli.Command {
	return studentCommand("pesetup", "", "for students: put the samples and handouts in this directory", a.pesetup)
}

func (a *app) submitCommand() *cli.Command {
	return studentCommand("submit", "FILE...", "for students: hand in files, as often as you like", a.submit)
}

func (a *app) checkCommand() *cli.Command {
	return studentCommand("check", "[FILE]", "for students: see what you have handed in, and try it, or FILE, on the sample", a.check)
}

func client(c *cli.Context) desk.Client { return desk.Client{Socket: c.String("socket")} }

func (a *app) pesetup(c *cli.Context) error {
	if err := needArguments(c, 0, 0); err != nil {
		return err
	}
	return eachExam(c, func(source string) error { return a.setUp(c, source) })
}

func sourcesOf(reply desk.Reply) []string { return append([]string{reply.Source}, reply.Others...) }

// eachExam visits the source of each exam at the desk.
func eachExam(c *cli.Context, visit func(source string) error) error {
	reply, err := client(c).Setup(c.Context)
	if err != nil {
		return err
	}
	for _, source := range reply.Sources {
		err = errors.Join(err, visit(source))
	}
	return err
}

func (a *app) setUp(c *cli.Context, source string) error {
	reply, err := client(c).SetupFor(c.Context, source)
	if err != nil {
		return err
	}
	for _, file := range reply.Sample {
		if err := a.create(filepath.Base(file.Name), file.Content); err != nil {
			return err
		}
	}
	if isProject(reply) {
		fmt.Fprintln(a.stdout, "Write your C files and headers in this folder. Try them with `check .`, and hand them all in with `submit .`.")
	} else if len(reply.Others) == 0 {
		fmt.Fprintf(a.stdout, "Write %s, hand it in with `submit %[1]s`, and then run `check`.\n", text.Line(reply.Source))
	} else {
		fmt.Fprintf(a.stdout, "Write %s. Try one with `check FILE`, and hand in any of them with `submit FILE...`.\n", text.Line(strings.Join(sourcesOf(reply), ", ")))
	}
	a.printDeadline(reply)
	return nil
}

func (a *app) submit(c *cli.Context) error {
	if err := needArguments(c, 1, math.MaxInt); err != nil {
		return err
	}
	files, send, err := filesToSubmit(c)
	if err != nil {
		return usage(fmt.Errorf("NOT submitted: %w", err))
	}
	reply, err := send(c.Context, files)
	if reply.Late {
		a.printReceipt("LATE: the desk keeps", reply)
	}
	if reply.Late && reply.LateCounts {
		return err
	} else if err != nil {
		return fmt.Errorf("NOT submitted: %w", err)
	}
	a.printReceipt("Submitted", reply)
	for _, file := range files {
		if len(file.Content) == 0 {
			a.warn(fmt.Sprintf("the file is empty; save %s in your editor, and submit again", text.Line(file.Name)))
		}
	}
	for _, file := range withNeighbours(files, filepath.Dir(c.Args().First()), reply)[len(files):] {
		if !slices.ContainsFunc(reply.Holds, func(h desk.Held) bool { return h.Name == file.Name }) {
			a.warn(fmt.Sprintf("the desk has no %s yet; if it is part of your answer, run `submit %[1]s`", text.Line(file.Name)))
		}
	}
	return nil
}

// filesToSubmit reads the named files, or a project's folder, and says how to send them.
func filesToSubmit(c *cli.Context) (files []desk.File, send func(context.Context, []desk.File) (desk.Reply, error), err error) {
	if c.NArg() == 1 && isProjectFolder(c, c.Args().First()) {
		files, err = readProject(c, c.Args().First())
		return files, client(c).SubmitWhole, err
	}
	for _, path := range c.Args().Slice() {
		content, err := readSource(path)
		if err != nil {
			return nil, nil, err
		}
		files = append(files, desk.File{Name: filepath.Base(path), Content: content})
	}
	return files, client(c).SubmitAll, nil
}

// withNeighbours adds the exam's other files that are in dir, and the headers of
// the student's own that they include.
func withNeighbours(files []desk.File, dir string, reply desk.Reply) []desk.File {
	names := sourcesOf(reply)
	if isProject(reply) {
		names, _ = fs.Glob(os.DirFS(dir), "*.[ch]")
	}
	for _, file := range files {
		names = append(names, csource.Includes(text.Decode(file.Content))...)
	}
	for i := 0; i < len(names); i++ {
		name := filepath.Base(names[i])
		wanted := slices.Contains(sourcesOf(reply), name) || (isProject(reply) || strings.HasSuffix(name, ".h")) && !slices.Contains(reply.Provided, name)
		if content, err := readSource(filepath.Join(dir, name)); err == nil && wanted && !slices.ContainsFunc(files, func(f desk.File) bool { return f.Name == name }) {
			files, names = append(files, desk.File{Name: name, Content: content}), append(names, csource.Includes(text.Decode(content))...)
		}
	}
	return files
}

// readSource reads just enough of an oversized file for the desk to refuse it.
func readSource(path string) ([]byte, error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil, fmt.Errorf("there is no file %s here; check its name with `ls`", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, lms.MaxSourceBytes+1))
}

func (a *app) check(c *cli.Context) error {
	if err := needArguments(c, 0, 1); err != nil {
		return err
	}
	path := c.Args().First()
	if isProjectFolder(c, path) {
		return a.tryProject(c, path)
	}
	if content, err := readSource(path); err == nil {
		return a.try(c, path, content)
	} else if path != "" {
		a.warn(err.Error())
	}
	return eachExam(c, func(source string) error {
		reply, err := client(c).CheckFor(c.Context, source)
		if err == nil || reply.Receipt != nil {
			a.printHeld(reply, func(name string) string {
				if isProject(reply) {
					return findIn(".", name)
				}
				return name
			})
		}
		if reply.Checked != nil {
			render.PrintTrial(a.stdout, reply.Checked)
		}
		return err
	})
}

// try checks a local file. One of another name stands for the exam's only source.
func (a *app) try(c *cli.Context, path string, content []byte) error {
	name, dir := filepath.Base(path), filepath.Dir(path)
	reply, err := client(c).SetupFor(c.Context, name)
	if err != nil {
		return err
	}
	if len(reply.Others) == 0 && len(reply.Sources) == 1 && !isProject(reply) && !strings.HasSuffix(name, ".h") {
		name = reply.Source
	}
	if reply, err = client(c).Try(c.Context, withNeighbours([]desk.File{{Name: name, Content: content}}, dir, reply)); err != nil {
		return err
	}
	a.printHeld(reply, func(held string) string { return cmp.Or(map[string]string{name: path}[held], filepath.Join(dir, held)) })
	fmt.Fprintf(a.stdout, "\nThis is a trial of %s as it is here. It hands nothing in.\n", text.Line(path))
	render.PrintTrial(a.stdout, reply.Checked)
	return nil
}

// printHeld says what the desk has, and whether the local files are the same.
func (a *app) printHeld(reply desk.Reply, localPath func(name string) string) {
	if reply.Receipt == nil {
		fmt.Fprintf(a.stdout, "You have submitted nothing yet. Run `submit %s`.\n", text.Line(strings.Replace(strings.Join(sourcesOf(reply), " "), desk.AnySource, ".", 1)))
		a.printDeadline(reply)
		return
	}
	if a.printReceipt("The desk holds", reply); reply.Late {
		fmt.Fprintln(a.stdout, "This version came LATE.")
	}
	fmt.Fprintln(a.stdout)
	for _, held := range reply.Holds {
		local := localPath(filepath.Base(held.Name))
		switch content, err := readSource(local); {
		case err != nil:
			fmt.Fprintf(a.stdout, "There is no %s here to compare it with.\n", text.Line(local))
		case exam.Digest(string(content)) != held.SHA256:
			fmt.Fprintf(a.stdout, "Your %s here DIFFERS from it. Submit again if you want this one marked.\n", text.Line(local))
		default:
			fmt.Fprintf(a.stdout, "Your %s here is the same.\n", text.Line(local))
		}
	}
}

func (a *app) printReceipt(title string, reply desk.Reply) {
	r, zone := reply.Receipt, time.Local
	if len(reply.Holds) == 0 { // a desk of the first release
		reply.Holds = []desk.Held{{Name: reply.Source}}
	}
	if !reply.Deadline.IsZero() {
		zone = reply.Deadline.Location()
	}
	fmt.Fprint(a.stdout, text.Safe(fmt.Sprintf(
		"%s %s, version %d, %d bytes.\nStudent:  %s\nExam:     %s, at the desk of %s\nTime:     %s\nSHA-256:  %s\n",
		title, reply.Holds[0].Name, r.Version, r.Size, reply.Student, reply.Exam, reply.Examiner, r.Time.In(zone).Format(desk.Clock), r.SHA256)))
	for _, held := range reply.Holds[1:] {
		fmt.Fprintf(a.stdout, "With:     %s, %d bytes, SHA-256 %s\n", text.Line(held.Name), held.Size, text.Line(held.SHA256))
	}
	a.printDeadline(reply)
}

func (a *app) printDeadline(reply desk.Reply) {
	if !reply.Deadline.IsZero() {
		fmt.Fprintln(a.stdout, "Deadline:", reply.Deadline.Format(desk.Clock))
	}
}
