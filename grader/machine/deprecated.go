package machine

// Deprecated: use Runners.
type Bench Runners

// Deprecated: use Runners.
func (m *Machine) Bench(name string) Bench { return Bench(m.Runners(name)) }
