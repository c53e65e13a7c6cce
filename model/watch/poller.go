package watch

import (
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"
)

// A sweep may take this share of the time, so a large tree is polled less often.
const (
	minPollInterval = 400 * time.Millisecond
	restPerSweep    = 20
)

// A poller compares what the system says of each file with what it said before.
type poller struct {
	watcher *Watcher
	done    chan struct{}

	mu      sync.Mutex
	scope   Scope
	singles []string
	stamps  stamps
}

// stamps holds a stamp for each path.
type stamps map[string]stamp

type stamp struct {
	size, modified int64
	mode           fs.FileMode
	// entered marks a directory whose entries have stamps too.
	entered bool
}

func newPoller(watcher *Watcher) *poller {
	p := &poller{watcher: watcher, done: make(chan struct{})}
	go func() {
		for rest := minPollInterval; ; {
			select {
			case <-p.done:
				return
			case <-time.After(rest):
			}
			began := time.Now()
			p.flush()
			rest = max(minPollInterval, restPerSweep*time.Since(began))
		}
	}()
	return p
}

func (p *poller) follow(scope Scope, singles []string, _ bool) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	fresh := sweep(scope, singles)
	p.watcher.noteDifferences(p.stamps, sweep(p.scope, p.singles))
	p.scope, p.singles, p.stamps = scope, singles, fresh
	return nil
}

func (p *poller) flush() {
	p.mu.Lock()
	defer p.mu.Unlock()
	before := p.stamps
	p.stamps = sweep(p.scope, p.singles)
	p.watcher.noteDifferences(before, p.stamps)
}

func (p *poller) directories() map[string]bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	watched := map[string]bool{}
	for path, stamp := range p.stamps {
		if stamp.entered {
			watched[path] = true
		}
	}
	return watched
}

func (w *Watcher) noteDifferences(before, after stamps) {
	for path, now := range after {
		if old, known := before[path]; !known || old != now {
			w.note(path)
		}
	}
	for path := range before {
		if _, still := after[path]; !still {
			w.note(path)
		}
	}
}

func (p *poller) close() { close(p.done) }

func sweep(scope Scope, singles []string) stamps {
	stamps := stamps{}
	var visit func(path string, enters func(string) bool)
	visit = func(path string, enters func(string) bool) {
		info, err := os.Stat(path)
		if err != nil {
			info, err = os.Lstat(path)
		}
		if err != nil {
			return
		}
		if !info.IsDir() {
			stamps[path] = stamp{size: info.Size(), modified: info.ModTime().UnixNano(), mode: info.Mode()}
			return
		}
		stamps[path] = stamp{mode: info.Mode(), entered: enters != nil || stamps[path].entered}
		if enters == nil {
			return
		}
		entries, _ := os.ReadDir(path)
		for _, entry := range entries {
			if child := filepath.Join(path, entry.Name()); entry.IsDir() && enters(child) {
				visit(child, enters)
			} else {
				visit(child, nil)
			}
		}
	}
	for _, tree := range scope.Trees {
		visit(tree, scope.Enters)
	}
	for _, single := range singles {
		visit(single, func(string) bool { return false })
	}
	return stamps
}
