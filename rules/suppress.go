package rules

import (
	"slices"
	"sort"
	"strings"

	"github.com/jobslint/jobslint/internal/text"
	"github.com/jobslint/jobslint/parser"
)

// dropExplained removes the findings that are consequences of another. They must be sorted.
func dropExplained(found []ruleFinding) []ruleFinding {
	explained := make([]bool, len(found))
	for i := range found {
		cause := &found[i]
		if cause.Explains == (parser.Span{}) {
			continue
		}
		for j := firstFrom(found, cause.Explains.Start); j < len(found) && found[j].Span.Start < cause.Explains.End; j++ {
			effect := &found[j]
			mutual := text.Contains(effect.Explains, cause.Span)
			if effect.rule != cause.rule && text.Contains(cause.Explains, effect.Span) && (!mutual || cause.rank < effect.rank) {
				explained[j] = true
			}
		}
	}
	return without(found, explained)
}

// dropIgnored removes the findings that the file's comments ignore. They must be sorted.
func dropIgnored(found []ruleFinding, comments []parser.Comment) []ruleFinding {
	ignored := make([]bool, len(found))
	var inFile []string
	for _, comment := range comments {
		names := strings.Split(comment.Value, ",")
		ignoreIn := func(place parser.Span) {
			for i := firstFrom(found, place.Start); i < len(found) && found[i].Span.Start <= place.End; i++ {
				ignored[i] = ignored[i] || found[i].namedIn(names)
			}
		}
		switch {
		case comment.Key == "ignore":
			ignoreIn(comment.Line)
		case comment.Key == "ignore-file" && comment.Within != parser.Span{}:
			ignoreIn(comment.Within)
		case comment.Key == "ignore-file":
			inFile = append(inFile, names...)
		}
	}
	slices.Sort(inFile)
	inFile = slices.Compact(inFile)
	for i := range found {
		ignored[i] = ignored[i] || found[i].namedIn(inFile)
	}
	return without(found, ignored)
}

func (f *ruleFinding) namedIn(names []string) bool {
	return goesBy(f.rule, names...) || slices.Contains(names, everyRule)
}

// firstFrom returns the index of the first finding that starts at offset or later.
func firstFrom(found []ruleFinding, offset int) int {
	return sort.Search(len(found), func(i int) bool { return found[i].Span.Start >= offset })
}

func without(found []ruleFinding, dropped []bool) []ruleFinding {
	kept := found[:0]
	for i := range found {
		if !dropped[i] {
			kept = append(kept, found[i])
		}
	}
	return kept
}
