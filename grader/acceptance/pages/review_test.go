//go:build linux

package pages_test

import (
	. "grader/internal/rig"

	"bufio"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// A reviewServer is a running `grader review`.
type reviewServer struct {
	t       testing.TB
	address string
	cmd     *exec.Cmd
}

func startReview(f *Folder, flags ...string) reviewServer {
	return startNameless(f, append([]string{"--by", "Ann"}, flags...)...)
}

// startNameless starts one that asks each marker who they are.
func startNameless(f *Folder, flags ...string) reviewServer {
	s := reviewServer{t: f.T, cmd: f.Command(append([]string{"review"}, flags...)...)}
	out, err := s.cmd.StdoutPipe()
	Check(f.T, err)
	Check(f.T, s.cmd.Start())
	f.T.Cleanup(func() { s.end(os.Kill) })
	line, err := bufio.NewReader(out).ReadString('\n')
	Check(f.T, err)
	s.address = strings.TrimSpace(line)
	return s
}

func (s reviewServer) end(signal os.Signal) {
	s.cmd.Process.Signal(signal)
	s.cmd.Wait()
}

// send returns status 0 if the server does not answer.
func (s reviewServer) send(address, body string, headers ...string) (string, int) {
	r, err := http.NewRequest(map[bool]string{true: "GET", false: "POST"}[body == ""], address, strings.NewReader(body))
	Check(s.t, err)
	for pair := range slices.Chunk(headers, 2) {
		if r.Header.Set(pair[0], pair[1]); pair[0] == "Host" {
			r.Host = pair[1]
		}
	}
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		return "", 0
	}
	defer response.Body.Close()
	answer, _ := io.ReadAll(response.Body)
	return string(answer), response.StatusCode
}

func (s reviewServer) get(path string) string {
	s.t.Helper()
	page, status := s.send(s.address+path, "")
	if status != http.StatusOK {
		s.t.Fatalf("%s: %d %s", path, status, page)
	}
	return page
}

// links returns the address of each listed result, by the text of its link.
func (s reviewServer) links(query string) map[string]string {
	all := map[string]string{}
	for _, m := range regexp.MustCompile(`<td><a href="([^"]+)">([^<]+)`).FindAllStringSubmatch(s.get(query), -1) {
		all[html.UnescapeString(m[2])] = html.UnescapeString(m[1])
	}
	return all
}

// seen opens a result, and returns what its page would send with a decision.
func (s reviewServer) seen(link string) string { return seenOn(s.get(link)) }

func seenOn(page string) string {
	return html.UnescapeString(regexp.MustCompile(`data-self="([^"]+)"`).FindStringSubmatch(page)[1])
}

func (s reviewServer) decide(seen, decision string) (string, int) {
	return s.send(s.address+"decide", fmt.Sprintf(`{"items": %s, %s}`, seen, decision))
}

const styleRubric = `rubric: {marks: 10, items: {names: {marks: -2, text: Poor names}, layout: -3}}`

func wantMarks(f *Folder, want string) {
	f.T.Helper()
	var got []string
	for _, student := range []string{"ban1", "ban2", "lost", "slip", "good"} {
		got = append(got, f.Result("q", student).Mark())
	}
	if strings.Join(got, " ") != want {
		f.T.Errorf("the marks are %v, want %s", got, want)
	}
}

func TestAWholeReviewInTheBrowser(t *testing.T) {
	t.Parallel()
	b, f := newBrowser(t), ReviewedClass(t, styleRubric)
	s, press := startReview(f), b.press
	b.load(chromedp.Navigate(s.address))
	b.expect("#progress", "0 of 5 settled")
	b.expect("#groups a", "2 in q break the ban on goto")
	press(kb.Enter, "g")
	b.expect("#members a", "Test Alpha ban1", "Test Bravo ban2")
	press("w")
	b.expect("#members")
	wantMarks(f, "100 100 0 0 100")
	press("u")
	wantMarks(f, "0 0 0 0 100")
	press("g", "c")
	b.expect("#progress", "2 of 5 settled")

	b.expect("#repair .now mark", ";")
	press("a", "12", "2d", "-1.5\tUntidy", kb.Enter, "m", "Mind <b>this</b>\t5", kb.Enter)
	b.expect("#void summary", "1 earlier decision, no longer counted")
	b.expect("#code aside.note", "Comment: Mind <b>this</b>")
	press("n")

	b.expect("h1", "Test Delta lost q · B")
	press("e")
	b.retype("show_the_answer", "printf")
	b.do(click("#edit .main"))
	b.expect("#trial .lead", "Recording it makes the mark 90. This copy earns 100. It then gets every case right (2 of 2).")
	// A new cost is tried before it is recorded, and a mend outlasts a comment.
	b.do(chromedp.SendKeys(chromedp.CSS("#edit [name=cost]"), "25%\tWrong name"))
	b.expect("#trial")
	press(kb.Escape, "m", "See me", kb.Enter, "e")
	b.do(click("#edit .main"))
	b.expect("#trial strong", "Recording it makes the mark 75.")
	wantMarks(f, "0 0 0 96.5 100")
	press(kb.Enter, "e")
	b.holds(`document.querySelector("textarea").value.includes("printf(")`)
	press(kb.Escape, "0n")
	wantMarks(f, "0 0 85 96.5 100")

	b.holds(`document.querySelector("#comments").children.length === 2 && document.activeElement.id === "code"`)
	press("s", "104\tNeat", kb.Enter)
	b.expect("#progress", "5 of 5 settled")
	s.end(os.Interrupt)

	const final = "0 0 85 96.5 104"
	wantMarks(f, final)
	Says(t, f.Read("reports/marks.csv"), "slip,q,graded,96.5,110")
	Says(t, f.Read("reports/q/slip.html"), "Rubric: Poor names", "Untidy", "Mind &lt;b&gt;this", "The cost of the repair")
	Says(t, f.Run("export", "--format", "gradescope", "--student", "slip"), "Poor names", "Mind")
	Says(t, f.Run("run", "class", "--exam", "q", "--no-cache", "--repair", "off"), "No mark changed", "0 to review")
	f.Write("grader.yaml", strings.Replace(f.Read("grader.yaml"), "marks: -2", "marks: -4", 1))
	f.Refuses("run the grader again", "export", "--format", "csv")
	startReview(f)
	wantMarks(f, "0 0 85 94.5 104")
}

