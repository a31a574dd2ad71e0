package names

import "testing"

func FuzzFeedbackKeepsItsAddress(f *testing.F) {
	for _, seed := range []string{"a_101_9001_x.c", "team_2_LATE_101_9001_1_2_x.c", "LATE_anon_x7_9001_x.c", "an1on_101_9001_x.c", "7_101_9001_x.c", "a_101_text.html"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, name string) {
		for _, reading := range CanvasReadings(name) {
			if reading.Attachment == 0 {
				continue
			}
			again := CanvasReadings(reading.String())
			if len(again) == 0 || again[0].User != reading.User || again[0].Attachment != reading.Attachment || again[0].String() != reading.String() {
				t.Errorf("%+v is written %q, which reads as %+v", reading, reading.String(), again)
			}
		}
	})
}
