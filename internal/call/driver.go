package call

import (
	_ "embed"
	"fmt"
	"strings"

	"grader/internal/cases/cover"
)

//go:embed runtime/driver.c
var driverSource string

// Driver returns a main that makes one call. It declares the function by the layout of its
// types, so it needs none of the exam's headers, and is compiled once for a whole class.
func (f *Function) Driver() string {
	w := &driverWriter{}
	var slots, types, arguments []string
	for i, p := range f.slots() {
		if p.dataType == nil {
			slots = append(slots, "{0}")
			continue
		}
		variable := fmt.Sprint("value_", i)
		fmt.Fprintf(w, "static %s;\n", w.declare(p.dataType, variable))
		slots = append(slots, fmt.Sprintf("{%q, &%s, %d, %d, %s, %s, %s, &%s}",
			p.name, w.describe(p.dataType), cover.Bit(p.isRoom), cover.Bit(p.isJudged), p.room.inC(), p.columns.inC(), p.shown.inC(), variable))
		if i < len(f.parameters) {
			types, arguments = append(types, "__typeof__("+variable+")"), append(arguments, variable)
		}
	}
	returns, assignment := "void", ""
	if f.result.dataType != nil {
		variable := fmt.Sprint("value_", len(f.parameters))
		returns, assignment = "__typeof__("+variable+")", variable+" = "
	}
	fmt.Fprintf(w, "static struct slot slots[] = {%s};\n", strings.Join(slots, ",\n"))
	fmt.Fprintf(w, "static const int frees_arguments = %d;\n", cover.Bit(f.frees))
	// Under another name here, it cannot clash with the library's, nor be replaced by gcc's own.
	fmt.Fprintf(w, "extern %s asked_function(%s) __asm__(%q);\n", returns, strings.Join(types, ", "), f.Name)
	fmt.Fprintf(w, "static void make_call(void) { %sasked_function(%s); }\n", assignment, strings.Join(arguments, ", "))
	return strings.Replace(driverSource, "/* FUNCTION */", w.String(), 1)
}

func (a amount) inC() string {
	switch {
	case a.slot > 0:
		return fmt.Sprintf("{%d}", a.slot-1)
	case a.allItems:
		return "{NONE, ALL_ITEMS}"
	case a.ample:
		return "{NONE, AMPLE}"
	case a.number > 0:
		return fmt.Sprintf("{NONE, %d}", a.number)
	}
	return "{NONE, NONE}"
}

type driverWriter struct {
	strings.Builder
	// names counts those that have been made up.
	names int
}

func (w *driverWriter) newName(kind string) string {
	w.names++
	return fmt.Sprint(kind, "_", w.names)
}

// declare returns a declaration of a variable that is passed as the type is.
func (w *driverWriter) declare(t *dataType, name string) string {
	switch t.kind {
	case signed, character:
		return fmt.Sprintf("int%d_t %s", 8*t.size, name)
	case unsigned, boolean:
		return fmt.Sprintf("uint%d_t %s", 8*t.size, name)
	case real:
		return map[int64]string{4: "float ", 8: "double "}[t.size] + name
	case text:
		return fmt.Sprintf("char %s[%d]", name, t.length)
	case array:
		return w.declare(t.item, fmt.Sprintf("%s[%d]", name, t.length))
	case structure:
		tag, members := w.newName("struct structure"), ""
		for i, m := range t.members {
			members += w.declare(m.dataType, fmt.Sprint("member_", i)) + "; "
		}
		fmt.Fprintf(w, "%s { %s};\n_Static_assert(sizeof(%[1]s) == %[3]d, \"a structure is packed or aligned in its own way\");\n", tag, members, t.size)
		return tag + " " + name
	}
	return "void *" + name
}

// describe writes the driver's struct type for a type, and returns its name.
func (w *driverWriter) describe(t *dataType) string {
	item, members := "NULL", "NULL"
	if t.item != nil {
		item = "&" + w.describe(t.item)
	}
	if t.members != nil {
		var each []string
		for _, m := range t.members {
			each = append(each, fmt.Sprintf("{%d, &%s}", m.offset, w.describe(m.dataType)))
		}
		members = w.newName("members")
		fmt.Fprintf(w, "static const struct member %s[] = {%s};\n", members, strings.Join(each, ", "))
	}
	name := w.newName("type")
	fmt.Fprintf(w, "static struct type %s = {%d, %d, %d, %s, %s, %d, %d, {%d, %d}};\n", name, t.kind, t.size, t.length, item, members, t.nodeSize, t.itemAt, t.links[0], t.links[1])
	return name
}
