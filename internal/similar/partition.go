package similar

// A partition gathers the numbers below its length into groups. Each entry is
// another member of the group, or for one member itself.
type partition []int

func newPartition(n int) partition {
	p := make(partition, n)
	for i := range p {
		p[i] = i
	}
	return p
}

// find returns the member that stands for i's group.
func (p partition) find(i int) int {
	for p[i] != i {
		p[i] = p[p[i]]
		i = p[i]
	}
	return i
}

// join reports whether a and b were in different groups.
func (p partition) join(a, b int) bool {
	a, b = p.find(a), p.find(b)
	p[b] = a
	return a != b
}
