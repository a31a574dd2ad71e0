package mask

import (
	"reflect"

	"grader/grader/result"
)

// Value returns a deep copy with the names hidden in all of its text, so that a field
// which is added later is covered too. Text is a string, or a result's Text, Quoted or
// Source. A string of another type, such as a status or an address, stays as it is.
// Whatever is inside a struct with a field Student belongs to that student's result.
func Value[T any](m *Mask, value T) T {
	m.hideIn(reflect.ValueOf(&value).Elem(), "")
	return value
}

// hideIn changes v, after giving it its own copy of whatever it shares.
func (m *Mask) hideIn(v reflect.Value, student string) {
	switch v.Kind() {
	case reflect.String:
		switch v.Type() {
		case reflect.TypeFor[string](), reflect.TypeFor[result.Text](), reflect.TypeFor[result.Quoted](), reflect.TypeFor[result.Source]():
			v.SetString(m.Text(v.String(), student))
		}
	case reflect.Struct:
		if owner := v.FieldByName("Student"); owner.Kind() == reflect.String && owner.String() != "" {
			student = owner.String()
		}
		for i := range v.NumField() {
			if v.Field(i).CanSet() {
				m.hideIn(v.Field(i), student)
			}
		}
	case reflect.Slice, reflect.Array:
		if v.Kind() == reflect.Slice && v.Len() > 0 {
			v.Set(reflect.AppendSlice(reflect.Zero(v.Type()), v))
		}
		for i := range v.Len() {
			m.hideIn(v.Index(i), student)
		}
	case reflect.Pointer:
		if !v.IsNil() {
			v.Set(m.hiddenCopy(v.Elem(), student).Addr())
		}
	case reflect.Interface:
		if !v.IsNil() {
			v.Set(m.hiddenCopy(v.Elem(), student))
		}
	case reflect.Map:
		hidden := reflect.MakeMap(v.Type())
		for key, entry := range v.Seq2() {
			hidden.SetMapIndex(m.hiddenCopy(key, student), m.hiddenCopy(entry, student))
		}
		v.Set(hidden)
	}
}

func (m *Mask) hiddenCopy(v reflect.Value, student string) reflect.Value {
	own := reflect.New(v.Type()).Elem()
	own.Set(v)
	m.hideIn(own, student)
	return own
}
