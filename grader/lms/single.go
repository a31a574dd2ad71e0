package lms

// OneStudent reports whether the path was one student's file or folder, and so
// says nothing about who else is in the class.
func (c *Class) OneStudent() bool { return c.Layout == layoutFile || c.description == "one student's folder" }
