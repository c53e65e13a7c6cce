// Package model turns files into immutable snapshots of documents, and
// describes writes as Changes. It knows no rule and no source: a source hands
// it a Format. It never writes; package store commits a Change.
package model
