package config

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"gopkg.in/yaml.v3"

	"grader/grader/yamlfile"
	"grader/internal/lms/stamp"
)

// dates are the deadline and the extensions, unread. They wait for the zone, which any layer may set.
type dates struct {
	deadline   layer
	extensions map[string]layer
}

func (d *dates) addFields(f *yamlfile.File, fields yamlfile.Fields) {
	fields["deadline"] = func(node *yaml.Node) { d.deadline = layer{f, node} }
	fields["extensions"] = func(node *yaml.Node) {
		f.Pairs(node, func(key, value *yaml.Node) { d.extensions[key.Value] = layer{f, value} })
	}
}

func parseZone(s string) (string, error) {
	_, err := stamp.Zone(s)
	return s, err
}

func (e *Exam) readDates(d dates) {
	zone, _ := stamp.Zone(e.Zone) // nil if there is none
	if d.deadline.node != nil {
		yamlfile.Value(d.deadline.file, &e.Deadline, func(s string) (time.Time, error) { return parseMoment(s, zone) })(d.deadline.node)
	}
	e.Extensions = map[string]time.Time{}
	for _, student := range slices.Sorted(maps.Keys(d.extensions)) {
		l := d.extensions[student]
		var until time.Time
		yamlfile.Value(l.file, &until, e.parseExtension)(l.node)
		e.Extensions[student] = until
	}
}

func (e *Exam) parseExtension(s string) (until time.Time, err error) {
	switch {
	case e.Deadline.IsZero():
		return until, errors.New("an extension needs a deadline; set `deadline:` for this exam")
	case e.Zone == "":
		until, err = stamp.ParseIn(s, e.Deadline.Location())
	default:
		until, err = parseMoment(s, e.Deadline.Location())
	}
	if err == nil && until.Before(e.Deadline) {
		err = errors.New("this extension ends before the deadline; check its date")
	}
	return until, err
}

// parseMoment reads a time, which needs its own offset if zone is nil.
func parseMoment(s string, zone *time.Location) (time.Time, error) {
	written, err := stamp.Parse(s)
	if err != nil {
		return time.Time{}, err
	}
	if zone == nil && written.Zoned {
		return written.Time, nil
	}
	withOffset := written.Format("2006-01-02T15:04:05")
	if zone == nil {
		return time.Time{}, fmt.Errorf("%q has no time zone; set one, as in `zone: Asia/Singapore`, or add its offset from UTC, as in %s+08:00", s, withOffset)
	}
	moments := written.Moments(zone)
	switch len(moments) {
	case 0:
		return time.Time{}, fmt.Errorf("%q never comes in %s, where the clocks go forward then; choose another time", s, zone)
	case 1:
		return moments[0].In(zone), nil
	}
	return time.Time{}, fmt.Errorf("%q comes twice in %s, where the clocks go back then; add its offset from UTC, as in %s", s, zone, moments[1].Format(time.RFC3339))
}
