package workspace

import (
	"slices"
	"sync"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/front"
)

// settings are what the sources have read from their own keys of the configuration, by the source's name.
type settings map[string]checks.Settings

// sectionKeys lists those keys.
func sectionKeys() []string {
	var keys []string
	for _, source := range Sources() {
		if source.Section != nil {
			keys = append(keys, source.Section.Key)
		}
	}
	return keys
}

// readSection hands one of sectionKeys to its source.
func (c *Config) readSection(disk model.Disk, member front.Value) *front.Fault {
	noting := &notingDisk{Disk: disk}
	value := checks.ConfigValue{Value: member, Disk: noting, Workspace: c.dir, BuiltIn: Arguments(checks.NewKind)}
	for _, source := range Sources() {
		if source.Section == nil || source.Section.Key != member.Key {
			continue
		}
		if _, repeated := c.settings[source.Name]; repeated {
			return faultAt(member, "%s is given twice; join the two", member.Key)
		}
		read, fault := source.Section.Read(value)
		c.inputs = append(c.inputs, noting.paths...)
		if fault != nil {
			return fault
		}
		c.settings[source.Name] = read
	}
	return nil
}

// reachesConfig reports whether an event may have changed the configuration, or a file that it names.
func (s *rootSet) reachesConfig(event checks.Event) bool {
	reached := func(path string) bool { return reaches(event, path) }
	return reached(ConfigPath(s.site.Workspace)) || slices.ContainsFunc(s.config.inputs, reached)
}

// settingsOf returns what a source has read from the last good configuration, or nil.
func (f *finder) settingsOf(source *checks.Source) checks.Settings {
	if all := f.settings.Load(); all != nil {
		return (*all)[source.Name]
	}
	return nil
}

// A notingDisk remembers the paths that it was asked about, whether or not they exist.
type notingDisk struct {
	model.Disk
	mu    sync.Mutex
	paths []string
}

func (d *notingDisk) note(path string) string {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.paths = append(d.paths, path)
	return path
}

func (d *notingDisk) Stat(path string) model.Entry { return d.Disk.Stat(d.note(path)) }

func (d *notingDisk) List(dir string) ([]model.Entry, error) { return d.Disk.List(d.note(dir)) }

func (d *notingDisk) Read(path string, buffer []byte) ([]byte, error) {
	return d.Disk.Read(d.note(path), buffer)
}
