// Command read is the benchmark's baseline: it reads every Markdown file below the working directory, and does no more.
// It is a program of its own, so that its start pays for none of the benchmark's imports.
package main

import (
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"sync"
)

func main() {
	paths := make(chan string, 1024)
	var readers sync.WaitGroup
	for range runtime.NumCPU() {
		readers.Go(func() {
			for path := range paths {
				if _, err := os.ReadFile(path); err != nil {
					log.Fatal(err)
				}
			}
		})
	}
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && filepath.Ext(path) == ".md" {
			paths <- path
		}
		return err
	})
	if err != nil {
		log.Fatal(err)
	}
	close(paths)
	readers.Wait()
}
