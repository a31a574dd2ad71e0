package batch

import (
	"encoding/binary"
	"testing"
	"time"

	"grader/grader/sandbox"
)

// A program can write the records itself.
func FuzzNoOutcomeBreaksALimit(f *testing.F) {
	record := func(numbers ...int64) []byte {
		b, _ := binary.Append(nil, binary.NativeEndian, numbers)
		return b
	}
	f.Add(record(0, 500, 1, 3, 'x', 0, 0, 1, 'y'))
	f.Add(record(256, 500, 1, 0, 0, 0, 0, 0, 0))
	f.Add(record(0, -1, 1, 0, 0, 0, 0, 0, 0))
	f.Add(record(0, 500, 1, 8, 'x', 0, 0, 0, 0, 0))
	f.Add(record(0, 500, 1, 0, 0, 0, 0, 5, 'y'))
	f.Add(record(0, 500, 1, 1<<62))
	limits := sandbox.Limits{CPU: time.Second, Memory: 1 << 20, Output: 4, Disk: 4}
	job := sandbox.Job{Wanted: []string{"out"}, Limits: limits}
	f.Fuzz(func(t *testing.T, records []byte) {
		for _, o := range readOutcomes(string(records), []sandbox.Job{job, job}) {
			isPlain := o.Ending == sandbox.Finished && o.Signal == 0 && 0 <= o.ExitStatus && o.ExitStatus <= 255
			isInTime := 0 <= o.Elapsed && o.Elapsed <= limits.CPU
			isSmall := int64(len(o.Stdout)) <= limits.Output && int64(len(o.Files[0])) <= limits.Disk
			if !isPlain || !isInTime || !isSmall {
				t.Errorf("it accepts %+v", o)
			}
		}
	})
}
