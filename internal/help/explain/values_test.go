package explain

import (
	"math"
	"testing"
)

func TestOnlyThePatternIsAnUnsetValue(t *testing.T) {
	for value, want := range map[float64]bool{
		-16843010: true, -1.69473953031738e+38: true, -5.31401037251781e+303: true,
		-math.MaxFloat64: false, -math.MaxFloat32: false, math.Inf(-1): false, 0: false,
	} {
		if isUnsetPattern(value) != want {
			t.Errorf("%g is taken for unset: %t", value, !want)
		}
	}
}
