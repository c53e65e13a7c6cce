package front

// Find returns the value to which a path leads from v, or the zero Value.
func (v Value) Find(path Path) Value { return path.asWritten(v).get(v) }
