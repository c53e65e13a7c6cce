package brain_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"brainwatch/checks"
	"brainwatch/checks/brain"
	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

const (
	inRetries = "project-brain/threads/retries/"
	inQueue   = "project-brain/tree/queue/"
)

func creation(kind, title string, pairs ...string) workspace.Job {
	values := checks.Values{}
	for pair := range slices.Chunk(pairs, 2) {
		values[pair[0]] = pair[1]
	}
	return workspace.New(kind, title, values)
}

func offeredOn(b *sandbox.Box, name string) (checks.View, []checks.Action) {
	b.Helper()
	state := b.Open().State()
	artifact, err := state.Resolve(name)
	b.Must(err)
	view := state.Result(artifact.Source, artifact.Root).View()
	isOther := func(action checks.Action) bool { return action.Kind != checks.NewKind }
	return view, slices.DeleteFunc(brain.Source().ActionsOn(view, artifact), isOther)
}

func TestEachKindIsMadeWithoutAFinding(t *testing.T) {
	const staged = inRetries + "tree-staging/queue/retry/"
	b := clean(t)
	b.Do(workspace.Rebuild(""))
	b.Do(creation("thread", "Cache"))
	b.WantText("project-brain/threads/cache/thread.md", "# Cache\n\n## ")
	b.WantText("project-brain/threads/cache/open-questions.md", "blocker", "!\n### [")
	b.WantText("project-brain/threads/cache/decisions-candidates.md", "locking", "!\n### [")
	b.Do(creation("leaf", "Back off", "thread", "retries", "domain", "queue/retry/", "tags", "net", "BODY", "Wait."))
	b.WantText(staged+"back-off.md", "id: back-off\n", "status: draft\n", "domain: queue/retry\n",
		"source_thread: retries\n", "tags: [net]", "# Back off\n\nWait.\n", "!\nthread:", "!BODY")
	b.Do(creation("impl-spec", "Waiting", "leaf", "back-off"))
	b.WantText(staged+"impl-spec.md", "id: back-off-impl\n", "source_leaf: threads/retries/tree-staging/", "!\nleaf:")
	b.Do(creation("impl-spec", "Laying lanes", "leaf", leaf))
	b.WantText(inQueue+"lanes.impl-spec.md", "source_leaf: tree/queue/lanes.md\n", "status: draft\n")
	b.WantText(leaf, "impl_spec: tree/queue/lanes.impl-spec.md\n", "status: decided\n")
	b.Do(creation("artifact", "Load", "thread", "retries", "artifact_kind", "benchmark"))
	b.WantText(inRetries+"artifacts/0001-load.md", "2026-06-01/retries/artifact-0001", "artifact_kind: benchmark\n")
	b.Do(creation("round", "Too slow?\nOr too eager?", "on", "retries"))
	b.WantText(inRetries+"debate/round-01/feedback-in.md", "\nToo slow?\nOr too eager?\n")
	b.WantText(thread, "last_debate_round: debate/round-01\n", "status: active\n")
	wantFindings(b, "")
}

