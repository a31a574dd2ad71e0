// Package cover steers case generators towards what they have not yet tested.
package cover

// A Feature is one fine-grained thing that an input can do.
type Feature uint32

const featureBits = 20

// Of names a feature by its family, below 64, and two details, below 256
// and 64. A detail out of range only blurs two features into one.
func Of(family, detail, variant int) Feature {
	return Feature(family&63<<14 | detail&255<<6 | variant&63)
}

// A Tally counts how often each feature has been tested.
type Tally struct{ times [1 << featureBits]uint8 }

// Add counts the features once more.
func (t *Tally) Add(features []Feature) {
	for _, f := range features {
		if t.times[f] < 255 {
			t.times[f]++
		}
	}
}

// Remove undoes an Add.
func (t *Tally) Remove(features []Feature) {
	for _, f := range features {
		if t.times[f] > 0 {
			t.times[f]--
		}
	}
}

// Fresh is the Gain of a feature that has never been tested.
const Fresh = 64

// Gain says what the features would add. A second and third test are worth a
// little, in case something hid the first.
func (t *Tally) Gain(features []Feature) (gain int) {
	for _, f := range features {
		gain += Fresh >> (2 * min(t.times[f], 4))
	}
	return gain
}

// Bit is 1 for true, for building details.
func Bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

// With joins facts to a detail, so that each combination is a detail of its own.
func With(detail int, facts ...bool) int {
	for _, fact := range facts {
		detail = 2*detail + Bit(fact)
	}
	return detail
}

// WithCount is With for a count. Counts above most are not told apart.
func WithCount(detail, count, most int) int { return detail*(most+1) + min(count, most) }
