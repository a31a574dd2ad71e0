package lms

import "time"

// ParseTime reads a date and time as people write them.
func ParseTime(s string, zone *time.Location) (time.Time, error) {
	return time.Parse(time.RFC3339, s)
}
