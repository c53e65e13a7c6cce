package contracts

import (
	"brainwatch/checks"
	"brainwatch/model"
)

// A viewDisk is the files behind a View, which need not be those of the operating system.
type viewDisk struct{ view checks.View }

func (d viewDisk) Stat(path string) model.Entry               { return d.view.Stat(path) }
func (d viewDisk) List(dir string) ([]model.Entry, error)     { return d.view.ReadDir(dir) }
func (d viewDisk) Read(path string, _ []byte) ([]byte, error) { return d.view.Read(path) }
