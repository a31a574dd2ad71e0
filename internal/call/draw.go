package call

import (
	"fmt"
	"slices"
	"strings"
)

// Draw shows each list, tree and grid of a call: as it was before, as it should be afterwards,
// and as the function left it. It is empty if the call has none.
func (f *Function) Draw(call string, want, got Outcome) string {
	var out strings.Builder
	show := func(title string, t *dataType, v Value) {
		lines := drawingOf(t, v)
		if lines != nil {
			fmt.Fprintf(&out, "%s\n    %s\n", title, strings.Join(lines, "\n    "))
		}
	}
	for i, argument := range f.Arguments(call) {
		if !f.parameters[i].isRoom {
			show("Before the call, "+f.parameters[i].name+" is", f.parameters[i].dataType, argument)
		}
	}
	for _, r := range want.Results {
		t, found := f.slotNamed(r.Name).dataType, got.Result(r.Name)
		should, did := "Afterwards, "+r.Name+" should be", "It was left as"
		if r.Name == Returned {
			should, did = "It should return", "It returned"
		}
		if !got.CameBack { // what it should have done is beside the point
			break
		}
		if same(t, r.Value, found, nil) {
			continue
		}
		show(should, t, r.Value)
		show(did, t, found)
	}
	return out.String()
}

// A drawing that is larger than this helps nobody.
const (
	widestDrawing  = 100
	tallestDrawing = 24
)

func drawingOf(t *dataType, v Value) (lines []string) {
	if v.form == address {
		v = v.items[0]
	}
	if t.kind == pointer {
		t = t.item
	}
	switch {
	case t.kind == list:
		lines = []string{drawList(v)}
	case t.kind == tree && v.count() <= tallestDrawing && len(v.String()) <= widestDrawing*4:
		lines = drawTree(v).lines
	case t.kind == block && (t.item.kind == array || t.item.kind == block) && len(v.items) > 0:
		lines = drawGrid(v)
	}
	isTooLarge := len(lines) > tallestDrawing || slices.ContainsFunc(lines, func(line string) bool { return len(line) > widestDrawing })
	if isTooLarge {
		return nil
	}
	for i := range lines {
		lines[i] = strings.TrimRight(lines[i], " ")
	}
	return lines
}

func drawList(v Value) string {
	if v.form != chain {
		return v.String()
	}
	var out strings.Builder
	for _, item := range v.items[:len(v.items)-1] {
		fmt.Fprintf(&out, "[%s] -> ", item)
	}
	return out.String() + v.items[len(v.items)-1].String()
}

func drawGrid(v Value) (lines []string) {
	width := 0
	for _, row := range v.items {
		for _, place := range row.Places() {
			width = max(width, len(place))
		}
	}
	for _, row := range v.items {
		line := ""
		for _, place := range slices.DeleteFunc(row.Places(), func(place string) bool { return place == restUnset }) {
			line += fmt.Sprintf("%*s ", width, place)
		}
		lines = append(lines, line)
	}
	return lines
}

// A picture's lines all have its width. Its root is in the column middle.
type picture struct {
	lines         []string
	width, middle int
}

// drawTree puts each node to the right of all its left subtree, with a line down to each child.
func drawTree(v Value) picture {
	if v.isLeaf() {
		v = v.items[0]
	}
	if v.form != branch {
		label := v.String()
		return picture{[]string{label}, len(label), len(label) / 2}
	}
	var sides [2]picture
	for i, subtree := range v.items[1:] {
		if subtree.word != null {
			sides[i] = drawTree(subtree)
		}
	}
	left, right, label := sides[0], sides[1], v.items[0].String()
	blank := func(width int) string { return strings.Repeat(" ", max(width, 0)) }
	top, edges := label, blank(len(label))
	if left.lines != nil {
		top = blank(left.middle+1) + strings.Repeat("_", left.width-left.middle-1) + top
		edges = blank(left.middle) + "/" + blank(left.width-left.middle-1) + edges
	}
	if right.lines != nil {
		top += strings.Repeat("_", right.middle) + blank(right.width-right.middle)
		edges += blank(right.middle) + `\` + blank(right.width-right.middle-1)
	}
	drawn := picture{[]string{top, edges}, left.width + len(label) + right.width, left.width + len(label)/2}
	row := func(p picture, i int) string {
		if i < len(p.lines) {
			return p.lines[i]
		}
		return blank(p.width)
	}
	for i := range max(len(left.lines), len(right.lines)) {
		drawn.lines = append(drawn.lines, row(left, i)+blank(len(label))+row(right, i))
	}
	return drawn
}
