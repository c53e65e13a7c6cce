package git

import (
	"path/filepath"
	"strings"
)

// Head is the full hash of the commit that is checked out, and "" before the first one. Every save of a file may ask,
// so it reads git's plain files, and runs git only for what they do not answer.
func (r Repo) Head() string {
	head := readText(filepath.Join(r.Dir, "HEAD"))
	if branch, ok := strings.CutPrefix(head, "ref: refs/heads/"); ok && filepath.IsLocal(branch) {
		head = r.storedRef("refs/heads/" + branch)
	}
	if isHash(head) {
		return head
	}
	output, _ := Run(r.Top, "rev-parse", "--quiet", "--verify", "HEAD^{commit}") // no answer, no commit
	return strings.TrimSpace(string(output))
}

// storedRef is the text of a ref's own file, which overrules its line among the packed ones.
func (r Repo) storedRef(name string) string {
	if loose := filepath.Join(r.CommonDir, name); exists(loose) {
		return readText(loose)
	}
	for line := range strings.Lines(readText(filepath.Join(r.CommonDir, "packed-refs"))) {
		if hash, ref, _ := strings.Cut(strings.TrimSpace(line), " "); ref == name {
			return hash
		}
	}
	return ""
}

func isHash(text string) bool {
	const sha1, sha256 = 40, 64
	return (len(text) == sha1 || len(text) == sha256) && strings.Trim(text, "0123456789abcdef") == ""
}
