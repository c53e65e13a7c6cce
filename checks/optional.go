package checks

// NilIfZero makes a value optional, so that JSON has null where it is zero.
func NilIfZero[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}
