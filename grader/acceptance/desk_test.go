//go:build linux

package acceptance

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"
)

type room struct {
	*folder
	desk *exec.Cmd
}

func newRoom(t *testing.T) *room {
	r := &room{folder: newFolder(t)}
	r.env = []string{"GRADER_DESK=" + r.path("socket")}
	r.open()
	t.Cleanup(r.kill)
	return r
}

func (r *room) open() {
	r.desk = r.command("desk", "--exam", "checkers")
	check(r.t, r.desk.Start())
	waitFor(r.t, "the desk", func() bool {
		conn, err := net.Dial("unix", r.path("socket"))
		return err == nil && conn.Close() == nil
	})
}

func (r *room) kill() {
	r.desk.Process.Kill()
	r.desk.Wait()
}

// seat gives a student a directory, and a uid of their own if the test is root.
func (r *room) seat(number int) *folder {
	seat := &folder{t: r.t, dir: r.path(fmt.Sprint("seat-", number)), env: r.env}
	if os.Geteuid() == 0 {
		seat.uid = uint32(62000 + number)
	}
	seat.write("checkers.c", fmt.Sprintf("/* seat %d */\n", number))
	return seat
}

var receiptLines = regexp.MustCompile(`(?s)Student: +(\S+).*SHA-256: +(\w+)`)

// submit returns the receipt as "student hash", or what was printed instead.
func submit(seat *folder) (string, bool) {
	output, _ := seat.command("submit", "checkers.c").CombinedOutput()
	if m := receiptLines.FindSubmatch(output); m != nil {
		return string(bytes.Join(m[1:], []byte(" "))), true
	}
	return string(output), false
}

// stored returns every version in the store as "student hash".
func (r *room) stored() map[string]bool {
	versions := map[string]bool{}
	files, _ := filepath.Glob(r.path("desk/checkers/*/2*/checkers.c"))
	for _, file := range files {
		student := filepath.Base(filepath.Dir(filepath.Dir(file)))
		versions[fmt.Sprintf("%s %x", student, sha256.Sum256([]byte(readFile(r.t, file))))] = true
	}
	return versions
}

func TestThreeHundredStudentsSubmitAtOnce(t *testing.T) {
	r := newRoom(t)
	seats := make([]*folder, 300)
	for i := range seats {
		seats[i] = r.seat(i)
	}
	receipts := make([]string, len(seats))
	var students sync.WaitGroup
	start := time.Now()
	for i, seat := range seats {
		students.Go(func() { receipts[i], _ = submit(seat) })
	}
	students.Wait()
	t.Logf("%d receipts took %v", len(receipts), time.Since(start))
	stored := r.stored()
	for i, receipt := range receipts {
		if !stored[receipt] {
			t.Errorf("seat %d has a receipt for nothing in the store: %s", i, receipt)
		}
	}
	if len(stored) != len(seats) {
		t.Errorf("the store has %d versions", len(stored))
	}
}

func TestKillingTheDeskLosesNoAcknowledgedFile(t *testing.T) {
	r := newRoom(t)
	var mu sync.Mutex
	var receipts []string
	count := func() int {
		mu.Lock()
		defer mu.Unlock()
		return len(receipts)
	}
	const rounds, perRound = 5, 40
	var students sync.WaitGroup
	for number := range 6 {
		seat := r.seat(number)
		students.Go(func() {
			for version := 0; count() < (rounds+1)*perRound && version < 2000; version++ {
				os.WriteFile(seat.path("checkers.c"), fmt.Appendf(nil, "/* %d %d */%50000s", number, version, ""), 0o666)
				if receipt, ok := submit(seat); ok {
					mu.Lock()
					receipts = append(receipts, receipt)
					mu.Unlock()
				}
			}
		})
	}
	for round := 1; round <= rounds; round++ {
		waitFor(t, "more receipts", func() bool { return count() >= round*perRound })
		r.kill()
		r.open()
	}
	students.Wait()
	stored := r.stored()
	for _, receipt := range receipts {
		if !stored[receipt] {
			t.Errorf("lost %s", receipt)
		}
	}
}

func TestBadClientsHoldNobodyUp(t *testing.T) {
	if os.Geteuid() != 0 {
		unavailable(t, "this needs several users, and so root")
	}
	r := newRoom(t)
	send := func(request string) net.Conn {
		conn, err := net.Dial("unix", r.path("socket"))
		check(t, err)
		t.Cleanup(func() { conn.Close() })
		fmt.Fprint(conn, request)
		return conn
	}
	for request, want := range map[string]string{
		`{"Op":"submit","Name":"checkers.c","Size":99999999999}` + "\n": "too large",
		`{"Op":"submit","Name":"../../checkers.c","Size":1}` + "\nx":    "must be called",
		strings.Repeat("junk", 2000):                                    "no request",
	} {
		reply := make([]byte, 1000)
		send(request).Read(reply)
		if !bytes.Contains(reply, []byte(want)) {
			t.Errorf("%.60s gets %s", request, reply)
		}
	}
	// One user stalls, one repeats, and one keeps the only checker busy.
	for range 200 {
		send(`{"Op":"submit","Name":"checkers.c","Size":100}` + "\nhalf")
	}
	var nuisances sync.WaitGroup
	repeater, sleeper := r.seat(1), r.seat(2)
	nuisances.Go(func() {
		for range 100 {
			submit(repeater)
		}
	})
	sleeper.write("checkers.c", "int main(void) { sleep(20); }")
	sleeper.run("submit", "checkers.c")
	checking := sleeper.command("check")
	check(t, checking.Start())

	for _, seat := range []*folder{r.seat(3), sleeper} {
		if receipt, ok := submit(seat); !ok || !r.stored()[receipt] {
			t.Errorf("no receipt: %s", receipt)
		}
	}
	nuisances.Wait()
	check(t, checking.Wait())
	if stalled, _ := filepath.Glob(r.path("desk/checkers/root/2*")); len(stalled) > 0 {
		t.Errorf("half a file was stored: %q", stalled)
	}
}
