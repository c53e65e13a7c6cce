package fulltext

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	maxLexemes      = 1000
	defaultDistance = 10
)

// operators are listed from the one that binds least. Words side by side bind most.
var operators = []string{"OR", "AND", "NOT"}

// Parse reads a query about documents with the given columns.
//
// It is more lenient than SQLite: a word may hold punctuation without quotes, and in
// a query of nothing but words, each also matches as a part of a longer word.
func Parse(text string, columns ...string) (*Query, error) {
	p := newParser(text, columns)
	if len(p.rest) > maxLexemes {
		return nil, fmt.Errorf("it has more than %d words and signs", maxLexemes)
	}
	if slices.Contains(p.rest, `"`) {
		return nil, errors.New("a quotation mark is not closed")
	}
	matches, err := p.expression(0, columns)
	if err == nil && p.peek() != "" {
		err = p.expected("an operator or the end")
	}
	if err != nil {
		return nil, err
	}
	return &Query{matches, p.wanted}, nil
}

type parser struct {
	rest []string
	// filter knows a column filter, such as `title:` or `-{title body}:`.
	filter    *regexp.Regexp
	onlyWords bool
	negated   bool
	wanted    []phrase
}

func newParser(text string, columns []string) *parser {
	name := `(?i:` + strings.Join(columns, "|") + `)`
	filter := `(?:-\s*)?(?:` + name + `|\{\s*(?:` + name + `\s*)+\})\s*:`
	lexeme := regexp.MustCompile(filter + `|"(?:[^"]|"")*"|NEAR\s*\(|,\s*\d+\s*\)|[^\s\pZ"()*^,]+(?:\(\))?|[^\s\pZ]`)
	p := &parser{rest: lexeme.FindAllString(text, -1), filter: regexp.MustCompile(`^` + filter + `$`)}
	p.rest = slices.DeleteFunc(p.rest, func(lexeme string) bool { return lexeme == "," })
	isSyntax := func(lexeme string) bool { return !p.isText(lexeme) || lexeme[0] == '"' }
	p.onlyWords = !slices.ContainsFunc(p.rest, isSyntax)
	return p
}

// isText is true of a word and of a quoted string.
func (p *parser) isText(lexeme string) bool {
	isSign := slices.Contains([]string{"", "(", ")", "*", "^", "+"}, lexeme) || isDistance(lexeme)
	return !isSign && !isNear(lexeme) && !slices.Contains(operators, lexeme) && !p.filter.MatchString(lexeme)
}

func isNear(lexeme string) bool {
	return strings.HasPrefix(lexeme, "NEAR") && strings.HasSuffix(lexeme, "(")
}

func isDistance(lexeme string) bool { return strings.HasPrefix(lexeme, ",") }

func (p *parser) peek() string {
	if len(p.rest) == 0 {
		return ""
	}
	return p.rest[0]
}

func (p *parser) next() string {
	lexeme := p.peek()
	p.rest = p.rest[1:]
	return lexeme
}

func (p *parser) expected(what string) error {
	if p.peek() == "" {
		return fmt.Errorf("it ends where %s should follow", what)
	}
	return fmt.Errorf("it has %s where %s should be", p.peek(), what)
}

func (p *parser) expression(level int, columns []string) (condition, error) {
	if level == len(operators) {
		return p.sequence(columns)
	}
	operator, negated := operators[level], p.negated
	left, err := p.expression(level+1, columns)
	for err == nil && p.peek() == operator {
		p.next()
		p.negated = negated != (operator == "NOT")
		var right condition
		right, err = p.expression(level+1, columns)
		left = join(left, operator, right)
	}
	p.negated = negated
	return left, err
}

func join(left condition, operator string, right condition) condition {
	return func(columns map[string]column) bool {
		if operator == "OR" {
			return left(columns) || right(columns)
		}
		return left(columns) && right(columns) == (operator == "AND")
	}
}

// sequence reads operands that stand side by side, and must all match.
func (p *parser) sequence(columns []string) (condition, error) {
	var all []condition
	for {
		operand, err := p.operand(columns)
		if err != nil {
			return nil, err
		}
		if operand != nil {
			all = append(all, operand)
		}
		if p.peek() == "" || p.peek() == ")" || slices.Contains(operators, p.peek()) {
			break
		}
	}
	return func(columns map[string]column) bool {
		return len(all) > 0 && !slices.ContainsFunc(all, func(matches condition) bool { return !matches(columns) })
	}, nil
}

// operand is nil for a phrase of nothing but punctuation, which is passed over.
func (p *parser) operand(columns []string) (condition, error) {
	switch lexeme := p.peek(); {
	case p.filter.MatchString(lexeme):
		named, excludes := tokenize(fold(p.next())), lexeme[0] == '-'
		isOut := func(name string) bool { return slices.Contains(named, name) == excludes }
		return p.operand(slices.DeleteFunc(slices.Clone(columns), isOut))
	case isNear(lexeme):
		p.next()
		return p.near(columns)
	case lexeme == "(":
		p.next()
		inner, err := p.expression(0, columns)
		if err != nil {
			return nil, err
		}
		return inner, p.close()
	}
	phrase, err := p.phrase()
	if err != nil || phrase.terms == nil && phrase.fragment == "" {
		return nil, err
	}
	return inAny(columns, phrase.occursIn), nil
}

func (p *parser) close() error {
	if p.peek() != ")" {
		return p.expected("a closing parenthesis")
	}
	p.next()
	return nil
}

func (p *parser) near(columns []string) (matches condition, err error) {
	var phrases []phrase
	for len(phrases) == 0 || p.isText(p.peek()) {
		phrase, err := p.phrase()
		if err != nil {
			return nil, err
		}
		phrases = append(phrases, phrase)
	}
	distance := defaultDistance
	if isDistance(p.peek()) {
		distance, err = strconv.Atoi(tokenize(p.next())[0])
	} else {
		err = p.close()
	}
	return inAny(columns, func(in column) bool { return areNear(phrases, distance, in) }), err
}

// phrase reads `^one + "two thr"*`.
func (p *parser) phrase() (phrase, error) {
	read := phrase{first: p.peek() == "^"}
	if read.first {
		p.next()
	}
	for {
		if !p.isText(p.peek()) {
			return read, p.expected("a word")
		}
		folded := fold(p.next())
		if p.onlyWords {
			read.fragment = folded
		}
		for _, token := range tokenize(folded) {
			read.terms = append(read.terms, term{text: token})
		}
		if p.peek() == "*" && len(read.terms) > 0 {
			p.next()
			read.terms[len(read.terms)-1].isPrefix = true
		}
		if p.peek() != "+" {
			break
		}
		p.next()
	}
	if !p.negated {
		p.wanted = append(p.wanted, read)
	}
	return read, nil
}
