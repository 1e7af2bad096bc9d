// Package growth tests that no cost grows with stored history. It runs the real
// code over a large past, and asks MySQL how many rows each statement examined.
// It names no statement, so a new one is covered as soon as a path runs it.
package growth
