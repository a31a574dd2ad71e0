package desk

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"syscall"
	"time"
)

// A Client is a student's way to the desk at Socket. A request that the desk
// refuses is an error, beside whatever else the Reply holds.
type Client struct{ Socket string }

// Setup asks for the sample.
func (c Client) Setup(ctx context.Context) (Reply, error) { return c.SetupFor(ctx, "") }

// SetupFor is Setup for the exam with the given source, where the desk takes several.
func (c Client) SetupFor(ctx context.Context, source string) (Reply, error) {
	return c.ask(ctx, request{Op: opSetup, Name: source}, nil)
}

// Submit hands in a file. Without an error, the Reply has its receipt.
func (c Client) Submit(ctx context.Context, name string, content []byte) (Reply, error) {
	return c.SubmitAll(ctx, []File{{name, content}})
}

// SubmitAll hands in files as one version, which keeps the others of the last.
// Late ones are kept too: the error then comes with a receipt.
func (c Client) SubmitAll(ctx context.Context, files []File) (Reply, error) {
	return c.send(ctx, request{Op: opSubmit}, files)
}

// SubmitWhole is SubmitAll for all of a project: the version keeps no earlier file.
func (c Client) SubmitWhole(ctx context.Context, files []File) (Reply, error) {
	return c.send(ctx, request{Op: opSubmit, Whole: true}, files)
}

// TryWhole is Try for all of a project.
func (c Client) TryWhole(ctx context.Context, files []File) (Reply, error) {
	return c.send(ctx, request{Op: opTry, Whole: true}, files)
}

// Try is Check for files that are not handed in, in place of those that are.
func (c Client) Try(ctx context.Context, files []File) (Reply, error) {
	return c.send(ctx, request{Op: opTry}, files)
}

func (c Client) send(ctx context.Context, req request, files []File) (Reply, error) {
	var content []byte
	for _, file := range files {
		content = append(content, file.Content...)
	}
	held := describe(files)
	req.Name, req.Size, req.More = held[0].Name, held[0].Size, held[1:]
	return c.ask(ctx, req, content)
}

// Check asks about the last version. The Reply has no receipt if there is none.
func (c Client) Check(ctx context.Context) (Reply, error) { return c.CheckFor(ctx, "") }

// CheckFor is Check for the exam with the given source, where the desk takes several.
func (c Client) CheckFor(ctx context.Context, source string) (Reply, error) {
	return c.ask(ctx, request{Op: opCheck, Name: source}, nil)
}

// longestWait allows for a whole room checking at once.
const longestWait = 5 * time.Minute

func (c Client) ask(ctx context.Context, req request, content []byte) (Reply, error) {
	ctx, cancel := context.WithTimeout(ctx, longestWait)
	defer cancel()
	for start := time.Now(); ; time.Sleep(20 * time.Millisecond) {
		reply, err := c.askOnce(ctx, req, content)
		if (reply.Busy || errors.Is(err, syscall.EAGAIN)) && time.Since(start) < 3*patience {
			continue
		}
		if err == nil && reply.Refusal != "" {
			err = errors.New(reply.Refusal)
		}
		return reply, err
	}
}

func (c Client) askOnce(ctx context.Context, req request, content []byte) (reply Reply, err error) {
	conn, err := new(net.Dialer).DialContext(ctx, "unix", c.Socket)
	if err != nil {
		return reply, fmt.Errorf("no desk answers at %s; tell the examiner (%w)", c.Socket, errors.Unwrap(err))
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	owner, err := peerUID(conn.(*net.UnixConn))
	if err != nil {
		return reply, err
	}
	line, _ := json.Marshal(req)
	// A desk that refuses stops reading, so a failed write says less than its reply.
	conn.Write(append(append(line, '\n'), content...))
	if err := json.NewDecoder(conn).Decode(&reply); err != nil {
		return reply, errors.New("the desk did not answer; try again, and tell the examiner")
	}
	reply.Examiner = loginName(owner)
	return reply, nil
}
