package review

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/dates"
	"brainwatch/model/git"
	"brainwatch/model/review"
)

// A Record is a seat's result on its way in. Each planning of its action fills in the last three fields.
type Record struct {
	Unit, Stage string
	Data        []byte
	// Dir and File are where findings point: the input, as its caller knows it.
	Dir, File string

	// Stored is absolute. IDs are those of the result's findings, or the keys of its decisions.
	Stored string
	IDs    []string
	// After is the unit's status with the result in.
	After Status
}

// Action checks the result and stores it.
func (r *Record) Action() checks.Action {
	title := fmt.Sprintf("recorded %s of %s", r.Stage, r.Unit)
	return checks.Action{Kind: kindRecord, Title: title, Unjudged: true, Plan: r.plan}
}

func (r *Record) plan(draft *checks.Draft, _ checks.Values) error {
	view := draft.View()
	before, err := knownUnit(view, r.Unit)
	if err == nil {
		err = before.knows(r.Stage)
	}
	if err != nil {
		return err
	}
	round := before.Round
	if r.Stage == review.Amend && before.amendRound > 0 {
		round = before.amendRound
	} else if !slices.Contains(before.Next, r.Stage) {
		return r.refuse(before.finding(outOfTurn, "", 1, r.Stage+" is not due: "+before.turn()))
	}
	at := fileOf(r.Unit, round, r.Stage)
	result := review.Parse(model.File{Path: at, Data: r.Data}).(*review.Document)
	if result.Fault == nil {
		result.Node = withFullHashes(view, result.Node).With("at", dates.Format(draft.Now()))
	}
	after := newWalk(view, r.Unit, result)
	checkWorkingTree(&visit{after, result})
	if found := after.errors(at); len(found) > 0 {
		return r.refuse(found...)
	}
	r.Stored, r.IDs, r.After = view.Abs(at), idsOf(round, result), after.Status
	return errors.Join(draft.Write(at, review.Encode(result.Node)), forgetAttempts(draft, at))
}

func (r *Record) refuse(findings ...checks.Finding) error {
	for i := range findings {
		findings[i].Root, findings[i].File = r.Dir, r.File
	}
	return refusal(r.Stage, findings...)
}

var shortHash = regexp.MustCompile(`^[0-9a-fA-F]{4,64}$`)

// withFullHashes resolves tags and short hashes. What it leaves, such as HEAD or a branch, breaks the shape.
func withFullHashes(view checks.View, result review.Node) review.Node {
	top := view.Site().Workspace
	for _, member := range result.Items {
		namesCommit := strings.HasSuffix(member.Key, "Sha") && member.Kind == review.String
		if !namesCommit || review.ShaPattern.MatchString(member.Text) {
			continue
		}
		hash := ""
		if _, err := git.Run(top, "show-ref", "--verify", "--quiet", "refs/tags/"+member.Text); err == nil {
			hash, _ = git.ResolveCommit(top, "refs/tags/"+member.Text)
		} else if shortHash.MatchString(member.Text) && !git.HasBranch(top, member.Text) {
			hash, _ = git.ResolveCommit(top, member.Text)
		}
		if hash != "" {
			result = result.With(member.Key, hash)
		}
	}
	return result
}

// checkWorkingTree holds a writer to its word, at the one moment when that can be checked.
func checkWorkingTree(file *visit) {
	snapshot := file.Get("snapshotSha")
	hidesAll := func(f checks.Finding) bool { return f.Code == notJSON || f.Code == badShape }
	unreadable := slices.ContainsFunc(file.walk.errors(file.Path), hidesAll)
	if unreadable || file.HardFlagged() || !file.Get("startSha").Exists() {
		return
	}
	if head := headOf(file.walk.view); head != snapshot.Text {
		file.offend(unsoundWriter, snapshot, "/snapshotSha is %.12s, but HEAD is %.12s", snapshot.Text, head)
	}
	dirty, err := git.Dirty(file.walk.view.Site().Workspace, ".", ":!"+review.Dir, ":!.brainwatch")
	at := file.Get("clean")
	if !at.Exists() {
		at = snapshot
	}
	if err != nil {
		file.offend(unsoundWriter, at, "git cannot tell whether the working tree is clean: %v", err)
	} else if len(dirty) > 0 {
		file.offend(unsoundWriter, at, "the working tree is not clean: %s", checks.Some(dirty))
	}
}

func idsOf(round int, result *review.Document) []string {
	ids := []string{}
	if result.HardFlagged() {
		return ids
	}
	for i := range result.Get("findings").Items {
		ids = append(ids, findingID(round, result.Stage(), i))
	}
	for i := range result.Get("decisions").Items {
		ids = append(ids, decisionKey(round, i))
	}
	return ids
}
