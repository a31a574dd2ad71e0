package render

import (
	"cmp"
	"fmt"
	"html/template"
	"net/url"
	"slices"
	"strings"
	"time"

	"grader/grader/result"
	"grader/grader/text"
	"grader/internal/similar"
)

// The page stays quick to open for any class; similar.yaml has every pair.
const (
	mostSimilarPairs = 1000    // for each exam or question
	mostSimilarCode  = 8 << 20 // bytes of excerpts, shared between those
)

type similarTask struct {
	*similar.Comparison
	Summary   string
	Histogram []similarBar
	Groups    []similarGroup
	// Weaker are the pairs that do not stand out.
	Weaker   []*similarPair
	Unlisted int
}

type similarBar struct {
	From, Count, Height int
	Unusual             bool
}

type similarGroup struct {
	Number  int
	Members []similarWork
	// Pairs are its closest, and Folded the rest.
	Pairs, Folded []*similarPair
}

func (g *similarGroup) add(pair *similarPair) {
	const unfolded = 3
	if len(g.Pairs) < unfolded {
		g.Pairs = append(g.Pairs, pair)
	} else {
		g.Folded = append(g.Folded, pair)
	}
}

type similarWork struct {
	*similar.Work
	// Link leads to the student's page, unless they are of an earlier class.
	Link string
}

func (w similarWork) Label() string { return text.Line(w.ID()) }
func (w similarWork) Known() string { return text.Line(w.Name) }

type similarPair struct {
	similar.Pair
	Left, Right similarWork
	// Standing says how unusual the pair is in its class.
	Standing string
	Open     bool
	// Drawn is false if there was no room for the Stretches.
	Drawn     bool
	Stretches [][2]similarExcerpt
}

func (p *similarPair) Sides() [2]similarWork { return [2]similarWork{p.Left, p.Right} }

// ClueKinds names each kind that the pair has.
func (p *similarPair) ClueKinds() (kinds []string) {
	for _, clue := range p.Clues {
		kinds = append(kinds, strings.ReplaceAll(string(clue.Kind), "_", " "))
	}
	return slices.Compact(kinds)
}

type similarExcerpt struct {
	Student, Place string
	HTML           template.HTML
}

// SimilarSummary says in a line what was compared and found.
func SimilarSummary(c *similar.Comparison) string {
	summary := text.Count(len(c.Closest), "program")
	if c.Earlier > 0 {
		summary += fmt.Sprintf(" and %d earlier", c.Earlier)
	}
	switch len(c.Groups) {
	case 0:
		summary += "; no pair stands out"
	case 1:
		summary += "; 1 group stands out"
	default:
		summary += fmt.Sprintf("; %d groups stand out", len(c.Groups))
	}
	if first := slices.IndexFunc(c.Pairs, func(p similar.Pair) bool { return p.Group == 0 }); first >= 0 {
		summary += "; " + text.Count(len(c.Pairs)-first, "weaker pair")
	}
	return summary
}

type similarPage struct {
	Tasks []similarTask
	// At is when the programs were compared, or when the page was Withdrawn.
	At        result.Quoted
	Withdrawn *Withdrawal
}

// A Withdrawal says why a comparison no longer holds, and where its page is kept.
type Withdrawal struct{ Reason, KeptAs string }

// WithdrawnSimilarPage stands in for the page of a comparison that no longer holds.
func WithdrawnSimilarPage(why Withdrawal, at time.Time) ([]byte, error) {
	return execute("similar.html", similarPage{At: result.Quoted(at.Format(time.RFC3339)), Withdrawn: &why})
}

// SimilarPage returns the examiner's page of programs that are alike. Stem gives
// the name, without its extension, of a student's page.
func SimilarPage(comparisons []*similar.Comparison, at time.Time, stem func(exam, student string) string) ([]byte, error) {
	var tasks []similarTask
	for _, c := range comparisons {
		tasks = append(tasks, newSimilarTask(c, mostSimilarCode/len(comparisons), func(w *similar.Work) similarWork {
			if w.Earlier != "" {
				return similarWork{Work: w}
			}
			return similarWork{w, url.PathEscape(c.Exam) + "/" + url.PathEscape(stem(c.Exam, w.Student)) + ".html"}
		}))
	}
	return execute("similar.html", similarPage{Tasks: tasks, At: result.Quoted(at.Format(time.RFC3339))})
}

