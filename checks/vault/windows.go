package vault

import (
	"fmt"
	"strconv"
	"strings"

	"brainwatch/checks"
)

// Windows are the numbers of days by which a reflection judges.
type Windows struct {
	Recent      int `json:"window_days"`
	StaleDesign int `json:"min_days_stale_design"`
	StaleArc    int `json:"min_days_stale_arc"`
}

// DefaultWindows are also those of the proposals made by age.
var DefaultWindows = Windows{Recent: 30, StaleDesign: 14, StaleArc: 60}

// A window is one of Windows as an input.
type window struct {
	name, prompt string
	days         *int
}

func (w *Windows) each() []window {
	return []window{
		{"window-days", "Up to how many days old is recent?", &w.Recent},
		{"min-days-stale-design", "After how many days is an undecided design stale?", &w.StaleDesign},
		{"min-days-stale-arc", "After how many quiet days is an open arc stale?", &w.StaleArc},
	}
}

// Validate refuses a number of days outside 1 to 3650.
func (w Windows) Validate() error {
	for _, window := range w.each() {
		if _, err := parseDays(strconv.Itoa(*window.days)); err != nil {
			return err
		}
	}
	return nil
}

// Values gives the windows as the inputs of a dream.
func (w Windows) Values() checks.Values {
	values := checks.Values{}
	for _, window := range w.each() {
		values[window.name] = strconv.Itoa(*window.days)
	}
	return values
}

func windowInputs() []checks.Input {
	check := func(_ checks.View, text string) error {
		_, err := parseDays(text)
		return err
	}
	var inputs []checks.Input
	for _, window := range DefaultWindows.each() {
		days := strconv.Itoa(*window.days)
		inputs = append(inputs, checks.Input{Name: window.name, Prompt: window.prompt, Default: days, Check: check})
	}
	return inputs
}

// windowsFrom takes the default for a window that is not given.
func windowsFrom(values checks.Values) (Windows, error) {
	windows := DefaultWindows
	for _, window := range windows.each() {
		if strings.TrimSpace(values[window.name]) == "" {
			continue
		}
		days, err := parseDays(values[window.name])
		if err != nil {
			return windows, err
		}
		*window.days = days
	}
	return windows, nil
}

func parseDays(text string) (int, error) {
	days, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil || days < 1 || days > 3650 {
		return 0, fmt.Errorf("a number of days must be from 1 to 3650, not %s", text)
	}
	return days, nil
}
