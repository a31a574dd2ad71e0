//go:build linux

package pages_test

import (
	"os"
	"testing"

	"grader/internal/rig"
)

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }
