// Package acceptance tests the built binary as examiners and students use it, with
// real gcc, the real sandboxes and a real browser. It has only tests: the user stories
// here, and the rest in its folders, each of which go test times by itself.
package acceptance
