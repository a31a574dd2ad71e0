package desk

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"

	"grader/grader/config"
	"grader/grader/lms"
	"grader/grader/text"
	"grader/internal/c/project"
)

// Clock is how times are shown to students and the examiner.
const Clock = "2006-01-02 15:04:05 -07:00"

var headerName = regexp.MustCompile(`^\w[\w.+-]{0,97}\.h$`)

// AnySource stands among a desk's sources for a project, whose files may have any names.
const AnySource = config.AnySource

func (s *Server) takesProject() bool {
	return s.Source == AnySource || slices.Contains(s.Others, AnySource)
}

// receive reads a request's files, if the exam has a use for them.
func (s *Server) receive(req request, from io.Reader, reply *Reply) (files []File, err error) {
	announced := append([]Held{{Name: req.Name, Size: req.Size}}, req.More...)
	for _, file := range announced {
		name := text.Line(text.Clip(file.Name, 1, 100))
		switch {
		case slices.Contains(s.Provided, file.Name):
			return nil, fmt.Errorf("%s is the examiner's, and your copy is never used; submit again without it", name)
		case s.takesProject() && (!project.IsCode(file.Name) || project.FileName(file.Name) != file.Name):
			return nil, fmt.Errorf("%s is not a C file or header with a plain name; use letters, digits, - and _, and submit again", name)
		case !s.takesProject() && file.Name != s.Source && !slices.Contains(s.Others, file.Name) && !headerName.MatchString(file.Name):
			return nil, fmt.Errorf("the file must be called %s, not %s; rename it and submit again", strings.Join(slices.Concat(reply.Sources, s.Others), " or "), name)
		case file.Size < 0 || file.Size > lms.MaxSourceBytes:
			return nil, fmt.Errorf("the file is too large, at over %d MB; submit the C source, not the compiled program", lms.MaxSourceBytes>>20)
		case len(announced) > mostFiles:
			return nil, errFull
		}
	}
	for _, file := range announced {
		content := make([]byte, file.Size)
		if _, err := io.ReadFull(from, content); err != nil {
			return nil, errors.New("the file did not arrive whole; submit it again")
		}
		files = over(files, []File{{file.Name, content}})
	}
	return files, nil
}

func (s *Server) isLate(at time.Time, reply *Reply) bool {
	return !reply.Deadline.IsZero() && at.Truncate(time.Second).After(reply.Deadline.Add(s.Grace))
}

func (s *Server) submit(req request, from io.Reader, reply *Reply) (err error) {
	defer func() {
		if err != nil && reply.Receipt == nil {
			s.Log(reply.Student, "refused: "+err.Error())
		}
	}()
	files, err := s.receive(req, from, reply)
	if err != nil {
		return err
	}
	// The last byte's time counts, or a slow client could keep working.
	now := time.Now()
	if reply.Receipt, files, err = s.Store.add(reply.Student, files, req.Whole && s.takesProject(), now); errors.Is(err, errFull) {
		return err
	} else if err != nil {
		return fmt.Errorf("the desk could not store the file; tell the examiner at once: %w", err)
	}
	event := fmt.Sprintf("submitted version %d (%.12s)", reply.Receipt.Version, reply.Receipt.SHA256)
	if reply.Holds, reply.Late = describe(files), s.isLate(now, reply); !reply.Late {
		s.Log(reply.Student, event)
		return nil
	}
	s.Log(reply.Student, event+", too late")
	outcome := "the desk keeps it for an appeal, but your last submission before the deadline, if any, stands"
	if s.LateCounts {
		outcome = "the desk keeps it, and it counts, less the cost of lateness, if that gives the better mark"
	}
	return fmt.Errorf("too late: the deadline was %s and it is now %s; %s", reply.Deadline.Format(Clock), now.In(reply.Deadline.Location()).Format(Clock), outcome)
}

// check tries the last version, with any local files over it. It holds nothing
// that submit needs while it waits or works.
func (s *Server) check(ctx context.Context, exam *Server, u *user, local []File, isWhole bool, reply *Reply) error {
	leave, ok := s.enter(&u.checks, 1)
	if !ok {
		reply.Busy = true
		return errors.New("your last check is still running; wait for it")
	}
	defer leave()
	receipt, held, err := exam.Store.latest(reply.Student)
	if reply.Receipt, reply.Holds = receipt, describe(held); receipt == nil && local == nil || err != nil {
		return err
	}
	reply.Late = receipt != nil && exam.isLate(receipt.Time, reply)
	select {
	case s.checking <- struct{}{}:
		defer func() { <-s.checking }()
	case <-ctx.Done():
		return errors.New("the desk is closing; your submission is safe")
	}
	if isWhole {
		held = nil
	}
	files, only := over(local, held), ""
	if local != nil {
		only = local[0].Name
	}
	if exam.CheckFiles != nil {
		reply.Checked, err = exam.CheckFiles(ctx, files, only)
	} else {
		reply.Checked, err = exam.Check(ctx, files[0].Content)
	}
	if err != nil {
		s.Log(reply.Student, "could not be checked: "+err.Error())
		return errors.New("the desk could not run the check, but your submission is safe; tell the examiner")
	}
	return nil
}
