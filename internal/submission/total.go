package submission

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"grader/grader/config"
	"grader/grader/lms"
	"grader/grader/result"
	"grader/internal/decide"
	"grader/internal/lms/stamp"
	"grader/internal/mark"
)

// Markers has one for each exam or question, by name, to which a file was submitted.
type Markers map[string]*Marker

// Mark gives a student's one result for an exam, with its questions and its
// terms for late work. It never fails; see Marker.Mark.
func (ms Markers) Mark(ctx context.Context, settings *config.Exam, entry lms.Entry, opts Options) decide.Record {
	if settings.Questions == nil {
		return betterVersion(settings, ms.versions(ctx, settings, entry, opts))
	}
	questions := make([][]version, len(settings.Questions))
	var cutOffs []version
	for i, q := range settings.Questions {
		questions[i] = ms.versions(ctx, q, entry.Questions[i], opts)
		if !q.Late.OnTotal {
			questions[i] = []version{{Record: betterVersion(q, questions[i])}}
		}
		if last := questions[i][len(questions[i])-1]; last.late != "" {
			cutOffs = append(cutOffs, last)
		}
	}
	// The best of the totals that the student would have had by stopping at each time.
	best := total(settings, entry, questions, version{})
	slices.SortStableFunc(cutOffs, func(a, b version) int { return cmp.Compare(a.lateBy, b.lateBy) })
	for _, cutOff := range cutOffs {
		if later := total(settings, entry, questions, cutOff); beats(later, best) || best.Result.Status == result.Late {
			best = later
		}
	}
	return best
}

// A version is the result of what was handed in at one time.
type version struct {
	decide.Record
	late   string
	lateBy time.Duration
}

// versions marks an entry, and then any late version of it.
func (ms Markers) versions(ctx context.Context, settings *config.Exam, entry lms.Entry, opts Options) (all []version) {
	for e := &entry; e != nil; e = e.LateVersion {
		v := version{Unmarked(settings, *e), e.Late, e.LateBy}
		if marker := ms[settings.Name]; marker != nil {
			v.Record = marker.Mark(ctx, *e, opts)
		}
		all = append(all, v)
	}
	return all
}

// beats counts a grader error as the better result, since it may hide one.
func beats(a, b decide.Record) bool {
	return b.Result.Status != result.Error && (a.Result.Score == nil || b.Result.Score == nil || *a.Result.Score > *b.Result.Score)
}

func betterVersion(settings *config.Exam, versions []version) decide.Record {
	last := &versions[len(versions)-1]
	if last.late != "" && settings.Late.Cost != nil {
		penalise(settings, &last.Record, *last)
	}
	if len(versions) == 1 {
		return last.Record
	}
	counts, other, which := versions[0].Record, last.Record, "late"
	if beats(other, counts) {
		counts, other, which = other, counts, "on-time"
	}
	counts.Result.Notes = append(counts.Result.Notes, result.Text(fmt.Sprintf("The %s version would get %s, and the better mark counts.", which, other.Result.Mark())))
	return counts
}

// penalise takes the cost of a late version from rec.
func penalise(settings *config.Exam, rec *decide.Record, v version) {
	terms, r := settings.Late, rec.Result
	cost, times := terms.Cost.Of(settings.MaxScore), terms.Times(v.lateBy)
	why := "Late"
	if v.lateBy > 0 {
		why += " by " + stamp.Span(v.lateBy)
	} else if terms.Per > 0 || terms.Grace > 0 {
		rec.Doubt("There is no record of how late it was, so the cost of lateness was taken once; give the times with --times FILE.")
	}
	if terms.Per > 0 {
		why += fmt.Sprintf(": %d × %s", times, mark.InMarks(cost))
	}
	penalty := cost * result.Points(times)
	if terms.Max != nil && penalty > terms.Max.Of(settings.MaxScore) {
		penalty = terms.Max.Of(settings.MaxScore)
		why += ", capped at " + mark.InMarks(penalty)
	}
	r.Findings.Late, r.Findings.Penalty = result.Text(v.late), &result.Step{For: why, Points: -penalty}
	r.Settle(result.Ruling{})
}

// total adds up each question's best version that is no later than cutOff.
func total(settings *config.Exam, entry lms.Entry, questions [][]version, cutOff version) decide.Record {
	whole := Unmarked(settings, entry)
	r := whole.Result
	var digests []string
	for i, versions := range questions {
		chosen := versions[0].copied()
		if last := versions[len(versions)-1]; last.late != "" && cutOff.late != "" && last.lateBy <= cutOff.lateBy {
			forgiven := last.copied()
			forgiven.Result.Findings.Late = ""
			forgiven.Result.Settle(result.Ruling{})
			if len(versions) == 1 || beats(forgiven, chosen) {
				chosen = forgiven
			}
		}
		q := chosen.Result
		q.Name, q.Submission.Aliases, q.Submission.Folder, q.Submission.Section = result.Quoted(path.Base(settings.Questions[i].Name)), nil, "", ""
		if !settings.Questions[i].Bonus {
			r.MaxScore += q.Rubric.OwnMarks()
		}
		r.Questions, whole.Private.Questions = append(r.Questions, *q), append(whole.Private.Questions, chosen.Private)
		r.Findings.Late, digests = cmp.Or(r.Findings.Late, q.Findings.Late), append(digests, string(q.MarkedWith.SourceSHA256))
	}
	if strings.Join(digests, "") != "" {
		r.MarkedWith.SourceSHA256 = result.Quoted(digestOf(digests))
	}
	r.Settle(result.Ruling{})
	if cutOff.late != "" {
		penalise(settings, &whole, cutOff)
	}
	return whole
}

func (v version) copied() decide.Record {
	return decide.Record{Result: new(*v.Result), Private: v.Private}
}