func TestASecondMarkerIsToldWhatTheFirstDid(t *testing.T) {
	f := ReviewedClass(t, "")
	s := startReview(f)
	link := s.links("")["Test Alpha ban1"]
	seen := s.seen(link)
	s.decide(seen, `"by": "Bo", "score": "40", "reason": "Half of it"`)
	if answer, status := s.decide(seen, `"confirm": true`); status != http.StatusConflict || !strings.Contains(answer, "Bo set the mark to 40. Half of it") {
		t.Errorf("a stale decision got %d %s", status, answer)
	}
	seen = s.seen(link)
	f.Run("override", "ban1", "good", "--adjust", "-5", "--reason", "Late start", "--by", "Cy")
	answer, _ := s.decide(seen, `"adjust": "2", "reason": "Tidy"`)
	Says(t, answer, "Cy took off 5")
	s.decide(s.seen(link), `"adjust": "2", "reason": "Tidy"`)
	wantMarks(f, "37 0 0 0 95")

	seen = s.seen(s.links("")["Test Charlie slip"])
	f.Write("class/slip/q.c", f.Read("class/good/q.c"))
	f.Run("run", "class", "--exam", "q")
	answer, _ = s.decide(seen, `"confirm": true`)
	Says(t, answer, "has changed this result, which now has 100")

	f.Write("overrides.yaml", strings.Replace(f.Read("overrides.yaml"), "score: 40", "score: 50 # on appeal", 1))
	s.decide(s.seen(s.links("")["Test Bravo ban2"]), `"waive": ["banned"]`)
	wantMarks(f, "47 100 0 100 95")
	Says(t, f.Read("overrides.yaml"), "# on appeal", `by: "Ann"`)
}

func TestMarkersShareOutAClassWithoutItsNames(t *testing.T) {
	s := startReview(ReviewedClass(t, styleRubric), "--anonymous")
	first, second := s.links("?share=1-2"), s.links("?share=2-2")
	if maps.Copy(first, second); len(first) != 5 || len(s.links("?share=1-2"))+len(second) != 5 || len(s.links("?section=A")) != 2 {
		t.Errorf("the shares come to %v", first)
	}
	for _, link := range append(slices.Collect(maps.Values(first)), "") {
		if name := regexp.MustCompile(`Alpha|Bravo|Charlie|Delta|Echo|ban[12]|slip`).FindString(s.get(link)); name != "" {
			t.Errorf("%q shows %s", link, name)
		}
	}
	if _, status := s.send(s.address+"reports/index.html", ""); status != http.StatusNotFound {
		t.Errorf("the class's page, with its names, gets %d", status)
	}
}

