package watch

import (
	"os"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"
)

func TestEventsAreReceivedWhileAWatchIsBeingAdded(t *testing.T) {
	s := newScene(t, start(false, systemOf("linux").newEvents))
	backend, added := s.backend.(*events), make(chan bool, 1)
	backend.mu.Lock()
	backend.add = func(dir string) error {
		if dir != s.abs("branch") {
			return backend.notify.Add(dir)
		}
		// As on Windows, the watch is added only after all pending events are delivered.
		stuck := time.After(time.Minute)
		for range 3 * cap(backend.notify.Events) {
			select {
			case backend.notify.Events <- fsnotify.Event{Name: s.abs("a/b/one.md"), Op: fsnotify.Write}:
			case <-stuck:
				added <- false
				return nil
			}
		}
		added <- true
		return backend.notify.Add(dir)
	}
	backend.mu.Unlock()
	s.write("branch/two.md")
	if !<-added {
		t.Fatal("nobody received events while a watch was being added")
	}
	s.wantSeen("branch/two.md")
}

func TestAFullQueueSaysThatEventsWereLost(t *testing.T) {
	var q queue
	for range maxQueued + 1 {
		q.put(fsnotify.Event{})
	}
	if events, lost := q.take(); len(events) > maxQueued || !lost {
		t.Errorf("got %d events and lost = %v, want a bounded queue and a loss", len(events), lost)
	}
}

func TestWindowsPolls(t *testing.T) {
	s := newScene(t, start(false, systemOf("windows").newEvents))
	if got, want := s.Mode(), (Mode{Polling: true, Reason: errWindows.Error()}); got != want {
		t.Errorf("mode is %+v, want %+v", got, want)
	}
}

func TestKqueuePollsOnceThereAreTooManyFiles(t *testing.T) {
	s := newScene(t, start(false, system{capacity: 10}.newEvents))
	if mode := s.Mode(); mode.Polling {
		t.Fatalf("mode is %+v with one file, want events", mode)
	}
	for i := range 10 {
		s.write("a/" + strconv.Itoa(i))
	}
	s.Cover(s.scope)
	if got, want := s.Mode(), (Mode{Polling: true, Reason: errCrowded.Error()}); got != want {
		t.Errorf("mode is %+v, want %+v", got, want)
	}
}

func TestAFlushWithoutOrderedEventsComparesTimesAndSizes(t *testing.T) {
	s := newScene(t, start(false, func(watcher *Watcher) (backend, error) {
		deaf, err := systemOf("darwin").newEvents(watcher)
		deaf.(*events).add = func(string) error { return nil }
		return deaf, err
	}))
	if batch := s.Flush(); !batch.Empty() {
		t.Errorf("saw %+v at rest, want nothing", batch)
	}
	s.write("a/b/one.md")
	if batch := s.Flush(); batch.Everything || !slices.Equal(batch.Paths, []string{s.abs("a/b/one.md")}) {
		t.Errorf("saw %+v, want only the edited file", batch)
	}
}

func TestCoverNamesTheDirectoriesThatWereNotWatched(t *testing.T) {
	inBothModes(t, func(s scene) {
		s.must(os.MkdirAll(s.abs("a/skipped/deep"), 0o777))
		s.Flush()
		wider := Scope{Trees: []string{s.dir}, Enters: func(string) bool { return true }}
		for _, want := range [][]string{{s.abs("a/skipped")}, nil} {
			if got := s.Cover(wider); !slices.Equal(got, want) {
				s.Errorf("added %v, want %v", got, want)
			}
		}
	})
}
