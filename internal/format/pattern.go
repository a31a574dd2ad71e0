package format

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
)

// openEnded is the most that *, + and {n,} stand for, beyond their least.
const openEnded = 80

// escapeOrCount finds a pattern's counts, passing over what only looks like one.
var escapeOrCount = regexp.MustCompile(`\\[pPx]\{[^}]*\}|\\.|\[(?:\\.|\[:\w+:\]|[^\]])+\]|\{[^{}]+\}`)

// pattern turns an RE2 pattern into nodes. Its counts may name fields, which RE2
// cannot read, so each becomes a star and an empty group that stands for the count.
func (p *parser) pattern(written string) (*node, error) {
	counts := map[string]*node{}
	var problem error
	marked := escapeOrCount.ReplaceAllStringFunc(written, func(part string) string {
		if part[0] != '{' {
			return part
		}
		count := part[1 : len(part)-1]
		if least, open := strings.CutSuffix(count, ","); open {
			count = fmt.Sprintf("%s,%[1]s+%d", least, openEnded)
		}
		name := fmt.Sprint("count_", len(counts))
		n, err := p.repeat(strings.Replace(count, "..", ",", 1), ",")
		counts[name], problem = n, cmp.Or(problem, err)
		return "*(?P<" + name + ">)"
	})
	tree, err := syntax.Parse(marked, syntax.Perl)
	if failure, ok := errors.AsType[*syntax.Error](err); ok {
		problem = cmp.Or(problem, fmt.Errorf("/%s/ is not a pattern: %s; write it like /[a-z]{1,9}/", written, failure.Code))
	}
	if problem = cmp.Or(problem, err); problem != nil {
		return nil, problem
	}
	return fromSyntax(tree, counts)
}

func fromSyntax(re *syntax.Regexp, counts map[string]*node) (*node, error) {
	n := &node{kind: sequence}
	switch re.Op {
	case syntax.OpLiteral:
		for _, r := range re.Rune {
			kid := &node{kind: literal, text: string(r)}
			if other := unicode.SimpleFold(r); re.Flags&syntax.FoldCase != 0 && other != r {
				kid = &node{kind: letter, class: []rune{r, r, other, other}}
				kid.letters = kid.alphabet()
			}
			n.kids = append(n.kids, kid)
		}
	case syntax.OpCharClass:
		n.kind, n.class = letter, re.Rune
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		n.kind, n.class = letter, []rune{0, unicode.MaxRune}
	case syntax.OpAlternate:
		n.kind = either
	case syntax.OpStar:
		n.kind, n.low, n.high = repeat, constant(0), constant(openEnded)
	case syntax.OpPlus:
		n.kind, n.low, n.high = repeat, constant(1), constant(openEnded)
	case syntax.OpQuest:
		n.kind, n.low, n.high = repeat, constant(0), constant(1)
	case syntax.OpConcat, syntax.OpCapture, syntax.OpEmptyMatch, syntax.OpBeginText, syntax.OpEndText:
	default:
		return nil, fmt.Errorf("%s cannot be part of a field; use characters, classes, groups, alternatives and counts", re)
	}
	if n.letters = n.alphabet(); n.kind == letter && len(n.letters) == 0 {
		return nil, fmt.Errorf("%s holds no character that can be typed; add some", re)
	}
	for _, sub := range re.Sub {
		if count := counts[sub.Name]; count != nil && len(n.kids) > 0 {
			star := n.kids[len(n.kids)-1]
			star.low, star.high = count.low, count.high
			continue
		}
		kid, err := fromSyntax(sub, counts)
		if err != nil {
			return nil, err
		}
		n.kids = append(n.kids, kid)
	}
	return n, nil
}

// allows reports whether a letter may be r. A field never spans lines.
func (n *node) allows(r rune) bool {
	for i := 0; i < len(n.class); i += 2 {
		if n.class[i] <= r && r <= n.class[i+1] {
			return r != '\n'
		}
	}
	return false
}

// plainFirst is printable ASCII, in the order in which a reader finds it simplest.
const plainFirst = "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ.,-+*#_ !\"$%&'()/:;<=>?@[\\]^`{|}~"

// alphabet returns the characters that are generated for a letter, plainest
// first. A class that takes nearly everything, such as [^,], stands for ASCII.
func (n *node) alphabet() []rune {
	const mostPerRange = 200
	letters := slices.DeleteFunc([]rune(plainFirst), func(r rune) bool { return !n.allows(r) })
	for pair := range slices.Chunk(n.class, 2) {
		for r := pair[0]; r <= min(pair[1], pair[0]+mostPerRange) && !n.allows(unicode.MaxRune); r++ {
			if r > '~' && unicode.IsPrint(r) || r == '\t' && len(letters) < 2 {
				letters = append(letters, r)
			}
		}
	}
	return letters
}
