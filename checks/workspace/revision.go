package workspace

// KnowsRevision says why the working tree cannot be compared with a revision, without loading it.
func (w *Workspace) KnowsRevision(since string) error {
	_, _, err := w.ends(Span{Since: since})
	return err
}
