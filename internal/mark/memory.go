package mark

import "context"

// checkMemory looks for what the program does wrong with memory.
func (e *Evaluation) checkMemory(ctx context.Context) error {
	leaks, looked, err := e.FindLeaks(ctx, e.Runs)
	e.Leaks = leaks
	if err == nil && !looked && e.Terms.Deductions.Leak.Points > 0 {
		e.doubt("It could not be checked for lost memory, so nothing was taken off for that.")
	}
	return err
}
