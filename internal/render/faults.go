package render

import (
	"grader/grader/result"
	"slices"
)

// faultsOf lists what cost one task its marks, in words that are the same for everyone who
// has that fault. A diagnosis stands for the wrong answers and crashes that it explains.
func faultsOf(r *result.Result) []result.Diagnosis {
	faults := slices.Clone(r.Diagnosis)
	add := func(holds bool, fault string) {
		if holds && !slices.Contains(faults, result.Diagnosis{Fault: fault}) {
			faults = append(faults, result.Diagnosis{Fault: fault})
		}
	}
	add(r.Findings.CompileError != "", "Does not compile")
	add(r.Findings.Misnamed != "", "The file has the wrong name")
	add(r.Findings.Late != "", "Handed in late")
	for _, v := range r.Violations {
		add(v.Rule == result.Required, "Misses a requirement")
		add(v.Rule != result.Required, "Breaks a ban: "+v.Rule)
	}
	if r.Diagnosis == nil {
		for _, fault := range failuresOf(r) {
			add(true, fault)
		}
	}
	add(hasVerdict(r, result.Misformat), "Right answers in another format")
	add(hasStep(r, result.WhitespaceDeduction), "Blanks that cost marks")
	add(len(r.MemoryErrors) > 0, "A memory error")
	add(hasStep(r, result.LeakDeduction), "A leak")
	return faults
}

// failuresOf says how a program was stopped, and in which parts its answers are wrong.
func failuresOf(r *result.Result) (failures []string) {
	for _, stop := range []struct {
		verdict result.Verdict
		failure string
	}{
		{result.Crash, "Crashes"}, {result.Timeout, "Runs out of time"},
		{result.OutputLimit, "Prints far too much"}, {result.MemoryLimit, "Runs out of memory"},
	} {
		if hasVerdict(r, stop.verdict) {
			failures = append(failures, stop.failure)
		}
	}
	if !hasVerdict(r, result.Wrong) {
		return failures
	}
	lost := slices.DeleteFunc(slices.Clone(r.Parts), func(p result.Part) bool { return p.Score == p.MaxScore })
	if len(r.Parts) < 2 || len(lost) == 0 {
		return append(failures, "Wrong answers")
	}
	for _, part := range lost {
		failures = append(failures, "Wrong answers: "+string(part.Name))
	}
	return failures
}

func hasVerdict(r *result.Result, verdict result.Verdict) bool {
	return slices.ContainsFunc(r.Cases, func(c result.Case) bool { return c.Verdict == verdict })
}
