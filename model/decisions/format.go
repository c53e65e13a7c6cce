package decisions

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"brainwatch/model"
	"brainwatch/model/front"
)

// Format reads the log at dir, which is absolute. It only lists the files that isForeign accepts, or that git ignores.
func Format(disk model.Disk, workspace, dir string, isForeign func(abs string) bool) model.Format {
	ignores := model.NewIgnores(disk, workspace)
	// Whether a name holds a number depends on the names beside it.
	companions := companionsAmong(recordNames(disk, dir))
	return model.Format{
		Wants: func(at string, entry model.Entry) model.Want {
			abs := filepath.Join(dir, at)
			isOurs := entry.Kind == model.Regular && (IsRecord(at) || IsIndex(at))
			if isOurs && !isForeign(abs) && !ignores.Excludes(model.Relative(workspace, abs), false) {
				return model.Read
			}
			return model.Name
		},
		Parse: func(file model.File) model.Document {
			if IsIndex(file.Path) {
				links := linksIn(file.Data, front.Parse(file.Data).BodyStart())
				return &Index{Header: model.Header{Path: file.Path, Auxiliary: true}, Links: links}
			}
			if _, isCompanion := slices.BinarySearch(companions, file.Path); isCompanion {
				return parseRecord(file, Name{})
			}
			return ParseRecord(file)
		},
		Outdated: func(disk model.Disk, at string) bool {
			abs := filepath.Join(dir, filepath.FromSlash(at))
			if path.Base(at) == ".gitignore" {
				return model.Within(filepath.Dir(abs), dir)
			}
			if at == "." || !strings.Contains(at, "/") && ParseName(at).Numbered {
				return !slices.Equal(companions, companionsAmong(recordNames(disk, dir)))
			}
			return strings.HasSuffix(at, ".git/info/exclude") || ignores.IndexDiffers(abs)
		},
	}
}
