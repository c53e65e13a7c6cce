package workspace

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/git"
)

// Effects is what someone should know right after editing some files.
type Effects struct {
	// Dir is the workspace of the first edited file that has one.
	Dir string
	// Findings are the errors and warnings that neither HEAD nor the baseline has,
	// and one for each edited file outside the active task's scope.
	// Those in the edited files come first, and errors before warnings.
	Findings []checks.Finding
	// Rules are annotated at the changed lines of the edited files. Their paths are from Dir.
	Rules []checks.Implicated

	states []*State
}

// Remedy works out the hint and the fix of one of the findings.
func (e Effects) Remedy(finding checks.Finding) checks.Remedy {
	for _, state := range e.states {
		if state.Result(finding.Source, finding.Root) != nil {
			return state.Remedy(finding)
		}
	}
	return checks.Remedy{}
}

// JudgeEdit checks the workspaces that hold the edited files, which are absolute and may be gone.
// Without any file it checks that of options.Dir. A place without a source has no effects.
func JudgeEdit(options Options, files []string) (Effects, error) {
	options.Once, options.AllowEmpty = true, true
	dirs, err := workspacesOf(options, files)
	if err != nil {
		return Effects{}, err
	}
	var effects Effects
	for _, dir := range dirs {
		options.Dir, options.Workspace = dir, dir
		if err := effects.add(options, files); err != nil {
			return Effects{}, err
		}
	}
	rank := func(finding checks.Finding) int {
		return 2*oneIf(!slices.Contains(files, finding.Abs())) + oneIf(finding.Severity != checks.Error)
	}
	slices.SortStableFunc(effects.Findings, func(a, b checks.Finding) int { return cmp.Compare(rank(a), rank(b)) })
	return effects, nil
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func (e *Effects) add(options Options, files []string) error {
	w, err := Open(options)
	if err != nil || len(w.State().Results) == 0 {
		return err
	}
	if err := w.State().Usable(); err != nil {
		return err
	}
	report, err := w.State().Report(Selection{Severity: checks.Warning})
	if err != nil {
		return err
	}
	e.Dir = cmp.Or(e.Dir, w.Dir())
	e.states = append(e.states, w.State())
	hasGit := w.needsGit() == nil
	if !hasGit {
		e.Findings = append(e.Findings, report.Selected...)
		return nil
	}
	strays, err := w.State().strays(files)
	if err != nil {
		return err
	}
	e.Findings = append(e.Findings, strays...)
	comparison, err := w.Compare(Span{})
	if err != nil {
		return err
	}
	e.Findings = append(e.Findings, notInHead(comparison, report.Selected, files)...)
	isEdited := func(file string) bool { return slices.Contains(files, filepath.Join(w.Dir(), file)) }
	for _, rule := range comparison.Implicated() {
		if rule.Tier == checks.TierHunk && slices.ContainsFunc(rule.Files, isEdited) {
			rule.Path = model.Relative(e.Dir, filepath.Join(w.Dir(), rule.Path))
			e.Rules = append(e.Rules, rule)
		}
	}
	return nil
}

// notInHead narrows findings of the working tree to the new ones. Git has no earlier state of a root that it ignores,
// so those stay; but one that judges the checkout is no doing of an edit elsewhere.
func notInHead(comparison *Comparison, findings []checks.Finding, edited []string) []checks.Finding {
	var kept []checks.Finding
	allowed := map[checks.Identity]int{}
	for _, finding := range findings {
		if comparison.After.Result(finding.Source, finding.Root) != nil {
			allowed[finding.Identity()]++
		} else if !finding.OfCheckout() || slices.Contains(edited, finding.Abs()) {
			kept = append(kept, finding)
		}
	}
	for _, finding := range comparison.New() {
		if allowed[finding.Identity()] > 0 {
			allowed[finding.Identity()]--
			kept = append(kept, finding)
		}
	}
	return kept
}

// workspacesOf lists each workspace once, in the order of the files.
func workspacesOf(options Options, files []string) ([]string, error) {
	starts := []string{options.Dir}
	if len(files) > 0 {
		starts = nil
	}
	for _, file := range files {
		starts = append(starts, filepath.Dir(file))
	}
	var dirs []string
	for _, start := range slices.Compact(starts) {
		dir, err := workspaceAround(options, existingAncestor(start))
		if err != nil {
			return nil, err
		}
		if dir != "" && !slices.Contains(dirs, dir) {
			dirs = append(dirs, dir)
		}
	}
	return dirs, nil
}

// workspaceAround finds the workspace of a directory in which a file was edited, or "" if it is in none.
func workspaceAround(options Options, dir string) (string, error) {
	if repo, ok := git.Find(dir); ok {
		return repo.Top, nil
	}
	workDir := options.Dir
	home, _ := os.UserHomeDir()
	if dir != workDir && (isShared(dir) || dir == home) {
		return "", nil // a scratch file or a dotfile has nothing to do with the projects beside it
	}
	options.Dir, options.Workspace = dir, ""
	w, err := prepare(options)
	if err != nil {
		return "", err
	}
	// Without git, nothing marks the top of a workspace that has only general sources.
	if dir != workDir && model.Within(workDir, dir) && !w.holdsSource(w.Dir()) {
		options.Dir = workDir
		return workspaceAround(options, workDir)
	}
	return w.Dir(), nil
}

func existingAncestor(dir string) string {
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if info, err := os.Stat(dir); err == nil && info.IsDir() {
			break
		}
	}
	return dir
}
