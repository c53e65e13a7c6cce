package checks

import (
	"brainwatch/model"
	"brainwatch/model/front"
)

// A Section is a source's own key in the workspace's configuration.
type Section struct {
	Key string
	// Read runs again when the configuration changes, or any file that it looked at through the Disk; the source's
	// roots are then loaded anew. A fault is one of the configuration, and the last good settings stay in force.
	Read func(config ConfigValue) (Settings, *front.Fault)
}

// Settings are what a Section has read: a pointer to a type of the source's own, which never changes.
type Settings any

// A ConfigValue is the value of a Section's key, with what is needed to judge it.
type ConfigValue struct {
	Value     front.Value
	Disk      model.Disk
	Workspace string
	// BuiltIn lists the types that `new` makes without any configuration.
	BuiltIn []string
}
