package instructions

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// A Program runs targets which the workspace defines.
type Program uint8

// The programs. Npm stands for pnpm too: they read the same scripts.
const (
	Make Program = iota
	Just
	Npm
)

// An Invocation is a shell command in a body that runs a target: a make target, a recipe or a script.
type Invocation struct {
	Program Program
	// Runner is the words before the target, such as "pnpm run".
	Runner, Target string
	Line           int
	// Dir is where a cd or an option has it run, as written, or "".
	Dir string
}

func (i Invocation) String() string { return i.Runner + " " + i.Target }

var (
	shellLanguages = []string{"", "sh", "bash", "zsh", "shell", "console"}
	// telltales spare most lines the patterns below.
	telltales = []string{"make", "just", "npm", "cd "}
	runners   = map[string]Program{"make": Make, "just": Just, "npm run": Npm, "pnpm run": Npm}

	invocation = regexp.MustCompile(`^\s*(?:\$\s+)?(?:[A-Za-z_]\w*=(?:"[^"]*"|'[^']*'|[^\s"'])*\s+)*` +
		`(make|just|p?npm\s+run)\s+([A-Za-z][\w:-]*)(?:\s|$)`)
	changeOfDir = regexp.MustCompile(`^\s*(?:\$\s+)?\(?cd\s+(\S+)`)
	dirOption   = regexp.MustCompile(`\s(?:-C|--directory|--dir|--prefix)[\s=]+(\S+)`)
	// With one of these options a command names a file of its own, or does not mind a missing script.
	ownTargets = regexp.MustCompile(`\s(-f|--file|--makefile|--justfile|--if-present)(\s|=|$)`)
	pastWords  = regexp.MustCompile(`(?i)\be\.g\.|\b(examples?|such as|like|removed|deleted|formerly|previously|` +
		`renamed|obsolete|no longer|legacy|old|instead of|replaced)\b`)
	negations = []string{"no", "not", "never", "don't", "don’t"}
)

// Invocations returns the commands of code spans and shell fences that no sentence excuses: by line, each once a line.
func (b *Body) Invocations() []Invocation {
	var found []Invocation
	for _, span := range b.Code {
		named := new(shell).invocationsIn(b.Text(span.Inner), span.Line)
		if len(named) > 0 && !excusesCommand(b.Sentence(span.Outer)) {
			found = append(found, named...)
		}
	}
	for _, fence := range b.Fences {
		if !slices.Contains(shellLanguages, strings.ToLower(fence.Language)) {
			continue
		}
		var script shell
		continued := false
		for _, line := range fence.Lines {
			text := string(line.Text)
			if continued {
				text = "… " + text // its first words are arguments to the command above
			}
			found = append(found, script.invocationsIn(text, line.Number)...)
			continued = continuesCommand(text)
		}
	}
	slices.SortStableFunc(found, func(a, b Invocation) int { return cmp.Compare(a.Line, b.Line) })
	seen := map[Invocation]bool{}
	return slices.DeleteFunc(found, func(one Invocation) bool {
		one.Dir = ""
		isRepeat := seen[one]
		seen[one] = true
		return isRepeat
	})
}

// A shell reads the lines of one span or fence, and follows their changes of directory.
type shell struct{ dir string }

func (s *shell) resolve(dir string) string {
	dir = strings.Clone(strings.Trim(dir, `"'`))
	if strings.IndexAny(dir, "/~$") == 0 {
		return dir
	}
	return path.Join(s.dir, dir)
}

func (s *shell) invocationsIn(text string, line int) []Invocation {
	if !slices.ContainsFunc(telltales, func(word string) bool { return strings.Contains(text, word) }) {
		return nil
	}
	var found []Invocation
	for _, command := range splitCommands(text) {
		if match := changeOfDir.FindStringSubmatch(command); match != nil {
			s.dir = s.resolve(match[1])
		}
		match := invocation.FindStringSubmatch(command)
		if match == nil || ownTargets.MatchString(command) {
			continue
		}
		runner := strings.Clone(strings.Join(strings.Fields(match[1]), " "))
		named := Invocation{Program: runners[runner], Runner: runner, Target: strings.Clone(match[2]), Line: line}
		named.Dir = s.dir
		if option := dirOption.FindStringSubmatch(command); option != nil {
			named.Dir = s.resolve(option[1])
		}
		if named.String() != "make sure" { // a prompt in a fence, and no command
			found = append(found, named)
		}
	}
	return found
}

// splitCommands cuts a line at each &&, || and ; outside quotes, and drops its comment.
func splitCommands(line string) []string {
	var commands []string
	var quote byte
	start := 0
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '\\' && quote != '\'':
			i++
		case c == quote:
			quote = 0
		case quote != 0:
		case c == '"' || c == '\'':
			quote = c
		case c == '#' && (i == start || line[i-1] == ' ' || line[i-1] == '\t'):
			return append(commands, line[start:i])
		case c == ';':
			commands = append(commands, line[start:i])
			start = i + 1
		case strings.HasPrefix(line[i:], "&&") || strings.HasPrefix(line[i:], "||"):
			commands = append(commands, line[start:i])
			i++
			start = i + 1
		}
	}
	return append(commands, line[start:])
}

var onlyAssignments = regexp.MustCompile(`^\s*(\$\s+)?(\w+=\S*\s+)*$`)

// continuesCommand reports whether a line ends in a backslash in the middle of a command.
func continuesCommand(line string) bool {
	if !strings.HasSuffix(line, `\`) {
		return false
	}
	commands := splitCommands(line)
	begun, continues := strings.CutSuffix(commands[len(commands)-1], `\`)
	return continues && !onlyAssignments.MatchString(begun)
}

// excusesCommand reports whether a sentence gives its command as an example, as a thing of the past, or to forbid it.
func excusesCommand(sentence Sentence) bool {
	const wordsBefore = 3
	before := strings.FieldsFunc(strings.ToLower(sentence.Before), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '\'' && r != '’'
	})
	negates := func(word string) bool { return slices.Contains(negations, strings.Trim(word, "'’")) }
	last := before[max(0, len(before)-wordsBefore):]
	return slices.ContainsFunc(last, negates) || pastWords.MatchString(sentence.String())
}
