package outline

// A Hash stands for some code. It is the same on every run and machine.
type Hash uint64

// Text returns the hash of a string.
func Text(s string) Hash {
	h := Hash(14695981039346656037) // FNV-1a
	for i := range len(s) {
		h = (h ^ Hash(s[i])) * 1099511628211
	}
	return h
}

// With returns the hash of h followed by next.
func (h Hash) With(next Hash) Hash {
	h = (h*0x9e3779b97f4a7c15 + next + 1) * 0xbf58476d1ce4e5b9
	return h ^ h>>31
}
