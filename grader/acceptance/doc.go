// Package acceptance tests the built binary as examiners and students use it,
// with real gcc, the real sandboxes and a real browser. It has only tests.
package acceptance
