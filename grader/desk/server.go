package desk

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"net"
	"slices"
	"sync"
	"time"

	"grader/grader/result"
)

const (
	// patience is how long a client may take to send, or to take its reply.
	patience = 10 * time.Second
	// mostConnections is how many one user may have open.
	mostConnections = 4
	longestRequest  = 32 << 10
)

// A Server is the desk for one exam. Its functions are called concurrently.
type Server struct {
	Exam, Source string
	// Others are the further files of the exam and its questions. A header of the
	// student's own is taken too, but none of Provided.
	Others, Provided []string
	Store            *Store
	Sample           []File
	// Deadline returns a student's, extension included, or zero for none.
	Deadline func(student string) time.Time
	// Grace is how long after that nothing is late yet. LateCounts is true if late
	// work may get some credit.
	Grace      time.Duration
	LateCounts bool
	// CheckFiles builds a version and tries it on the sample. If only is set, it may
	// leave out the questions that have no such file. Check serves where it is nil.
	CheckFiles func(ctx context.Context, files []File, only string) (*result.Result, error)
	Check      func(ctx context.Context, content []byte) (*result.Result, error)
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

func (s *Server) asksFor(name string) bool {
	return s.Source == name || slices.Contains(s.Others, name)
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
		sources = append(sources, other.Source)
		fallsToProject := other.takesProject() && req.Name != "" && (req.Whole || !exam.asksFor(req.Name))
		if other.asksFor(req.Name) && !req.Whole || fallsToProject {
			exam = other
		}
	}
	reply := Reply{Student: u.name(), Exam: exam.Exam, Source: exam.Source, Sources: sources, Others: exam.Others, Provided: exam.Provided, LateCounts: exam.LateCounts, Deadline: exam.Deadline(u.name())}
	switch req.Op {
	case opSetup:
		reply.Sample = exam.Sample
	case opSubmit:
		err = exam.submit(req, reader, &reply)
	case opCheck, opTry:
		var local []File
		if req.Op == opTry {
			local, err = exam.receive(req, reader, &reply)
		}
		if err == nil {
			err = s.check(ctx, exam, u, local, req.Whole, &reply)
		}
	default:
		err = errors.New("the desk does not know this request; use the examiner's own copy of the command")
	}
	if err != nil {
		reply.Refusal = err.Error()
	}
	return reply
}
