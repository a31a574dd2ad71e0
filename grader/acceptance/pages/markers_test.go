//go:build linux

package pages_test

import (
	. "grader/internal/rig"

	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"grader/grader/override"
	"grader/grader/result"
)

var seeds = flag.Uint64("seeds", 1, "how many times two markers press keys at random")

// A sighting is what testdata/witness.js saw of one request.
type sighting struct {
	Marker, ID string
	// Marks are by student, for everyone whom the screen was for when the key was pressed.
	Marks map[string]string
	// Age is how many milliseconds those students had then been on the screen.
	Age float64
	// WasBusy is true if another request was under way.
	WasBusy bool
	// Told is the question that was up, or else the marker's last decision as the page gave it.
	Told string
	// Status is of the answer, and Said is what the page then said.
	Status int
	Said   string
}

// moves are typed a piece at a time, often too fast.
func moves() [][]string {
	return [][]string{
		{"c"}, {"c", "c"}, {"c", "m", "was a dud"}, {"w"}, {"a"}, {"1"}, {"1", "2"}, {"2", "n"}, {"0", "c"}, {"u"}, {"u"}, {"u", "u"}, {"n", "c"}, {"n", "2"}, {"p"},
		{"g", "1"}, {"g", "w"}, {"g", "d", "2\tAll"}, {"d", "-3\tUntidy", kb.Enter}, {"s", "40\tHalf", kb.Enter, kb.Enter}, {"m", "Tidy", kb.Enter},
	}
}

const movesEach = 16

// markAtRandom calls halfway once, and returns what the marker's browser saw.
func markAtRandom(b browser, r *relay, name string, random *rand.Rand, halfway func()) []sighting {
	witness := ReadFile(b.t, Testdata("witness.js"))
	start := func() {
		b.load(chromedp.Navigate(r.address() + "?show=all"))
		b.holds(witness)
		if len(b.shown("#name")) > 0 {
			b.press(name, kb.Enter)
		}
	}
	answerStops := func() {
		for b.do(); len(b.shown("#why")) > 0; {
			if strings.Contains(b.shown("#why")[0], "started again") {
				start()
			} else {
				b.press([]string{"y", kb.Escape}[random.IntN(2)])
			}
		}
	}
	start()
	for move := range movesEach {
		for len(b.shown("#queue")) > 0 {
			answerStops()
			b.press(kb.Enter)
		}
		for _, keys := range moves()[random.IntN(len(moves()))] {
			b.holds(`document.querySelector("#page").isOld = true`)
			b.hurry(keys, time.Duration(random.IntN(100))*time.Millisecond)
			switch timing := random.IntN(3); {
			case keys == "g" && timing > 0:
				b.do()
			case len(keys) == 1 && strings.Contains("cnu", keys) && timing > 0:
				// The worst moment for a key is just as the next page comes up.
				WaitFor(b.t, "the next page", func() bool {
					isUp, _ := chromedp.Run(b.ctx, chromedp.Evaluate[bool](`!document.querySelector("#page").isOld || document.body.ariaBusy !== "true"`))
					return isUp
				})
			}
		}
		if move == movesEach/2 {
			halfway()
		}
		if random.IntN(5) > 0 {
			answerStops()
		}
		if len(b.shown("dialog[data-draft]")) > 0 {
			b.press(kb.Enter)
			b.hurry(kb.Escape, 0)
		}
	}
	answerStops()
	seen, err := chromedp.Run(b.ctx, chromedp.Evaluate[[]sighting](`Object.values(JSON.parse(sessionStorage.sightings ?? "{}"))`))
	Check(b.t, err)
	return seen
}

func TestTwoMarkersPressKeysAtRandom(t *testing.T) {
	Lengthy(t)
	t.Parallel()
	for seed := range *seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { twoMarkers(t, seed) })
	}
}

