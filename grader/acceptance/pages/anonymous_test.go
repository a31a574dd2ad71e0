//go:build linux

package pages_test

import (
	. "grader/internal/rig"

	"encoding/json"
	"fmt"
	"html"
	"io/fs"
	"net/http"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	plantedNames = regexp.MustCompile(`(?i)gonz|mar[ií]a|mgz77|okonk|chidi|oyelaran|funmi|\bwu\b|王|小明|738b|nakamura|hiroshi|vasquez|ignacio|7710\d`)
	// The hidden case is 86421, and its answer is zebrafish and twice that.
	plantedCase = regexp.MustCompile(`(?i)8642\d|17284\d|zebrafish`)
)

// plantedClass has names wherever a student, a roster or a marker can put them, and
// programs that put their input wherever a program can.
func plantedClass(t *testing.T) *Folder {
	f := NewFolder(t)
	f.Write("grader.yaml", "roster: roster.csv\nexams: {e: {source: e.c, model: model.c, compare: partial, banned: [goto], hidden: [secret], "+styleRubric+"}}")
	f.Write("roster.csv", "id,name,email,section\n77101,María González,mgz77@uni.example,Team Okonkwo\n77102,Chidi Okonkwo,,Team Okonkwo\n"+
		"77103,Li Wu,,B\n77104,王小明,,B\n77105,Funmi Oyelaran,,B\n77106,Hiroshi Nakamura,,B\n77107,Ignacio Vasquez,,B\n")
	const right = `if (n > 999) printf("Kind: zebrafish\n"); printf("Twice: %d\n", 2 * n);`
	f.Write("model.c", Program(right))
	for name, n := range map[string]int{"a": 1, "b": 2, "c": 3, "d": 4, "secret": 86421} {
		f.Write("cases/e/"+name+".in", fmt.Sprintln(n))
	}
	const twice = `printf("Twice: %d\n", 2 * n);`
	for path, body := range map[string]string{
		"77101/e.c":                 "int maria_gonzalez = 0 // by Maria Gonzalez, mgz77@uni.example\n#warning María González\n" + twice,
		"77102/ChidiOkonkwo_e.c":    `fprintf(stderr, "Okonkwo %d", n); printf("Chidi Okonkwo says %d\n", 2 * n); /* with MARIA GONZALEZ */`,
		"77103/e.c":                 "goto wu; wu: printf(\"Li Wu\\t%d\\n\", n); // Wu, Li",
		"77104/e.c":                 "\n/ 作者王小明\n" + twice,
		"77105/e.c":                 `char *oyelaran = malloc(4), funmi[9]; oyelaran[n] = funmi[n] = 1; fprintf(stderr, "%d", n); ` + twice,
		"77106/e.c":                 `goto nakamura; nakamura: printf("` + strings.Repeat("Hiroshi Nakamura. ", 40) + `%d\n", n); return n;`,
		"77106/HiroshiNakamura.txt": "notes",
	} {
		f.Write("s/"+path, Program(body))
	}
	f.Run("run", "s")
	f.Run("override", "77103", "--comment", "Li Wu, this is like Chidi's", "--adjust", "1", "--reason", "Wu asked")
	return f
}

// An eavesdropper asks an anonymous review for things, and looks for names in each answer.
type eavesdropper struct{ reviewServer }

var tags = regexp.MustCompile(`<[^>]*>`)

func (e eavesdropper) ask(path, body string) (answer string, status int) {
	e.t.Helper()
	answer, status = e.send(e.address+path, body)
	var reply struct{ Message, Page string }
	if json.Unmarshal([]byte(answer), &reply) == nil {
		answer = reply.Message + reply.Page
	}
	// Hashes are random, and a diff may mark a part of a name.
	read := regexp.MustCompile(`[0-9a-f]{12,}|/\w{26}/`).ReplaceAllString(answer, "")
	for _, read := range []string{html.UnescapeString(read), html.UnescapeString(tags.ReplaceAllString(read, ""))} {
		if at := plantedNames.FindStringIndex(read); at != nil {
			e.t.Errorf("%s %.60s shows a name: %q", path, body, read[max(at[0]-60, 0):min(at[1]+40, len(read))])
			break
		}
	}
	return answer, status
}

