package cc

// loops finds the statements that can repeat.
func (i *inspection) loops(s scope) {
	for _, d := range s.covered() {
		labels := map[string]bool{}
		tails := map[int]bool{} // the `while` of each `do`
		for at, token := range d.tokens {
			here := place{token.Text, token.Line}
			switch {
			case d.isLabel(at):
				labels[token.Text] = true
			case token.Text == "do":
				tail := d.statementEnd(at+1) + 1
				tails[tail] = true
				if !token.fromLibrary && !d.isNeverTrue(tail+1) {
					i.blame(s, here, Loops, "a do loop is used")
				}
			case token.Text == "for" || token.Text == "while" && !tails[at]:
				if !token.fromLibrary || d.isStudents(d.closing(at+1)+1) {
					i.blame(s, here, Loops, "a "+token.Text+" loop is used")
				}
			case token.Text != "goto" || token.fromLibrary:
			case labels[d.text(at+1)]:
				i.blame(s, here, Loops, "this goto goes back, which makes a loop")
			case d.text(at+1) == "*":
				i.doubt(token.Line, "a computed goto can make a loop")
			}
		}
	}
	i.nearFunctions(s, []string{"longjmp", "siglongjmp"}, "%s can make a loop")
}

// isStudents tells LIST_FOREACH, whose body the student writes, from FD_ZERO.
func (d *definition) isStudents(i int) bool {
	return i < len(d.tokens) && !d.tokens[i].fromLibrary
}

// isNeverTrue is true of the condition in `do … while (0)`, which only wraps a macro's statements.
func (d *definition) isNeverTrue(open int) bool {
	return (d.text(open+1) == "0" || d.text(open+1) == "false") && d.text(open+2) == ")"
}

// statementEnd returns the index of the last token of the statement that starts at i.
func (d *definition) statementEnd(i int) int {
	switch d.text(i) {
	case "":
		return i
	case "{":
		return d.closing(i)
	case "for", "while", "switch":
		return d.statementEnd(max(d.closing(i+1), i) + 1)
	case "if":
		end := d.statementEnd(max(d.closing(i+1), i) + 1)
		if d.text(end+1) == "else" {
			return d.statementEnd(end + 2)
		}
		return end
	case "do":
		i = d.statementEnd(i+1) + 1
	}
	for i < len(d.tokens) && d.text(i) != ";" {
		i = d.closing(i) + 1
	}
	return i
}
