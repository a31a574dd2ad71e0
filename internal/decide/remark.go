package decide

// A Remark says why a decision is refused, or has less effect than one would think.
type Remark struct {
	Fact string
	// Advice is for the command line, and may be empty. A page has other ways, and leaves it out.
	Advice string
}

func (r Remark) Error() string {
	if r.Advice == "" {
		return r.Fact
	}
	return r.Fact + "; " + r.Advice
}
