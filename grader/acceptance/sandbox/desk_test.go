//go:build linux

package sandbox_test

import (
	. "grader/internal/rig"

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
	*Folder
	desk *exec.Cmd
}

func newRoom(t *testing.T) *room {
	r := &room{Folder: NewFolder(t)}
	r.Env = []string{"GRADER_DESK=" + r.Path("socket")}
	r.open()
	t.Cleanup(r.kill)
	return r
}

func (r *room) open() {
	r.desk = r.Command("desk", "--exam", "checkers")
	Check(r.T, r.desk.Start())
	WaitFor(r.T, "the desk", func() bool {
		conn, err := net.Dial("unix", r.Path("socket"))
		return err == nil && conn.Close() == nil
	})
}

func (r *room) kill() {
	r.desk.Process.Kill()
	r.desk.Wait()
}

// seat gives a student a directory, and a uid of their own if the test is root.
func (r *room) seat(number int) *Folder {
	seat := &Folder{T: r.T, Dir: r.Path(fmt.Sprint("seat-", number)), Env: r.Env}
	if os.Geteuid() == 0 {
		seat.UID = uint32(62000 + number)
	}
	seat.Write("checkers.c", fmt.Sprintf("/* seat %d */\n", number))
	return seat
}

var receiptLines = regexp.MustCompile(`(?s)Student: +(\S+).*SHA-256: +(\w+)`)

// submit returns the receipt as "student hash", or what was printed instead.
func submit(seat *Folder) (string, bool) {
	output, _ := seat.Command("submit", "checkers.c").CombinedOutput()
	if m := receiptLines.FindSubmatch(output); m != nil {
		return string(bytes.Join(m[1:], []byte(" "))), true
	}
	return string(output), false
}

// stored returns every version in the store as "student hash".
func (r *room) stored() map[string]bool {
	versions := map[string]bool{}
	files, _ := filepath.Glob(r.Path("desk/checkers/*/2*/checkers.c"))
	for _, file := range files {
		student := filepath.Base(filepath.Dir(filepath.Dir(file)))
		versions[fmt.Sprintf("%s %x", student, sha256.Sum256([]byte(ReadFile(r.T, file))))] = true
	}
	return versions
}

func TestThreeHundredStudentsSubmitAtOnce(t *testing.T) {
	r := newRoom(t)
	seats := make([]*Folder, 300)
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
				os.WriteFile(seat.Path("checkers.c"), fmt.Appendf(nil, "/* %d %d */%50000s", number, version, ""), 0o666)
				if receipt, ok := submit(seat); ok {
					mu.Lock()
					receipts = append(receipts, receipt)
					mu.Unlock()
				}
			}
		})
	}
	for round := 1; round <= rounds; round++ {
		WaitFor(t, "more receipts", func() bool { return count() >= round*perRound })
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
		Unavailable(t, "this needs several users, and so root")
	}
	r := newRoom(t)
	send := func(request string) net.Conn {
		conn, err := net.Dial("unix", r.Path("socket"))
		Check(t, err)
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
	sleeper.Write("checkers.c", "int main(void) { sleep(20); }")
	sleeper.Run("submit", "checkers.c")
	checking := sleeper.Command("check")
	Check(t, checking.Start())

	for _, seat := range []*Folder{r.seat(3), sleeper} {
		if receipt, ok := submit(seat); !ok || !r.stored()[receipt] {
			t.Errorf("no receipt: %s", receipt)
		}
	}
	nuisances.Wait()
	Check(t, checking.Wait())
	if stalled, _ := filepath.Glob(r.Path("desk/checkers/root/2*")); len(stalled) > 0 {
		t.Errorf("half a file was stored: %q", stalled)
	}
}
