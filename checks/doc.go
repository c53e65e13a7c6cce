// Package checks says what a source is made of (rules, fixes, proposals, moves
// and rows) and holds the engine that runs rules, cold or incrementally. It
// knows no source by name, and writes nothing: fixes and moves fill a Draft.
package checks
