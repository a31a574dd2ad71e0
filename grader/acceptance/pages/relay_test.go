//go:build linux

package pages_test

import (
	. "grader/internal/rig"

	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// A mishap is what the network does to one request.
type mishap struct {
	delay                     time.Duration
	losesRequest, losesAnswer bool
}

// A relay stands between browsers and a review, as SSH does.
type relay struct {
	server *httptest.Server
	mu     sync.Mutex
	target *url.URL
	fate   func(*http.Request) mishap
}

func newRelay(t *testing.T, to reviewServer, fate func(*http.Request) mishap) *relay {
	r := &relay{fate: fate}
	r.leadTo(to)
	r.server = httptest.NewServer(r)
	t.Cleanup(r.server.Close)
	return r
}

func (r *relay) leadTo(s reviewServer) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.target, _ = url.Parse(s.address)
}

func (r *relay) address() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.server.URL + r.target.Path
}

func (r *relay) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	r.mu.Lock()
	m, host := r.fate(request), r.target.Host
	r.mu.Unlock()
	time.Sleep(m.delay)
	// Chromium would send a request again by itself if an old connection broke.
	w.Header().Set("Connection", "close")
	proxy := httputil.ReverseProxy{
		Rewrite:      func(p *httputil.ProxyRequest) { p.Out.URL.Scheme, p.Out.URL.Host = "http", host },
		ErrorHandler: func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) },
	}
	switch {
	case m.losesRequest:
	case m.losesAnswer:
		proxy.ServeHTTP(httptest.NewRecorder(), request)
	default:
		proxy.ServeHTTP(w, request)
		return
	}
	panic(http.ErrAbortHandler)
}

// press types each piece once the page has finished with the one before.
func (b browser) press(keys ...string) {
	b.t.Helper()
	for _, key := range keys {
		b.do(chromedp.KeyEvent(key))
	}
}

// hurry types, and then waits for a time and not for the page.
func (b browser) hurry(keys string, gap time.Duration) {
	b.t.Helper()
	Check(b.t, chromedp.Do(b.ctx, chromedp.KeyEvent(keys)))
	time.Sleep(gap)
}

// retype selects some text in the editor, and types over it.
func (b browser) retype(old, with string) {
	b.t.Helper()
	b.holds(fmt.Sprintf(`(area => { const at = area.value.indexOf(%q); area.setSelectionRange(at, at + %d); return at >= 0 })(document.activeElement)`, old, len(old)))
	b.press(with)
}
