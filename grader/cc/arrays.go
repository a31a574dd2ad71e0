package cc

// arrays finds those that are declared, as variables or members, and those that are
// written in place, as in `(int[]){1, 2}`.
func (i *inspection) arrays(s scope) {
	for _, d := range s.covered() {
		isInValue := d.hasValue
		for at, token := range d.tokens {
			isInValue = isInValue || token.Text == "{"
			switch {
			case token.fromLibrary:
			case token.isArray:
				i.blame(s, place{token.Text, token.Line}, Arrays, "'"+token.Text+"' is an array")
			case isInValue && d.isGrouping(at) && d.isArrayLiteral(d.closing(at)):
				i.violate(Arrays, token.Line, "this compound literal is an array")
			}
		}
	}
}

func (d *definition) isArrayLiteral(closing int) bool {
	return d.text(closing-1) == "]" && d.text(closing+1) == "{"
}
