package cover

// A Situation is something that one event of a game can be.
type Situation[Event any] struct {
	Name  string
	Holds func(e *Event) bool
}

// Names lists the situations' names.
func Names[Event any](situations []Situation[Event]) []string {
	names := make([]string, len(situations))
	for i, s := range situations {
		names[i] = s.Name
	}
	return names
}

// Reached lists the names of the situations that hold of some event.
func Reached[Event any](situations []Situation[Event], events []Event) []string {
	var names []string
	for _, s := range situations {
		for i := range events {
			if s.Holds(&events[i]) {
				names = append(names, s.Name)
				break
			}
		}
	}
	return names
}
