package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"grader/grader/config"
	"grader/grader/suite"
	"grader/grader/text"
)

// readSamples returns the inputs that --sample names for a model. A folder is one case if it holds
// several of the model's inputs, and otherwise stands for the samples in it.
func readSamples(given []string, model string) (samples []string, err error) {
	for _, path := range given {
		paths, err := samplesAt(path, model)
		if err != nil {
			return nil, err
		}
		for _, path := range paths {
			sample, err := suite.ReadInput(path, partsIn(path, model))
			if err != nil {
				return nil, fmt.Errorf("%w; give --sample a file with one valid input", err)
			}
			samples = append(samples, text.AsUTF8(sample))
		}
	}
	return samples, nil
}

// samplesAt returns a folder's .in files and folders of inputs, or if it has none, all its files.
func samplesAt(path, model string) ([]string, error) {
	entries, err := os.ReadDir(path)
	if err != nil || len(partsIn(path, model)) > 1 {
		return []string{path}, nil
	}
	var inputs, others []string
	for _, entry := range entries {
		name, inner := entry.Name(), filepath.Join(path, entry.Name())
		switch {
		case strings.HasPrefix(name, "."):
		case entry.IsDir():
			if len(partsIn(inner, model)) > 0 {
				inputs = append(inputs, inner)
			}
		case filepath.Ext(name) == ".in":
			inputs = append(inputs, inner)
		case filepath.Ext(name) != ".out" && filepath.Ext(name) != ".c":
			others = append(others, inner)
		}
	}
	if inputs == nil {
		inputs = others
	}
	if inputs == nil {
		return nil, fmt.Errorf("%s holds no sample; put each input there as NAME.in", path)
	}
	return inputs, nil
}

// partsIn returns the files of a folder that are inputs to a model: its arguments, its standard
// input, and those that the arguments or the model name, unless it writes them.
func partsIn(folder, model string) (parts []string) {
	var arguments []string
	for _, part := range []string{config.Args, config.Argv} {
		content, _ := os.ReadFile(filepath.Join(folder, part))
		arguments = append(arguments, strings.Fields(text.Decode(content))...)
	}
	packed := strings.Join(strings.Fields(model), "")
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		name := entry.Name()
		isStream := slices.Contains([]string{config.Args, config.Argv, config.Stdin}, name)
		isNamed := slices.Contains(arguments, name) || strings.Contains(model, strconv.Quote(name))
		isWritten := strings.Contains(packed, strconv.Quote(name)+`,"w`)
		if isStream || isNamed && !isWritten {
			parts = append(parts, name)
		}
	}
	return parts
}