func TestACreationThatCannotWorkSaysWhyAndWritesNothing(t *testing.T) {
	b := clean(t)
	b.Write("project-brain/archive/old/thread.md", file("old", "Old", "status: archived\n"))
	b.Write(inRetries+"debate/round-1/feedback-in.md", "x")
	b.Write(inQueue+"lanes.debate/round-99/feedback-in.md", "x")
	for _, domain := range []string{"a", "b"} {
		b.Do(creation("leaf", "Twin", "thread", "retries", "domain", domain))
	}
	b.Write(inQueue+"held.md", file("held", "Held", "status: hardening\npre_hardening_status: decided\n"))
	b.Write(inQueue+"torn.md", "---\nid: torn\ntitle: [\n---\n")
	inDomain := func(domain string) workspace.Job {
		return creation("leaf", "Back off", "thread", "retries", "domain", domain)
	}
	before, w := b.Files(), b.Open()
	for cause, job := range map[string]workspace.Job{
		"--set domain=… is needed":    inDomain(""),
		`"../up" is no domain`:        inDomain("../up"),
		`"/queue" is no domain`:       inDomain("/queue"),
		"white space":                 inDomain("two words"),
		"reserves the name artifacts": inDomain("queue/artifacts"),
		"aux is reserved":             inDomain("aux"),
		`so write "queue"`:            inDomain("tree/queue"),
		"is spelled queue":            inDomain("Queue/retry"),
		"twin.md exists already":      creation("leaf", "Twin", "thread", "retries", "domain", "a"),
		"is no slug":                  creation("leaf", "?", "thread", "retries", "domain", "a"),
		"did you mean retries?":       creation("artifact", "Load", "thread", "retrys"),
		`no thread is named "lanes"`:  creation("artifact", "Load", "thread", "lanes"),
		"old is archived":             creation("artifact", "Load", "thread", "old"),
		"has an impl-spec already":    creation("impl-spec", "Again", "leaf", "leases"),
		"held is hardening":           creation("impl-spec", "Plan", "leaf", "held"),
		"give one of these paths":     creation("impl-spec", "Plan", "leaf", "twin"),
		"tree/queue/torn.md:":         creation("round", "Why", "on", "torn"),
		"round-1 is not of the form":  creation("round", "Why", "on", "retries"),
		"room for no more":            creation("round", "Why", "on", "lanes"),
		"tags cannot be set":          creation("round", "Why", "on", "leases", "tags", "x"),
	} {
		if _, err := w.Apply(job); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
	b.WantFiles(before)
}

func TestANewLeafAvoidsReservedNames(t *testing.T) {
	b := clean(t)
	for title, name := range map[string]string{"Node": "node", "Impl spec": "impl-spec", "Index": "index",
		"Con": "con"} {
		b.Do(creation("leaf", title, "thread", "retries", "domain", "queue"))
		b.WantText(inRetries+"tree-staging/queue/"+name+"-leaf.md", "id: "+name+"-leaf\n")
	}
}

func TestANewLeafRemarksOnWhatWillBeInTheWay(t *testing.T) {
	for remark, job := range map[string]workspace.Job{
		"did you mean queue?":     creation("leaf", "Back off", "thread", "retries", "domain", "queues"),
		"lanes.md exists already": creation("leaf", "Lanes", "thread", "retries", "domain", "queue"),
		"has the id retries too":  creation("leaf", "Retries", "thread", "retries", "domain", "queue"),
	} {
		if got := strings.Join(clean(t).Do(job).Remarks, "\n"); !strings.Contains(got, remark) {
			t.Errorf("the remarks are %q, want %q", got, remark)
		}
	}
}

func TestAnArtifactTakesNoNumberThatWasUsed(t *testing.T) {
	b := clean(t)
	b.Write(inRetries+"artifacts/0003-plot.png", "x")
	b.Write(inRetries+"artifacts/2026-05-01-call.txt", "x")
	b.Do(creation("artifact", "Load", "thread", "retries"))
	b.WantText(inRetries+"artifacts/0004-load.md", "artifact_kind: artifact\n")
	b.Edit(memo + " | id: rates | id: 2026-05-01/retries/artifact-0009")
	b.Do(creation("artifact", "Soak", "thread", "retries"))
	b.WantText(inRetries+"artifacts/0010-soak.md", "/artifact-0010")
}

func TestAThreadIsNamedByItsDirectoryItsPathOrItsIDWithoutTheDate(t *testing.T) {
	for _, name := range []string{"2026-05-01-again", "again", "retries", thread, "threads/retries"} {
		b := clean(t)
		b.Edit(thread + " | id: retries | id: 2026-05-01-again")
		b.Do(creation("artifact", "Load", "thread", name))
		b.WantText(inRetries+"artifacts/0001-load.md", "source_thread: retries\n")
	}
}

func TestARoundGoesIntoTheLeafsOwnDebate(t *testing.T) {
	for present, want := range map[string]string{
		"lanes.debate/round-01": "lanes.debate/round-02",
		"debate/lanes/round-01": "debate/lanes/round-02",
		"debate/round-01":       "lanes.debate/round-01",
	} {
		b := clean(t)
		b.Do(workspace.Rebuild(""))
		b.Write(inQueue+present+"/feedback-in.md", "x")
		b.Do(creation("round", "Too few?", "on", "lanes"))
		b.WantText(inQueue+want+"/feedback-in.md", "Too few?")
		b.WantText(leaf, "source_debate: "+want+"\n")
		b.Do(creation("round", "Too many?", "on", "lanes"))
		b.WantText(leaf, "status: hardening\n", "pre_hardening_status: decided\n", "!"+want)
		wantFindings(b, "")
	}
}

func TestWhatFitsAnArtifactIsOfferedWithItFilledIn(t *testing.T) {
	b := clean(t)
	b.Write("project-brain/archive/old/thread.md", file("old", "Old", "status: archived\n"))
	const onThread = "leaf:retries artifact:retries round:retries"
	for name, want := range map[string]string{
		"retries": onThread, "rates": onThread, "lanes": "impl-spec:lanes round:lanes", "leases": "round:leases",
		"old": "", "queue": "",
	} {
		_, actions := offeredOn(b, name)
		var got []string
		for _, action := range actions {
			got = append(got, action.Argument+":"+action.Inputs[1].Default)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s is offered %q, want %q", name, got, want)
		}
	}
}

func TestALeafIsOfferedTheLockingCandidatesAndTheKnownDomains(t *testing.T) {
	const candidates = "# Candidates\n\n### [locking] Back off\n### [early] Give up\n### [Locking] Add jitter\n" +
		"```\n### [locking] Fenced\n```\n<!--\n### [locking] Hidden\n-->\n### [locking] {{TITLE}}\n### [locking] Cap\n"
	for _, text := range []string{candidates, "\uFEFF" + strings.ReplaceAll(candidates, "\n", "\r\n")} {
		b := clean(t)
		b.Write(inRetries+"decisions-candidates.md", text)
		b.Edit(thread + " | status: active | status: active\ntree_domain: wire")
		b.Do(creation("leaf", "Cap", "thread", "retries", "domain", "net/tcp"))
		view, actions := offeredOn(b, "retries")
		got := map[string]string{}
		for _, input := range actions[0].Inputs {
			if input.Suggest != nil {
				got[input.Name] = strings.Join(input.Suggest(view, checks.Values{"thread": "retries"}), ", ")
			}
		}
		want := map[string]string{"TITLE": "Back off, Add jitter", "domain": "wire, net, net/tcp, queue"}
		if !maps.Equal(got, want) {
			t.Errorf("the suggestions are %q, want %q", got, want)
		}
	}
}

func TestSearchFindsAThreadByItsNotesButNotByTheirGuidance(t *testing.T) {
	b := clean(t)
	b.Do(creation("thread", "Cache"))
	b.Write(inRetries+"open-questions.md", "### [research] Does jitter help\n")
	b.Write(inRetries+"decisions-candidates.md", "### [early] Back off\n\nDouble the pause.\n")
	state := b.Open().State()
	for _, words := range []string{"jitter", "pause jitter", "research"} {
		hits := state.Search(workspace.Query{Text: words})
		if len(hits) != 1 || hits[0].ID != "retries" || hits[0].Excerpt == "" {
			t.Errorf("%q finds %v, want retries with an excerpt", words, hits)
		}
	}
}

func TestNotesThatWereBegunBeforeTheirThreadAreKept(t *testing.T) {
	const notes = "project-brain/threads/cache/open-questions.md"
	b := clean(t)
	b.Write(notes, "### [blocker] Mine\n")
	b.Do(creation("thread", "Cache"))
	b.WantText(notes, "### [blocker] Mine\n")
}
