package desk

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"sync"
	"time"

	"grader/grader/lms"
	"grader/grader/result"
	"grader/grader/text"
)

const (
	// patience is how long a client may take to send, or to take its reply.
	patience = 10 * time.Second
	// mostConnections is how many one user may have open.
	mostConnections = 4
	longestRequest  = 4 << 10
)

// A Server is the desk for one exam. Its functions are called concurrently.
type Server struct {
	Exam, Source string
	Store        *Store
	Sample       []File
	// Deadline returns a student's, extension included, or zero for none.
	Deadline func(student string) time.Time
	// Check builds a file and tries it on the sample.
	Check func(ctx context.Context, content []byte) (*result.Result, error)
	// Checks is how many may run at once.
	Checks int
	// Log is told of each submission, taken or refused. It must not block.
	Log func(student, event string)

	// Also are the other exams that this desk takes. A request goes to the one
	// whose Source it names, and otherwise to this one.
	Also []*Server

	checking chan struct{}
	mu       sync.Mutex
	users    map[uint32]*user
}

type user struct {
	name func() string
	// connections and checks count what the user has under way.
	connections, checks int
}

// Serve answers until ctx ends, and then finishes the submissions under way.
func (s *Server) Serve(ctx context.Context, listener *net.UnixListener) {
	s.checking, s.users = make(chan struct{}, s.Checks), map[uint32]*user{}
	defer context.AfterFunc(ctx, func() { listener.Close() })()
	var clients sync.WaitGroup
	defer clients.Wait()
	for {
		conn, err := listener.AcceptUnix()
		if errors.Is(err, net.ErrClosed) {
			return
		} else if err != nil {
			time.Sleep(10 * time.Millisecond) // out of descriptors, for now
			continue
		}
		clients.Go(func() {
			defer conn.Close()
			reply := s.serve(ctx, conn)
			conn.SetWriteDeadline(time.Now().Add(patience))
			json.NewEncoder(conn).Encode(reply)
		})
	}
}

// enter counts one more of something under way, if fewer than most are.
func (s *Server) enter(count *int, most int) (leave func(), ok bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if *count >= most {
		return nil, false
	}
	*count++
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		*count--
	}, true
}

func (s *Server) user(uid uint32) *user {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.users[uid] == nil {
		s.users[uid] = &user{name: sync.OnceValue(func() string { return loginName(uid) })}
	}
	return s.users[uid]
}

func (s *Server) serve(ctx context.Context, conn *net.UnixConn) Reply {
	uid, err := peerUID(conn)
	if err != nil {
		return Reply{Refusal: err.Error()}
	}
	u := s.user(uid)
	leave, ok := s.enter(&u.connections, mostConnections)
	if !ok {
		return Reply{Refusal: "too many of your commands are under way; stop them and try again", Busy: true}
	}
	defer leave()

	conn.SetReadDeadline(time.Now().Add(patience))
	defer context.AfterFunc(ctx, func() { conn.SetReadDeadline(time.Now().Add(time.Second)) })()
	reader := bufio.NewReaderSize(conn, longestRequest)
	var req request
	if line, err := reader.ReadSlice('\n'); err != nil || json.Unmarshal(line, &req) != nil {
		return Reply{Refusal: "the desk got no request that it understands; use the examiner's own copy of the command"}
	}
	exam, sources := s, []string{s.Source}
	for _, other := range s.Also {
		if sources = append(sources, other.Source); other.Source == req.Name {
			exam = other
		}
	}
	reply := Reply{Student: u.name(), Exam: exam.Exam, Source: exam.Source, Sources: sources, Deadline: exam.Deadline(u.name())}
	switch req.Op {
	case opSetup:
		reply.Sample = exam.Sample
	case opSubmit:
		err = exam.submit(req, reader, &reply)
	case opCheck:
		err = s.check(ctx, exam, u, &reply)
	default:
		err = errors.New("the desk does not know this request; use the examiner's own copy of the command")
	}
	if err != nil {
		reply.Refusal = err.Error()
	}
	return reply
}

// Clock is how times are shown to students and the examiner.
const Clock = "2006-01-02 15:04:05 -07:00"

func (s *Server) submit(req request, from io.Reader, reply *Reply) (err error) {
	defer func() {
		if err != nil {
			s.Log(reply.Student, "refused: "+err.Error())
		}
	}()
	switch {
	case req.Name != s.Source:
		return fmt.Errorf("the file must be called %s, not %s; rename it and submit again", strings.Join(reply.Sources, " or "), text.Line(text.Clip(req.Name, 1, 100)))
	case req.Size < 0 || req.Size > lms.MaxSourceBytes:
		return fmt.Errorf("the file is too large, at over %d MB; submit the C source, not the compiled program", lms.MaxSourceBytes>>20)
	}
	content := make([]byte, req.Size)
	if _, err := io.ReadFull(from, content); err != nil {
		return errors.New("the file did not arrive whole; submit it again")
	}
	// The last byte's time counts, or a slow client could keep working.
	now := time.Now()
	if !reply.Deadline.IsZero() && now.Truncate(time.Second).After(reply.Deadline) {
		return fmt.Errorf("too late: the deadline was %s and it is now %s; your last submission before it, if any, stands",
			reply.Deadline.Format(Clock), now.In(reply.Deadline.Location()).Format(Clock))
	}
	if reply.Receipt, err = s.Store.Add(reply.Student, content, now); errors.Is(err, errFull) {
		return err
	} else if err != nil {
		return fmt.Errorf("the desk could not store the file; tell the examiner at once: %w", err)
	}
	s.Log(reply.Student, fmt.Sprintf("submitted version %d (%.12s)", reply.Receipt.Version, reply.Receipt.SHA256))
	return nil
}

// check holds nothing that submit needs while it waits or works.
func (s *Server) check(ctx context.Context, exam *Server, u *user, reply *Reply) error {
	leave, ok := s.enter(&u.checks, 1)
	if !ok {
		reply.Busy = true
		return errors.New("your last check is still running; wait for it")
	}
	defer leave()
	receipt, content, err := exam.Store.Latest(reply.Student)
	if reply.Receipt = receipt; receipt == nil || err != nil {
		return err
	}
	select {
	case s.checking <- struct{}{}:
		defer func() { <-s.checking }()
	case <-ctx.Done():
		return errors.New("the desk is closing; your submission is safe")
	}
	if reply.Checked, err = exam.Check(ctx, content); err != nil {
		s.Log(reply.Student, "could not be checked: "+err.Error())
		return errors.New("the desk could not run the check, but your submission is safe; tell the examiner")
	}
	return nil
}