func newSimilarTask(c *similar.Comparison, room int, linked func(*similar.Work) similarWork) similarTask {
	task := similarTask{Comparison: c, Summary: SimilarSummary(c), Histogram: closestHistogram(c.Closest)}
	for i, g := range c.Groups {
		group := similarGroup{Number: i + 1}
		for _, work := range g.Works {
			group.Members = append(group.Members, linked(work))
		}
		task.Groups = append(task.Groups, group)
	}
	shown := map[int]*similarPair{}
	for _, i := range byNovelty(c.Pairs)[:min(len(c.Pairs), mostSimilarPairs)] {
		pair := &similarPair{Pair: c.Pairs[i], Left: linked(c.Pairs[i].A), Right: linked(c.Pairs[i].B), Drawn: room > 0}
		if shown[i], pair.Standing = pair, standing(c, pair.Pair); pair.Drawn {
			room -= pair.draw(c)
		}
	}
	for i := range c.Pairs {
		switch pair := shown[i]; {
		case pair == nil:
			task.Unlisted++
		case pair.Group == 0:
			task.Weaker = append(task.Weaker, pair)
		default:
			pair.Open = i == 0
			task.Groups[pair.Group-1].add(pair)
		}
	}
	return task
}

// byNovelty orders pairs for a share of the room: first those that bring in a
// student, so that one large group cannot crowd out the others.
func byNovelty(pairs []similar.Pair) []int {
	var novel, rest []int
	seen := map[*similar.Work]bool{}
	for i, p := range pairs {
		if seen[p.A] && seen[p.B] {
			rest = append(rest, i)
		} else {
			novel = append(novel, i)
		}
		seen[p.A], seen[p.B] = true, true
	}
	return append(novel, rest...)
}

func closestHistogram(closest []float64) []similarBar {
	bars, tallest := make([]similarBar, 10), 1
	for _, similarity := range closest {
		bar := &bars[min(int(similarity*1000+0.5)/100, 9)]
		bar.Count++
		tallest = max(tallest, bar.Count)
	}
	for i := range bars {
		bars[i].From, bars[i].Height, bars[i].Unusual = i, 100*bars[i].Count/tallest, float64(i)/10 >= similar.Unusual
	}
	return bars
}

func standing(c *similar.Comparison, p similar.Pair) string {
	below, _ := slices.BinarySearch(c.Closest, p.Similarity)
	inPair := 2
	if p.B.Earlier != "" {
		inPair = 1
	}
	others, asClose := len(c.Closest)-inPair, len(c.Closest)-below-inPair
	if others == 0 {
		return "The class has no other student to measure this against."
	}
	who := "No other student has"
	if asClose == 1 {
		who = fmt.Sprintf("1 other student of %d has", others)
	} else if asClose > 1 {
		who = fmt.Sprintf("%d other students of %d have", asClose, others)
	}
	return fmt.Sprintf("%s a match as close. A typical student's closest is %.2f.", who, c.Closest[(len(c.Closest)-1)/2])
}

// draw sets the stretches, and returns their size.
func (p *similarPair) draw(c *similar.Comparison) (size int) {
	left, right := highlightFiles(p.A.Files), highlightFiles(p.B.Files)
	for _, stretch := range c.Stretches(p.Pair) {
		if size > 4*mostSourceBytes {
			break
		}
		a, b := newSimilarExcerpt(p.Left, left, stretch.A), newSimilarExcerpt(p.Right, right, stretch.B)
		p.Stretches, size = append(p.Stretches, [2]similarExcerpt{a, b}), size+len(a.HTML)+len(b.HTML)
	}
	return size
}

func highlightFiles(files []result.SourceFile) (lines [][]string) {
	for _, file := range files {
		lines = append(lines, highlight(text.Safe(text.Clip(text.AsUTF8(string(file.Source)), mostSourceLines, mostSourceBytes))))
	}
	return lines
}

func newSimilarExcerpt(w similarWork, files [][]string, e similar.Excerpt) similarExcerpt {
	lines := files[e.File]
	// Closing braces are no statements, but code looks cut short without them.
	for e.Last < len(lines) && strings.TrimSpace(lines[e.Last]) == "}" {
		e.Last++
	}
	place := fmt.Sprintf("lines %d–%d", e.First, e.Last)
	if e.First == e.Last {
		place = fmt.Sprint("line ", e.First)
	}
	if len(files) > 1 {
		place += " of " + text.Line(w.Files[e.File].Name)
	}
	var out strings.Builder
	class := ""
	for n := e.First; n <= min(e.Last, len(lines)); n++ {
		// A line with no more than braces goes with the one before, or the code would be striped.
		if e.Telling[n] {
			class = " class=telling"
		} else if strings.Trim(lines[n-1], "{} \t") != "" {
			class = ""
		}
		fmt.Fprintf(&out, "<p data-n=%d%s>%s</p>\n", n, class, lines[n-1])
	}
	return similarExcerpt{w.Label(), place, template.HTML(cmp.Or(out.String(), "<p data-n>This lies beyond what a page shows of a file.</p>"))}
}
