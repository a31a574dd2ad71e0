package autograder

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"time"

	"grader/grader/lms"
)

// metadata is the part of Gradescope's submission_metadata.json that bears on a mark.
type metadata struct {
	CreatedAt time.Time `json:"created_at"`
	Users     []struct {
		Email string `json:"email"`
	} `json:"users"`
	Previous []struct {
		At time.Time `json:"submission_time"`
	} `json:"previous_submissions"`
}

// readUpload says whose an upload is, and when it came. An image that is run by hand has no
// such file, and then the upload is nobody's and has no time.
func readUpload(path string) (*lms.Upload, error) {
	var m metadata
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, &m)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot read %s: %w", path, err)
	}
	upload := &lms.Upload{At: m.CreatedAt}
	for _, user := range m.Users {
		upload.IDs = append(upload.IDs, user.Email)
	}
	upload.IDs = slices.DeleteFunc(upload.IDs, func(id string) bool { return id == "" })
	if len(upload.IDs) == 0 {
		upload.IDs = []string{"upload"}
	}
	for _, earlier := range m.Previous {
		if !earlier.At.IsZero() && !m.CreatedAt.IsZero() {
			upload.Earlier = append(upload.Earlier, earlier.At)
		}
	}
	return upload, nil
}
