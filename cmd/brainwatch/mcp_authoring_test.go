package main

import (
	"testing"

	"brainwatch/internal/sandbox"
)

func TestMCPMakesChangesAndShowsAnArtifact(t *testing.T) {
	t.Parallel()
	const file = "project-brain/threads/keys/thread.md"
	b := sandbox.New(t, "")
	b.Must(command(b, "init", "brain").Run())
	c := connect(t, b, "--allow-writes")
	before := b.Files()
	c.call("new", `{"kind": "thread", "title": "Keys", "dry_run": true}`, `"applied":false`)
	c.call("new", `{"kind": "thraed", "title": "Keys"}`, "!there is no `new thraed`")
	c.call("new", `{"kind": "thread", "title": "Keys", "body": "a\u0000"}`, "!not UTF-8 text")
	b.WantFiles(before)

	c.call("new", `{"kind": "thread", "title": "Keys", "body": "Rotate them.", "set": {"tags": "a,b"}}`, `"ok":true`)
	b.WantText(file, "# Keys\n\nRotate them.\n")
	c.call("set", `{"id": "keys", "add": {"tags": ["c", "d"]}, "remove": {"tags": ["a"]}}`, `"applied":true`)
	c.call("set", `{"id": "keys", "set": {"maturty": "locking"}}`, "did you mean maturity")
	c.call("set", `{"id": "keys", "set": {"status": "parked"}}`, "!only through its pre-flight")
	c.call("set", `{"id": "keys"}`, "!nothing to change")
	c.call("show", `{"id": "keys"}`, `"tags":["b","c","d"]`)
	c.call("show", `{"id": "keys"}`, "Rotate them.")
	c.call("show", `{"id": "keyz"}`, "!did you mean keys")
}

func TestMCPNeitherChoosesAStatusNorLiftsASeal(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, `-- .brainwatch/config.yaml --
version: 1
kinds:
  note:
    files: notes/*.md
    status: {key: state, moves: {open: [done], done: []}}
`)
	b.Must(command(b, "init", "vault").Run())
	b.Must(command(b, "new", "inquiry", "Why", "--set", "id=why").Run())
	b.Must(command(b, "--by", "omar", "new", "exploration", "Secret", "--set", "inquiry=why").Run())
	c := connect(t, b, "--allow-writes", "--by", "agent")
	before := b.Files()
	c.call("new", `{"kind": "problem-brief", "title": "A", "set": {"status": "accepted"}}`, "!its first status")
	c.call("new", `{"kind": "note", "title": "A", "set": {"state": "done"}}`, "!leave out state")
	const secret = "vault/inquiries/why/explorations/secret.md"
	c.call("set", `{"id": "`+secret+`", "set": {"author": "agent"}}`, "!is sealed")
	c.call("show", `{"id": "`+secret+`"}`, `"body":null`)
	b.WantFiles(before)
}
