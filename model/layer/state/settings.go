package state

import (
	"regexp"
	"strconv"
	"time"

	"brainwatch/model/front"
)

// Requirement says when a profile wants a verify command.
type Requirement string

// The requirements.
const (
	Never          Requirement = "false"
	Always         Requirement = "true"
	IfFilesChanged Requirement = "if_files_changed"
)

// Settings are the policy and one profile, with a default for each absent key.
type Settings struct {
	DefaultProfile                             string
	BudgetLines, RecentDecisions, MaxListItems int
	CheckpointMaxLines                         int
	RequiredSections, FinishRequires           []string

	CheckpointInterval             time.Duration
	VerifyCommand                  Requirement
	RegressionTest, DecisionRecord bool
	Context                        Switches
}

// Switches say what a profile wants in the brief.
type Switches struct {
	Task, CurrentState, Decisions, ArchitectureNotes, RelevantFiles bool
	HistoryDepth                                                    int
}

// SettingsOf reads a policy and a profile. Either may be the zero Value.
func SettingsOf(policy, profile front.Value) Settings {
	profiles, limits := policy.Get("profiles"), policy.Get("context")
	verification, wanted := profile.Get("verification"), profile.Get("context")
	settings := Settings{
		DefaultProfile:     profiles.Get("default").Text,
		BudgetLines:        countOr(limits.Get("builder_budget_lines"), 300),
		RecentDecisions:    countOr(limits.Get("recent_decisions"), 5),
		MaxListItems:       countOr(limits.Get("max_list_items"), 20),
		CheckpointMaxLines: countOr(policy.Get("checkpoint").Get("max_body_lines"), 40),
		RequiredSections: textsOr(policy.Get("handover").Get("required_sections"),
			"Objective", "Current State", "Next Action"),
		FinishRequires: textsOr(policy.Get("verification").Get("finish_requires"),
			"scope_respected", "verification_ran", "state_updated", "no_open_blockers", "note_present"),
		CheckpointInterval: intervalOr(profile.Get("checkpoint_interval"),
			intervalOr(profiles.Get("checkpoint_interval_default"), 15*time.Minute)),
		VerifyCommand:  Never,
		RegressionTest: switchOr(verification.Get("regression_test_required"), false),
		DecisionRecord: switchOr(verification.Get("decision_record_required"), false),
		Context: Switches{
			Task:              switchOr(wanted.Get("task"), true),
			CurrentState:      switchOr(wanted.Get("current_state"), true),
			Decisions:         switchOr(wanted.Get("decisions"), false),
			ArchitectureNotes: switchOr(wanted.Get("architecture_notes"), false),
			RelevantFiles:     switchOr(wanted.Get("relevant_files"), false),
			HistoryDepth:      countOr(wanted.Get("recent_history_depth"), 0),
		},
	}
	switch required := verification.Get("verify_command_required"); {
	case Requirement(required.Text) == IfFilesChanged:
		settings.VerifyCommand = IfFilesChanged
	case switchOr(required, false):
		settings.VerifyCommand = Always
	}
	return settings
}

func countOr(value front.Value, otherwise int) int {
	if count, err := strconv.Atoi(value.Text); err == nil && count >= 0 {
		return count
	}
	return otherwise
}

func switchOr(value front.Value, otherwise bool) bool {
	if on, err := strconv.ParseBool(value.Text); err == nil {
		return on
	}
	return otherwise
}

// textsOr keeps a list that is written empty.
func textsOr(value front.Value, otherwise ...string) []string {
	if value.Kind == front.List || value.IsSet() {
		return value.Texts()
	}
	return otherwise
}

var intervalForm = regexp.MustCompile(`^\d+[smh]$`)

func intervalOr(value front.Value, otherwise time.Duration) time.Duration {
	interval, err := time.ParseDuration(value.Text)
	if err != nil || !intervalForm.MatchString(value.Text) {
		return otherwise
	}
	return interval
}
