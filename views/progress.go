package views

import (
	"fmt"

	"brainwatch/model"
)

// Progress says how far a load has come.
func Progress(progress *model.Progress) string {
	if found := progress.Found.Load(); found > 0 {
		return fmt.Sprintf("reading %d of %d files", progress.Read.Load(), found)
	}
	return "looking for files"
}
