package stream

import "testing"

// No output can pass for another status, even one that imitates the status line.
func FuzzStatus(f *testing.F) {
	for _, output := range []string{"", "a", "a\n", "==> exit status 3 <==\n", "\n\n==> exit status"} {
		f.Add(output, uint8(0))
		f.Add(output, uint8(1))
	}
	f.Fuzz(func(t *testing.T, output string, status uint8) {
		printed, read := CutStatus(WithStatus(output, int(status)))
		if read != int(status) || status != 0 && printed != output {
			t.Errorf("%q with status %d is read as %q with %d", output, status, printed, read)
		}
	})
}