func TestReviewAdmitsOnlyThoseWithTheKey(t *testing.T) {
	f := ReviewedClass(t, "")
	Check(t, os.Symlink(f.Path("grader.yaml"), f.Path("reports/link.html")))
	s := startReview(f)
	root := s.address[:strings.LastIndex(s.address[:len(s.address)-1], "/")+1]
	decision := fmt.Sprintf(`{"items": %s, "score": "99", "reason": "r"}`, s.seen(s.links("")["Test Alpha ban1"]))
	for _, request := range [][]string{
		{root, ""}, {root + "reports/index.html", ""}, {root + "decide", decision}, {root + strings.Repeat("a", 26) + "/decide", decision},
		{s.address, "", "Host", "elsewhere.example"}, {s.address + "decide", decision, "Origin", "http://elsewhere.example"}, {s.address + "decide", decision, "Origin", "null"},
		{s.address + "reports/%2e%2e/grader.yaml", ""}, {s.address + "reports/link.html", ""}, {s.address + "reports/summary.yaml", ""},
	} {
		if answer, status := s.send(request[0], request[1], request[2:]...); status != http.StatusForbidden && status != http.StatusNotFound {
			t.Errorf("%q got %d %.80s", request, status, answer)
		}
	}
	wantMarks(f, "0 0 0 0 100")
	Says(t, s.get("reports/index.html"), "Class report")
	// As through SSH, to another port.
	s.send(s.address+"decide", decision, "Host", "localhost:9", "Origin", "http://localhost:9")
	wantMarks(f, "99 0 0 0 100")
}

func TestNoAcknowledgedDecisionIsLostToAKill(t *testing.T) {
	f := ReviewedClass(t, "")
	acknowledged := 0
	for round := range 6 {
		s := startReview(f)
		link := s.links("?show=all")["Test Delta lost"]
		for count := 0; ; count++ {
			seen := s.seen(link)
			if count == round {
				time.AfterFunc(time.Duration(round)*700*time.Microsecond, func() { s.cmd.Process.Kill() })
			}
			if _, status := s.decide(seen, `"adjust": "1", "reason": "More"`); status == http.StatusOK {
				acknowledged++
			}
			if count == round {
				break
			}
		}
		s.cmd.Wait()
	}
	startReview(f).end(os.Interrupt)
	stored := strings.Count(f.Read("overrides.yaml"), "adjust: 1")
	if stored < acknowledged || stored > acknowledged+6 || acknowledged < 15 {
		t.Errorf("%d decisions were acknowledged, and %d stored", acknowledged, stored)
	}
	Says(t, f.Read("reports/marks.csv"), fmt.Sprintf("lost,q,compile_error,%d,", stored))
}

// Each student has two decisions already. One operation is a decision and the next page.
func BenchmarkDecisionAmong2000(b *testing.B) {
	f := NewFolder(b)
	decisions := "format: 1\noverrides:\n"
	source := PracticeSource(b, "s25")
	for i := range 2000 {
		f.Write(fmt.Sprintf("class/%04d/scrabble.c", i), source)
		decisions += strings.Repeat(fmt.Sprintf("  - student: \"%04d\"\n    exam: scrabble\n    adjust: 1\n    reason: Earlier\n", i), 2)
	}
	f.Write("overrides.yaml", decisions)
	f.Run("run", "class")
	s := startReview(f)
	links := slices.Collect(maps.Values(s.links("")))
	seen := s.seen(links[0])
	for b.Loop() {
		answer, status := s.decide(seen, `"adjust": "1", "reason": "More", "next": true`)
		if status != http.StatusOK {
			b.Fatal(answer)
		}
		var reply struct{ Page string }
		Check(b, json.Unmarshal([]byte(answer), &reply))
		seen = seenOn(reply.Page)
	}
}

func TestEveryButtonGivesTheMarkThatItShows(t *testing.T) {
	f := ReviewedClass(t, "deadline: 2026-01-10T12:00:00Z, late: {per: 1h, cost: 20%}")
	f.Write("times.csv", "id,time\nslip,2026-01-10 12:30\nban1,2026-01-10 13:30\nban2,2026-01-10 11:00\nlost,2026-01-10 11:00\ngood,2026-01-10 19:00\n")
	f.Run("run", "class", "--exam", "q", "--times", "times.csv")
	f.Run("override", "ban2", "slip", "--adjust", "-15", "--reason", "Untidy")
	s := startReview(f)
	Says(t, s.get(""), "repair → 55")
	button := regexp.MustCompile(`data-do="?(waive|accept)"?(?: data-rules="([^"]*) ")?>[^<]*→ ([\d.]+)`)
	var pressed []string
	for _, who := range []string{"Test Alpha ban1", "Test Bravo ban2", "Test Charlie slip", "Test Echo good"} {
		link, id := s.links("?show=all")[who], strings.Fields(who)[2]
		for offers := button.FindAllStringSubmatch(s.get(link), -1); offers != nil; offers = button.FindAllStringSubmatch(s.get(link), -1) {
			offer := offers[len(offers)-1]
			decision := map[string]string{"accept": `"accept": true`, "waive": fmt.Sprintf(`"waive": [%q]`, offer[2])}[offer[1]]
			answer, status := s.decide(s.seen(link), decision)
			if got := f.Result("q", id).Mark(); status != http.StatusOK || got != offer[3] {
				t.Fatalf("%s: the button said %s, and the mark is %s: %s", id, offer[3], got, answer)
			}
			pressed = append(pressed, offer[3])
		}
	}
	if got := strings.Join(pressed, " "); got != "60 100 85 55 75 100" {
		t.Errorf("the marks went %s", got)
	}
}
