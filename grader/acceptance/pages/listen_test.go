//go:build linux

package pages_test

import (
	. "grader/internal/rig"

	"net/http"
	"strings"
	"testing"
)

// 127.0.0.2 stands for a container's own address, to which the host forwards 127.0.0.1.
func TestAReviewBehindAForwardedPortKeepsItsGuards(t *testing.T) {
	f := ReviewedClass(t, "")
	f.Refuses("--listen takes an IPv4 address", "review", "--listen", "everywhere")
	s := startReview(f, "--listen", "127.0.0.2")
	Says(t, s.address, "http://127.0.0.1:")
	inside := strings.Replace(s.address, "127.0.0.1", "127.0.0.2", 1)
	for _, test := range []struct {
		address, host string
		want          int
	}{
		{inside, "127.0.0.1", http.StatusOK},
		{inside, "127.0.0.2", http.StatusForbidden},
		{strings.TrimSuffix(inside, "/") + "x/", "127.0.0.1", http.StatusForbidden},
	} {
		if _, status := s.send(test.address, "", "Host", test.host); status != test.want {
			t.Errorf("%s as %s: got %d, want %d", test.address, test.host, status, test.want)
		}
	}
}
