package explain

import (
	"context"

	"grader/internal/program"
)

func diagnosis(fault, advice string) Finding {
	return Finding{Kind: Diagnosis, Fault: fault, Message: advice}
}

// knownFault names the fault whose data the program states on every case, if
// there is exactly one.
func knownFault(_ context.Context, p *pass) ([]Finding, error) {
	if p.ignoresInput || !program.AnyWrong(p.runs) {
		return nil, nil
	}
	var matches []Finding
	for i, fault := range p.exam.Paper.Faults {
		if has, err := p.hasFault(i); err != nil {
			return nil, err
		} else if has {
			matches = append(matches, diagnosis(fault.Name, fault.Advice))
		}
	}
	if len(matches) != 1 {
		return nil, nil
	}
	return matches, nil
}
