package lsp

import (
	"os"
	"path/filepath"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"brainwatch/model"
)

// A folder is the editor's directory as the editor spells it, and as the workspace does: without symbolic links.
type folder struct{ spelled, real string }

// editorsFolder is the first directory that the editor names, or zero.
func editorsFolder(params *protocol.InitializeParams) folder {
	var named []string
	folders, _ := params.WorkspaceFolders.Get()
	for _, each := range folders {
		named = append(named, spelledPath(each.URI))
	}
	rootURI := orZero(params.RootURI)    //nolint:staticcheck // older editors send nothing else
	rootPath, _ := params.RootPath.Get() //nolint:staticcheck // as above
	for _, dir := range append(named, spelledPath(*rootURI), rootPath) {
		if info, err := os.Stat(dir); err == nil && info.IsDir() && filepath.IsAbs(dir) {
			return folder{spelled: filepath.Clean(dir), real: realDir(dir)}
		}
	}
	return folder{}
}

// spelledPath is "" for what is no file.
func spelledPath(address uri.URI) string {
	parsed, err := uri.Parse(string(address))
	if err != nil || !parsed.IsFile() || !filepath.IsAbs(parsed.FsPath()) {
		return ""
	}
	return filepath.Clean(parsed.FsPath())
}

// realDir resolves the links of as much of dir as exists.
func realDir(dir string) string {
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		return resolved
	}
	if filepath.Dir(dir) == dir {
		return dir
	}
	return filepath.Join(realDir(filepath.Dir(dir)), filepath.Base(dir))
}

// pathOf returns the absolute path by which the workspace knows a file, and false if it lies outside.
func (s *server) pathOf(address uri.URI) (string, bool) {
	spelled := spelledPath(address)
	if spelled == "" {
		return "", false
	}
	path := filepath.Join(realDir(filepath.Dir(spelled)), filepath.Base(spelled))
	return path, s.serves(path) || model.Within(s.state.Dir, spelled)
}

// serves reports whether a path is in the workspace, or in a root that lies outside it.
func (s *server) serves(path string) bool {
	for _, result := range s.state.Results {
		if model.Within(result.Dir(), path) {
			return true
		}
	}
	return model.Within(s.state.Dir, path)
}

// uriOf spells a path as the editor does, so that it opens no second buffer for the file.
func (s *server) uriOf(path string) uri.URI {
	if open := s.documents[path]; open != nil {
		return open.uri
	}
	if s.folder.real != "" && model.Within(s.folder.real, path) {
		path = filepath.Join(s.folder.spelled, model.Relative(s.folder.real, path))
	}
	return uri.File(path)
}
