//go:build linux

package sandbox_test

import (
	"os"
	"testing"

	"grader/internal/rig"
)

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }
