package autograder

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"

	"gopkg.in/yaml.v3"

	"grader/grader/config"
	"grader/grader/yamlfile"
)

// addSettings adds one exam's settings and the files that they name, which keep their
// places beside each other. It returns the name of the settings. The path of the
// examiner's is empty if there are only the built-in ones.
func (c contents) addSettings(settingsPath, exam string, files []string) (name string, err error) {
	all := append([]string{cmp.Or(settingsPath, config.FileName)}, files...)
	for i := range all {
		all[i], err = filepath.Abs(all[i])
		if err != nil {
			return "", err
		}
	}
	root := folderAround(all)
	nameOf := func(file string) string { return path.Join("exam", relative(root, file)) }
	for i, file := range files {
		c[nameOf(all[i+1])], err = os.ReadFile(file)
		if err != nil {
			return "", err
		}
	}
	var written []byte
	if settingsPath != "" {
		written, err = os.ReadFile(settingsPath)
		if err != nil {
			return "", err
		}
	}
	parsed, err := yamlfile.Parse(settingsPath, written)
	if err != nil {
		return "", err
	}
	name = nameOf(all[0])
	c[name], err = yaml.Marshal(mover{folder: filepath.Dir(all[0]), files: all[1:]}.copyOf(excerpt(parsed, exam)))
	return name, err
}

// folderAround returns the deepest one that holds all of some absolute paths.
func folderAround(paths []string) string {
	folder := filepath.Dir(paths[0])
	for slices.ContainsFunc(paths, func(file string) bool { return !filepath.IsLocal(relative(folder, file)) }) && folder != filepath.Dir(folder) {
		folder = filepath.Dir(folder)
	}
	return folder
}

// relative takes two absolute paths.
func relative(folder, file string) string {
	within, _ := filepath.Rel(folder, file)
	return filepath.ToSlash(within)
}

// excerpt leaves out the other exams, and the lists of students.
func excerpt(file *yamlfile.File, exam string) *yaml.Node {
	kept := &yaml.Node{Kind: yaml.MappingNode}
	file.Pairs(file.Root, func(key, value *yaml.Node) {
		switch key.Value {
		case "defaults", "repairs", "zone":
			kept.Content = append(kept.Content, key, value)
		case "exams":
			file.Pairs(value, func(name, settings *yaml.Node) {
				if name.Value == exam {
					kept.Content = append(kept.Content, key, &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{name, settings}})
				}
			})
		}
	})
	return kept
}

// A mover makes settings that hold on another machine. Its paths are absolute.
type mover struct {
	// folder is that of the settings, and files are those that go with them.
	folder string
	files  []string
	// inside are the anchors that are being written out.
	inside []*yaml.Node
}

// copyOf writes each alias out, since its anchor may have been left behind. It makes the
// paths of files relative, and drops the comments.
func (m mover) copyOf(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		if slices.Contains(m.inside, node.Alias) {
			return &yaml.Node{Kind: yaml.MappingNode} // merging a mapping into itself adds nothing
		}
		m.inside = append(slices.Clip(m.inside), node.Alias)
		return m.copyOf(node.Alias)
	}
	copied := &yaml.Node{Kind: node.Kind, Tag: node.Tag, Value: node.Value}
	// The encoder cannot write every text back in the style that it came in.
	if node.Kind == yaml.ScalarNode && node.ShortTag() == "!!str" {
		copied.Style = yaml.DoubleQuotedStyle
	}
	if m.namesFile(node.Value) {
		copied.Value = relative(m.folder, node.Value)
	}
	for _, child := range node.Content {
		copied.Content = append(copied.Content, m.copyOf(child))
	}
	return copied
}

// namesFile reports whether a value is the absolute path of one of the files, or a pattern for one.
func (m mover) namesFile(value string) bool {
	value = filepath.Clean(value)
	return filepath.IsAbs(value) && slices.ContainsFunc(m.files, func(file string) bool {
		fits, _ := filepath.Match(filepath.Base(value), filepath.Base(file))
		return value == file || fits && filepath.Dir(value) == filepath.Dir(file)
	})
}
