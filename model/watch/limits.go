package watch

import (
	"errors"
	"os"
	"strings"
	"syscall"
)

func isLimit(err error) bool {
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EMFILE) || errors.Is(err, syscall.ENFILE)
}

// explain names the limit behind errors whose own words point elsewhere.
func explain(err error) string {
	switch {
	case errors.Is(err, syscall.ENOSPC):
		return "the limit on watches is reached (fs.inotify.max_user_watches)"
	case isLimit(err):
		return "the limit on open files or watchers is reached (ulimit -n, fs.inotify.max_user_instances)"
	}
	return err.Error()
}

// Limits lists the system's limits on watching, as name=value, where it tells them.
func Limits() []string {
	var limits []string
	for _, name := range []string{"max_user_watches", "max_user_instances", "max_queued_events"} {
		if value, err := os.ReadFile("/proc/sys/fs/inotify/" + name); err == nil {
			limits = append(limits, "fs.inotify."+name+"="+strings.TrimSpace(string(value)))
		}
	}
	return limits
}
