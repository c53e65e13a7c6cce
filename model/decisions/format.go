package decisions

import (
	"path/filepath"
	"slices"
	"strings"

	"brainwatch/model"
	"brainwatch/model/front"
)

// Format reads the log at dir, which is absolute. It only lists the files that isForeign accepts.
func Format(disk model.Disk, dir string, isForeign func(abs string) bool) model.Format {
	// Whether a name holds a number depends on the names beside it.
	companions := companionsAmong(recordNames(disk, dir))
	return model.Format{
		Wants: func(at string, entry model.Entry) model.Want {
			isOurs := entry.Kind == model.Regular && (IsRecord(at) || IsIndex(at))
			if isOurs && !isForeign(filepath.Join(dir, at)) {
				return model.Read
			}
			return model.Name
		},
		Parse: func(file model.File) model.Document {
			if !IsRecord(file.Path) {
				return parseIndex(file)
			}
			if _, isCompanion := slices.BinarySearch(companions, file.Path); isCompanion {
				return parseRecord(file, Name{})
			}
			return ParseRecord(file)
		},
		Outdated: func(disk model.Disk, at string) bool {
			mayMatter := at == "." || !strings.Contains(at, "/") && ParseName(at).Numbered
			return mayMatter && !slices.Equal(companions, companionsAmong(recordNames(disk, dir)))
		},
	}
}

func parseIndex(file model.File) *Index {
	index := &Index{Header: model.Header{Path: file.Path, Auxiliary: true}}
	if file.Err != nil {
		index.Fault = front.Unreadable(file.Err)
	} else {
		index.Links = linksIn(file.Data, front.Parse(file.Data).BodyStart())
	}
	return index
}
