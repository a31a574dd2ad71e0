// Package review serves the pages on which markers settle a class.
package review

import (
	"bytes"
	"crypto/rand"
	"crypto/subtle"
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
	// Marker is the author of decisions, until someone gives another name. If it is empty, each is asked.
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
	masks   maskCache
}

// New returns a server with a new key.
func New(session *workspace.Session, opts Options) *Server {
	s := &Server{Options: opts, Path: "/" + strings.ToLower(rand.Text()) + "/", session: session}
	mux := http.NewServeMux()
	for pattern, handle := range map[string]handler{
		"GET /{$}": s.showList, "GET /result/{key}": s.showScreen, "POST /decide": s.decide, "POST /undo": s.undo, "POST /try": s.try,
	} {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) { s.respond(w, r, handle) })
	}
	mux.HandleFunc("GET /review.js", script)
	mux.HandleFunc("GET /reports/{name...}", s.report)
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

func script(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
	w.Write(render.ReviewScript()) // a marker who has gone is no error
}

// report serves the static pages that the grader wrote, and no other file. They have
// the students' names, so an anonymous review serves none.
func (s *Server) report(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("name")
	if s.Anonymous || path.Ext(name) != ".html" {
		http.NotFound(w, r)
		return
	}
	if name == store.IndexName && !store.IsHeld(s.Reports) {
		if err := s.session.Flush(r.Context()); err != nil {
			http.Error(w, text.Safe(err.Error()), http.StatusInternalServerError)
			return
		}
	}
	page, err := readInside(s.Reports, name)
	if err != nil || !bytes.HasPrefix(page, []byte(render.PageStart)) {
		http.NotFound(w, r)
		return
	}
	// Each of these has its own policy, but cannot forbid framing.
	w.Header().Set("Content-Security-Policy", "frame-ancestors 'none'")
	w.Header().Set("Content-Type", htmlType)
	w.Write(page)
}

func readInside(dir, name string) ([]byte, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	return root.ReadFile(name)
}