func twoMarkers(t *testing.T, seed uint64) {
	f := ReviewedClass(t, styleRubric)
	automatic := map[string]result.Result{}
	for _, student := range []string{"ban1", "ban2", "lost", "slip", "good"} {
		automatic[student] = *f.Result("q", student)
	}
	s, network := startNameless(f), rand.New(rand.NewPCG(seed, 0))
	r := newRelay(t, s, func(request *http.Request) mishap {
		isFetched, luck := request.Header.Get("Sec-Fetch-Dest") == "empty", network.IntN(10)
		return mishap{time.Duration(network.IntN(3)) * 200 * time.Millisecond * time.Duration(luck%2), isFetched && luck == 0, isFetched && luck > 7}
	})
	restart := sync.OnceFunc(func() {
		s.end(os.Kill)
		s = startNameless(f)
		r.leadTo(s)
	})
	var seen [2][]sighting
	var markers sync.WaitGroup
	for i, name := range []string{"Ann", "Bo"} {
		markers.Go(func() {
			t.Run(name, func(t *testing.T) {
				seen[i] = markAtRandom(newBrowser(t), r, name, rand.New(rand.NewPCG(seed, uint64(i+1))), restart)
			})
		})
	}
	markers.Wait()

	log, err := (&override.Log{Path: f.Path("overrides.yaml")}).Read()
	Check(t, err)
	markAfter := func(student result.Quoted, entries int) string {
		replayed := automatic[string(student)]
		override.Apply(&replayed, log[:entries], func() []result.Decision { return nil })
		return replayed.Mark()
	}
	checkSightings(t, log, slices.Concat(seen[:]...), markAfter)
	for who, link := range s.links("?show=all") {
		student := strings.Fields(who)[2]
		mark := markAfter(result.Quoted(student), len(log))
		Says(t, s.get(link), "<p class=mark>"+mark+" ")
		WaitFor(t, "marks.csv to give "+student+" "+mark, func() bool { return strings.Fields(f.Row("q", student))[1] == mark })
	}
}

// shortestLook is less than the page waits, in milliseconds, and more than a double press takes.
const shortestLook = 300

// checkSightings holds the record to what the markers saw, and what they were told to the record.
func checkSightings(t *testing.T, log []override.Override, sightings []sighting, markAfter func(result.Quoted, int) string) {
	accounted, refused := 0, 0
	for _, seen := range sightings {
		isOwn := func(o override.Override) bool { return string(o.Request) == seen.ID }
		at := slices.IndexFunc(log, isOwn)
		made := slices.DeleteFunc(slices.Clone(log), func(o override.Override) bool { return !isOwn(o) })
		accounted += len(made)
		isAcknowledged := strings.HasPrefix(seen.Said, "You ") || strings.HasPrefix(seen.Said, "Undone")
		isRefused := seen.Status == http.StatusConflict || seen.Status == http.StatusBadRequest
		if isRefused {
			refused++
		}
		if isAcknowledged && at < 0 || isRefused && at >= 0 {
			t.Errorf("%d entries were recorded for %+v", len(made), seen)
		}
		for _, o := range made {
			problem := ""
			switch {
			case string(o.By) != seen.Marker || seen.WasBusy || seen.Age < shortestLook:
				problem = "was not made on a screen at rest"
			case o.Undo == "" && (len(made) != len(seen.Marks) || seen.Marks[string(o.Student)] != markAfter(o.Student, at)):
				problem = "is not about the students and marks on the screen"
			case o.Undo != "" && !wasKnowinglyUndone(log, o, seen):
				problem = "undoes something of which the marker was not told"
			case isAcknowledged && len(made) == 1 && !strings.Contains(seen.Said, "The mark is "+markAfter(o.Student, at+1)+"."):
				// An answer that had to be asked for again gives the mark as it then stands.
				if !slices.ContainsFunc(log[at+1:], func(later override.Override) bool { return later.Student == o.Student }) {
					problem = "gave another mark than the page said"
				}
			}
			if problem != "" {
				t.Errorf("%s %s: %+v", o.Origin, problem, seen)
			}
		}
	}
	t.Logf("%d requests, %d refused, and %d entries, of which %d stand", len(sightings), refused, len(log), len(override.WithoutUndone(log)))
	if accounted != len(log) || len(log) < 4 {
		t.Errorf("the markers asked for %d of the %d entries", accounted, len(log))
	}
}

func wasKnowinglyUndone(log []override.Override, undo override.Override, seen sighting) bool {
	return slices.ContainsFunc(log, func(o override.Override) bool {
		isTarget := o.Request == undo.Undo && o.Student == undo.Student
		knowsWhose := o.By == undo.By || strings.Contains(seen.Told, string(o.By))
		return isTarget && knowsWhose && strings.Contains(seen.Told, o.Action()) && strings.Contains(seen.Told, string(o.Student))
	})
}
