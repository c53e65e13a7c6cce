package watch

// Follow replaces the trees that are watched.
//
// Deprecated: Cover also says which directories have to be read again.
func (w *Watcher) Follow(scope Scope) { w.Cover(scope) }