// crawl follows every link, and returns the results' addresses.
func (e eavesdropper) crawl() (screens []string) {
	links := regexp.MustCompile(`href="((?:result/|\./)[^"]*)"`)
	known := map[string]bool{}
	for todo := []string{"?show=all", "", "?find=candidate"}; len(todo) > 0; todo = todo[1:] {
		page, _ := e.ask(todo[0], "")
		for _, m := range links.FindAllStringSubmatch(page, -1) {
			link := html.UnescapeString(m[1])
			if !known[link] {
				known[link], todo = true, append(todo, link)
			}
		}
		if strings.HasPrefix(todo[0], "result/") && strings.HasSuffix(todo[0], "show=all") {
			screens = append(screens, todo[0])
		}
	}
	return screens
}

// mend tries and records a copy that earns something, with its hidden names left as they are.
func (e eavesdropper) mend(screen string) (isRecorded bool) {
	page, _ := e.ask(screen, "")
	editor := regexp.MustCompile(`(?s)<textarea[^>]*>\n(.*?)</textarea>`).FindStringSubmatch(page)
	if editor == nil {
		return false
	}
	source := strings.NewReplacer("= 0 //", "= 0; //", "\n/ ", "\n// ", "return 0", "return  0").Replace(html.UnescapeString(editor[1]))
	files, _ := json.Marshal([]string{source})
	request := fmt.Sprintf(`{"items": %s, "files": %s, "reason": "Mended"}`, e.seen(screen), files)
	e.ask("try", request)
	_, status := e.ask("decide", request)
	return status == http.StatusOK
}

func TestNoPlantedNameOrHiddenCaseGetsOut(t *testing.T) {
	t.Parallel()
	f := plantedClass(t)
	open := startReview(f)
	if shown := open.get(open.links("")["María González 77101"]); len(plantedNames.FindAllString(shown, -1)) < 10 {
		t.Fatalf("the names are not there to be hidden:\n%s", shown)
	}
	e := eavesdropper{startReview(f, "--anonymous")}
	// A refusal for a group quotes what was said of each member.
	list, _ := e.ask("", "")
	group := e.seen(html.UnescapeString(regexp.MustCompile(`href="([^"]+group=[^"]+)"`).FindStringSubmatch(list)[1]))
	f.Run("override", "77103", "77106", "--comment", "Noted")
	f.Run("override", "77103", "--comment", "Ask Wu")
	refusal, _ := e.ask("decide", fmt.Sprintf(`{"items": %s, "confirm": true}`, group))
	Says(t, refusal, "Ask ▒")

	screens, mended := e.crawl(), 0
	for _, screen := range screens {
		stale := e.seen(screen)
		if e.mend(screen) {
			mended++
		}
		for _, decision := range []string{
			`"wording": "right"`, `"accept": true`, `"waive": ["banned"]`, `"waive": ["misnamed"]`, `"adjust": "1", "reason": "More"`,
			`"comment": "There", "line": "999"`, `"comment": "Here", "line": "10"`, `"score": "999", "reason": "Much"`, `"confirm": true`,
		} {
			e.ask("decide", fmt.Sprintf(`{"items": %s, %s}`, e.seen(screen), decision))
		}
		e.ask("decide", fmt.Sprintf(`{"items": %s, "confirm": true}`, stale))
		e.ask("undo", `{}`)
	}
	e.crawl()
	log := f.Read("overrides.yaml")
	if len(screens) != 7 || mended < 3 || strings.Contains(log, "▒") || !strings.Contains(log, "0; // by Maria Gonzalez") {
		t.Errorf("of %d results %d were mended, and recorded as:\n%s", len(screens), mended, log)
	}
	wantNoHiddenCase(f)
	f.Write("overrides.yaml", log+"  - {student: \"77107\", exam: e, Ignacio Vasquez: 1}\n")
	if _, status := e.ask("", ""); status == http.StatusOK {
		t.Error("a broken overrides.yaml is not reported")
	}
}

// wantNoHiddenCase reads every file that goes to a student.
func wantNoHiddenCase(f *Folder) {
	for student := 77101; student <= 77106; student++ {
		f.Write(fmt.Sprintf("handed/%d.json", student), f.Run("export", "--format", "gradescope", "--student", fmt.Sprint(student)))
	}
	read := 0
	for _, dir := range []string{"reports/e", "handed"} {
		Check(f.T, filepath.WalkDir(f.Path(dir), func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			read++
			content := regexp.MustCompile(`[0-9a-f]{12,}`).ReplaceAllString(ReadFile(f.T, path), "")
			if at := plantedCase.FindStringIndex(content); at != nil {
				f.T.Errorf("%s shows the hidden case: %q", path, content[max(at[0]-150, 0):at[1]])
			}
			return nil
		}))
	}
	if read < 3*6 {
		f.T.Errorf("%d files were read, not three for each who handed in", read)
	}
}
