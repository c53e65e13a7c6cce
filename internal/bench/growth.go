//go:build linux

package main

import "fmt"

// growth runs each shape's command on ten times the input.
func growth(all *corpora) {
	for _, s := range shapes {
		size := sized(s.size)
		large, small := compare(3, s.process(all, 10*size), s.process(all, size))
		work := fmt.Sprintf("CPU of `%s`, %d %s against %d", s.command, 10*size, s.name, size)
		atMost(15, ratio(large.cpu, small.cpu), work)
	}
}

func (s shape) process(all *corpora, size int) process {
	p := brainwatch(all.written(s.name, size, s.write), s.command)
	p.mayFind = true
	return p
}
