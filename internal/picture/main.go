// Command picture opens the dashboard on an ordinary repository, and prints its screen as SVG for the README.
package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/charmbracelet/x/vt"

	"brainwatch/internal/terminal"
)

const columns, rows = 120, 23

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: picture BINARY")
	}
	binary, err := filepath.Abs(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	if err := shoot(binary); err != nil {
		log.Fatal(err)
	}
}

func shoot(binary string) error {
	home, err := os.MkdirTemp("", "picture")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(home) }()
	config := filepath.Join(home, ".config", "brainwatch")
	if err := os.MkdirAll(config, 0o777); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(config, "config.yaml"), []byte("theme: dark\n"), 0o666); err != nil {
		return err
	}
	dashboard := exec.Command(binary)
	dashboard.Dir = filepath.Join(home, "ferry")
	if err := writeRepository(dashboard.Dir); err != nil {
		return err
	}
	dashboard.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "TERM=xterm-256color"}
	session, err := terminal.Start(dashboard, columns, rows)
	if err != nil {
		return err
	}
	defer session.Close()
	steps := []struct{ keys, shows string }{
		{"", "4 Proposals 1"},
		{"/A-12\r", "+ - `deliver/backoff.go`"},
		{"\x1b", "D-02"},
	}
	for _, step := range steps {
		session.Type(step.keys)
		if err := session.Await(step.shows); err != nil {
			return err
		}
	}
	session.Inspect(func(screen *vt.Emulator) { fmt.Print(svg(screen)) })
	return nil
}
