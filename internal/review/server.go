// Package review serves the pages on which markers settle a class.
package review

import (
	"bytes"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"net/http"
	"net/url"
	"os"
	"path"
	"strings"

	"grader/grader/text"
	"grader/internal/render"
	"grader/internal/store"
	"grader/internal/workspace"
)

// Options say how to serve.
type Options struct {
	// Marker is the author of decisions, until someone gives another name.
	Marker string
	// Anonymous keeps names hidden from every marker.
	Anonymous bool
	// Reports is the folder of the static pages.
	Reports string
}

// A Server answers only those who know its Path.
type Server struct {
	Options
	// Path is random, and starts and ends with a slash.
	Path    string
	session *workspace.Session
	routes  http.Handler
}

// New returns a server with a new key.
func New(session *workspace.Session, opts Options) *Server {
	s := &Server{Options: opts, Path: "/" + strings.ToLower(rand.Text()) + "/", session: session}
	mux := http.NewServeMux()
	for pattern, handle := range map[string]func(http.ResponseWriter, *http.Request) error{
		"GET /{$}": s.list, "GET /result/{key}": s.screen, "GET /review.js": script, "GET /reports/{name...}": s.report,
		"POST /decide": s.decide, "POST /undo": s.undo, "POST /try": s.try,
	} {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) { refuse(w, handle(w, r)) })
	}
	s.routes = http.StripPrefix(strings.TrimSuffix(s.Path, "/"), mux)
	return s
}

// largestRequest has room for a program's files, or a group of the whole class.
const largestRequest = 16 << 20

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// Any port will do, since SSH may forward another. A name that an outsider
	// has pointed at this machine will not.
	host := (&url.URL{Host: r.Host}).Hostname()
	isLocal := host == "127.0.0.1" || host == "localhost" || host == "::1"
	origin := r.Header.Get("Origin")
	start := r.URL.Path[:min(len(r.URL.Path), len(s.Path))]
	for name, value := range map[string]string{
		"Cache-Control": "no-store", "Referrer-Policy": "same-origin", "X-Content-Type-Options": "nosniff", "Cross-Origin-Resource-Policy": "same-origin",
		"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; script-src 'self'; connect-src 'self'; img-src data:; base-uri 'self'; form-action 'self'; frame-ancestors 'none'",
	} {
		w.Header().Set(name, value)
	}
	isOwnPage := origin == "" || origin == "http://"+r.Host
	hasKey := subtle.ConstantTimeCompare([]byte(start), []byte(s.Path)) == 1
	if !isLocal || !isOwnPage || !hasKey {
		http.Error(w, "Open the whole address that grader review printed.", http.StatusForbidden)
		return
	}
	r.Body = http.MaxBytesReader(w, r.Body, largestRequest)
	s.routes.ServeHTTP(w, r)
}

var errNotFound = errors.New("there is no such page; a run may have removed the result")

// refuse answers with an error as a sentence, if there is one.
func refuse(w http.ResponseWriter, err error) {
	if err == nil {
		return
	}
	status, message := http.StatusInternalServerError, text.Safe(err.Error())
	if _, ok := errors.AsType[workspace.StaleError](err); ok {
		status, message = http.StatusConflict, "Not recorded. "+message
	} else if _, ok := errors.AsType[workspace.UsageError](err); ok {
		status = http.StatusBadRequest
	} else if errors.Is(err, errNotFound) {
		status = http.StatusNotFound
	}
	http.Error(w, message, status)
}

func script(w http.ResponseWriter, _ *http.Request) error {
	w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
	_, err := w.Write(render.ReviewScript())
	return err
}

func writePage(w http.ResponseWriter, page []byte, err error) error {
	if err == nil {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Write(page) // a marker who has gone is no error
	}
	return err
}

// report serves the static pages that the grader wrote, and no other file.
func (s *Server) report(w http.ResponseWriter, r *http.Request) error {
	name := r.PathValue("name")
	if name == store.IndexName && !store.IsHeld(s.Reports) {
		if err := s.session.Flush(r.Context()); err != nil {
			return err
		}
	}
	root, err := os.OpenRoot(s.Reports)
	if err != nil {
		return err
	}
	defer root.Close()
	if s.Anonymous || path.Ext(name) != ".html" {
		return errNotFound
	}
	page, err := root.ReadFile(name)
	if err != nil || !bytes.HasPrefix(page, []byte(render.PageStart)) {
		return errNotFound
	}
	// Each of these has its own policy, but cannot forbid framing.
	w.Header().Set("Content-Security-Policy", "frame-ancestors 'none'")
	return writePage(w, page, nil)
}
