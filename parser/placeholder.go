package parser

import (
	"slices"
	"strings"
	"unicode"
)

// fillInWords start a word that asks the reader for a value, in any case.
var fillInWords = []string{"your_", "your-", "your.", "youremail", "yourname", "youruser", "youraccount", "yourproject", "yourid", "yournetid", "changeme", "change_me", "replace_", "replaceme", "insert_", "fixme", "placeholder"}

// standIns are what an option's value is called. A value that is all capitals and has one of
// these words in it is the name of a value rather than a value.
var standIns = []struct {
	options []string
	words   []string
}{
	{[]string{"time", "W"}, []string{"TIME", "WALL", "HOURS", "HH:MM", "DURATION"}},
	{[]string{"nodes"}, []string{"NODE"}},
	{[]string{"ntasks", "ntasks-per-node", "cpus-per-task", "n"}, []string{"TASK", "CPU", "CORE", "PROC", "THREAD", "PPN", "RANK"}},
	{[]string{"mem", "mem-per-cpu", "M"}, []string{"MEM"}},
	{[]string{"partition", "q"}, []string{"PARTITION", "QUEUE"}},
	{[]string{"account", "P"}, []string{"ACCOUNT", "PROJECT_", "ALLOCATION"}},
}

// markPlaceholders makes unknown the values that a person was meant to fill in.
func markPlaceholders(job *Job) {
	for i := range job.Options {
		option := &job.Options[i]
		if option.Unknown || option.Source == Environment {
			continue
		}
		if start, end := findPlaceholder(option); end > 0 {
			option.Unknown = true
			if option.Source != Inherited {
				job.Problems = append(job.Problems, Problem{Kind: Placeholder, Span: option.Locate(start, end), Text: option.Value[start:end], Cause: option.Span})
			}
		}
	}
}

// findPlaceholder returns the placeholder's place in the option's value; end is 0 if it has none.
func findPlaceholder(option *Option) (start, end int) {
	value := option.Value
	// These values are expressions or commands, where < and > are operators.
	if slices.Contains([]string{"R", "w", "f", "E", "Ep", "wrap", "extra"}, option.Name) {
		return 0, 0
	}
	if start, end := findAngledPlaceholder(value); end > 0 {
		return start, end
	}
	if isStandIn(option.Name, value) || hasFillInWord(value) {
		return 0, len(value)
	}
	return 0, 0
}

// findAngledPlaceholder finds text such as <NAME> or <your account>; end is 0 if there is none.
func findAngledPlaceholder(text string) (start, end int) {
	for {
		open := strings.IndexByte(text[start:], '<')
		if open < 0 {
			return 0, 0
		}
		start += open
		inside := text[start+1:]
		inside = inside[:indexOrEnd(inside, "<>")]
		end = start + len(inside) + len("<>")
		// "sort <in >out" has a blank before its second sign.
		if end <= len(text) && text[end-1] == '>' && strings.TrimSpace(inside) == inside && !strings.ContainsAny(inside, "$|;&") &&
			strings.ContainsFunc(inside, unicode.IsLetter) && !strings.HasSuffix(inside, " 2") {
			return start, end
		}
		start++
	}
}

func isStandIn(name, value string) bool {
	if value == "" || !isUpper(value[0]) || strings.ContainsFunc(value, unicode.IsLower) || strings.ContainsFunc(value, unicode.IsDigit) {
		return false
	}
	for _, standIn := range standIns {
		if slices.Contains(standIn.options, name) {
			return slices.ContainsFunc(standIn.words, func(word string) bool { return strings.Contains(value, word) })
		}
	}
	return false
}

func hasFillInWord(value string) bool {
	value = strings.ToLower(value)
	if strings.Contains(value, "xxx") || strings.Contains(value, "???") || strings.HasPrefix(value, "/path/to/") {
		return true
	}
	for part := range strings.SplitSeq(value, "/") {
		part = strings.TrimLeft(part, "[")
		if slices.ContainsFunc(fillInWords, func(word string) bool { return strings.HasPrefix(part, word) }) {
			return true
		}
	}
	return false
}
