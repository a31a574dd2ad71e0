package cli

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"grader/grader/desk"
	"grader/grader/text"
	"grader/internal/c/project"
	"grader/internal/render"
)

// A project is handed in and tried as a whole folder.

func isProject(reply desk.Reply) bool { return slices.Contains(sourcesOf(reply), desk.AnySource) }

// isProjectFolder reports whether path is a folder, and the desk takes a project.
func isProjectFolder(c *cli.Context, path string) bool {
	info, err := os.Stat(path)
	if err != nil || !info.IsDir() {
		return false
	}
	reply, err := client(c).SetupFor(c.Context, desk.AnySource)
	return err != nil || isProject(reply) // the next request says that no desk answers
}

// readProject returns the student's own C files and headers in dir, and in the folders in it.
func readProject(c *cli.Context, dir string) (files []desk.File, err error) {
	reply, err := client(c).SetupFor(c.Context, desk.AnySource)
	if err != nil {
		return nil, err
	}
	paths := map[string]string{}
	err = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		name, isHidden := project.FileName(path), strings.HasPrefix(entry.Name(), ".") && path != dir
		switch {
		case isHidden && entry.IsDir():
			return fs.SkipDir
		case isHidden, entry.IsDir(), !project.IsCode(name), slices.Contains(reply.Provided, name):
			return nil
		case paths[name] != "":
			return fmt.Errorf("%s and %s have the same name; rename or remove one", text.Line(paths[name]), text.Line(path))
		}
		content, err := readSource(path)
		files, paths[name] = append(files, desk.File{Name: name, Content: content}), path
		return err
	})
	if err == nil && files == nil {
		err = fmt.Errorf("there is no C file in %s; name the folder that has your program", text.Line(dir))
	}
	return files, err
}

func (a *app) tryProject(c *cli.Context, dir string) error {
	files, err := readProject(c, dir)
	if err != nil {
		return err
	}
	reply, err := client(c).TryWhole(c.Context, files)
	if err != nil {
		return err
	}
	a.printHeld(reply, func(name string) string { return findIn(dir, name) })
	fmt.Fprintf(a.stdout, "\nThis is a trial of the %s in %s as they are here. It hands nothing in.\n", text.Count(len(files), "file"), text.Line(dir))
	render.PrintTrial(a.stdout, reply.Checked)
	return nil
}

// findIn returns the path of the file that the desk holds as name, in dir or a folder in it.
func findIn(dir, name string) string {
	for _, folders := range []string{"", "*/", "*/*/"} {
		matches, _ := fs.Glob(os.DirFS(dir), folders+"*")
		at := slices.IndexFunc(matches, func(path string) bool { return project.FileName(path) == name })
		if at >= 0 {
			return filepath.Join(dir, matches[at])
		}
	}
	return filepath.Join(dir, name)
}
