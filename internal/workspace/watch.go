package workspace

import (
	"context"
	"fmt"
	"os"
	"time"
)

// watchEvery is how soon the reports follow a file that someone has edited.
const watchEvery = 500 * time.Millisecond

// stampOf changes when one of the files does.
func stampOf(paths []string) (stamp string) {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			stamp += fmt.Sprintln(path, info.ModTime(), info.Size())
		}
	}
	return stamp
}

// watch has the reports follow the files while no marker asks for a page.
func (s *Session) watch(ctx context.Context, paths []string, stamp string) {
	ticker := time.NewTicker(watchEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		if now := stampOf(paths); now != stamp {
			stamp = now
			s.finish.Reset(pause)
		}
	}
}
