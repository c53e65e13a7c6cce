package watch

import (
	"sync"

	"github.com/fsnotify/fsnotify"
)

// maxQueued is the number of events beyond which reading everything again costs less.
const maxQueued = 1 << 16

// A queue stands between fsnotify and the work that an event causes. On Windows, adding a watch waits for
// the thread that delivers events, so whoever receives them must never add one, nor wait for one who does.
type queue struct {
	// filled signals that there is something to take, and is closed at the end.
	filled chan struct{}

	mu     sync.Mutex
	events []fsnotify.Event
	lost   bool
}

// drain returns a queue that receives from a watcher until that is closed.
func drain(notify *fsnotify.Watcher) *queue {
	q := &queue{filled: make(chan struct{}, 1)}
	go func() {
		defer close(q.filled)
		for {
			select {
			case event, open := <-notify.Events:
				if !open {
					return
				}
				q.put(event)
			case _, open := <-notify.Errors:
				if !open {
					return
				}
				q.lose()
			}
			signal(q.filled)
		}
	}()
	return q
}

func (q *queue) put(event fsnotify.Event) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.events) == maxQueued {
		q.events, q.lost = nil, true
	}
	q.events = append(q.events, event)
}

func (q *queue) lose() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.lost = true
}

// take empties the queue, and reports whether events were lost.
func (q *queue) take() (events []fsnotify.Event, lost bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	events, lost = q.events, q.lost
	q.events, q.lost = nil, false
	return events, lost
}

// signal never waits: a signal that is pending says the same.
func signal(channel chan<- struct{}) {
	select {
	case channel <- struct{}{}:
	default:
	}
}
