package stamp

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // a container may have no zones of its own
)

// Zone returns the zone with a name such as America/New_York.
func Zone(name string) (*time.Location, error) {
	zone, err := time.LoadLocation(name)
	// Local would change marks with the machine, and EST never has summer time.
	namesPlace := strings.Contains(name, "/") || name == "UTC"
	if err != nil || !namesPlace {
		return nil, fmt.Errorf("%q is not a time zone; give its name in the tz database, like America/New_York or Asia/Singapore", name)
	}
	return zone, nil
}

// Moments returns what a stamp can mean in a zone: one moment, or two in the hour that
// comes twice when the clocks go back, or none in the hour that is skipped.
func (s Stamp) Moments(zone *time.Location) (moments []time.Time) {
	if s.Zoned {
		return []time.Time{s.Time}
	}
	const day = 24 * time.Hour
	for _, near := range []time.Time{s.Add(-day), s.Add(day)} {
		_, offset := near.In(zone).Zone()
		moment := s.Add(-time.Duration(offset) * time.Second).In(zone)
		if OnTheWall(moment).Equal(s.Time) && !slices.ContainsFunc(moments, moment.Equal) {
			moments = append(moments, moment)
		}
	}
	return moments
}

// OnTheWall returns what a clock in the time's own zone shows.
func OnTheWall(at time.Time) Stamp { return Stamp{Time: Stamp{Time: at}.Resolve(time.UTC)} }

// changingZones has one for each offset and calendar of summer time.
var changingZones = sync.OnceValue(func() (zones []*time.Location) {
	for name := range strings.FieldsSeq(`America/Adak America/Anchorage America/Los_Angeles America/Denver America/Chicago America/Mexico_City
		America/New_York America/Havana America/Halifax America/St_Johns America/Santiago America/Asuncion America/Sao_Paulo America/Nuuk
		Atlantic/Azores Europe/London Europe/Paris Europe/Athens Africa/Casablanca Africa/Cairo Asia/Beirut Asia/Jerusalem Asia/Hebron
		Australia/Adelaide Australia/Sydney Pacific/Auckland`) {
		zone, err := time.LoadLocation(name)
		if err == nil {
			zones = append(zones, zone)
		}
	}
	return zones
})

// ZonesLike returns the zones with summer time in which a time could have been written,
// since they have its offset at that moment.
func ZonesLike(at time.Time) []*time.Location {
	return slices.DeleteFunc(slices.Clone(changingZones()), func(zone *time.Location) bool { return !SameOffset(at, at.In(zone)) })
}

// SameOffset reports whether two times are as far from UTC as each other.
func SameOffset(a, b time.Time) bool {
	_, offsetA := a.Zone()
	_, offsetB := b.Zone()
	return offsetA == offsetB
}
