package checks

// Parts returns the cycles that remain among the members when only some links count, given by the path that has them.
func (c Cycle) Parts(links map[string][]Link) []*Cycle {
	return cyclesFrom(c.Members, func(path string) []Link { return links[path] })
}
