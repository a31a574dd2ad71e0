package reads

import "testing"

func FuzzParseTrace(f *testing.F) {
	f.Add("read 0 0 0 1 1 x2564\nenter 1\nturn 0\nenter 2\nread 0 0 1 3 1 x2564\nleave 0\nturn 0\nleave 0\n")
	f.Add("enter 1\nenter 9\nread -1\nleave")
	sites := []*Site{{Kind: Scan}, {Kind: Loop}, {Kind: call}}
	f.Fuzz(func(t *testing.T, trace string) {
		for _, step := range parseTrace(trace, sites) {
			if step.Site == nil || step.Kind == call {
				t.Errorf("%+v is neither a read nor a loop", step)
			}
		}
	})
}
