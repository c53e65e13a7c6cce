package state_test

import (
	"testing"
	"time"

	"brainwatch/model/front"
	"brainwatch/model/layer/state"
)

func settingsFrom(policy, profile string) state.Settings {
	return state.SettingsOf(front.ParseLenientYAML([]byte(policy)).Value, front.ParseLenientYAML([]byte(profile)).Value)
}

func TestTheIntervalIsTheProfilesThenThePolicysThenTheDefault(t *testing.T) {
	const policy = "profiles:\n  checkpoint_interval_default: 2h\n"
	for want, settings := range map[time.Duration]state.Settings{
		90 * time.Second: settingsFrom(policy, "checkpoint_interval: 90s"),
		2 * time.Hour:    settingsFrom(policy, "checkpoint_interval: -1.5h"),
		15 * time.Minute: settingsFrom("", ""),
	} {
		if settings.CheckpointInterval != want {
			t.Errorf("the interval is %v, want %v", settings.CheckpointInterval, want)
		}
	}
}

func TestAKeyThatIsEmptyZeroOrFalseIsNotAbsent(t *testing.T) {
	absent := settingsFrom("", "")
	if len(absent.FinishRequires) != 5 || absent.RecentDecisions != 5 || !absent.Context.Task {
		t.Errorf("the defaults are %+v", absent)
	}
	given := settingsFrom("verification:\n  finish_requires: []\ncontext:\n  recent_decisions: 0\n",
		"context:\n  task: false\n")
	if len(given.FinishRequires) != 0 || given.RecentDecisions != 0 || given.Context.Task {
		t.Errorf("the settings are %+v", given)
	}
}
