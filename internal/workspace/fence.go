package workspace

import (
	"bytes"
	"sort"
	"strings"

	"github.com/jobslint/jobslint/rules"
)

// ignoreMarker, on the line of text before a fence, leaves a deliberately bad example alone.
const ignoreMarker = "<!-- jobslint: ignore -->"

// fence is a fenced code block of a Markdown file.
//
// Fences are found by hand since documentation sites nest them in admonitions and tabs, four
// spaces deep, where a CommonMark parser sees only indented code.
type fence struct {
	// line is that of the opening fence, from 1, and margin the blanks and ">" before it.
	line   int
	margin string
	// marker is the run of backticks or tildes, and language the word after it.
	marker, language string
	ignored, crlf    bool
	// script is the content without margins, carriage returns and leading blank lines.
	script []byte
	// lines has one entry for each line of the script, and one for its end.
	lines []fencedLine
	// end is the size of the file, whose last line may lack the line feed that the script has.
	end int
}

type fencedLine struct {
	inScript, inFile int
	// margin is how much of the fence's margin the line has.
	margin int
}

func findFences(source []byte) []*fence {
	var fences []*fence
	var open *fence
	offset, number, previous := 0, 0, ""
	for line := range strings.Lines(string(source)) {
		number++
		content := strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		if open != nil {
			if !open.take(content, offset) {
				open = nil
			}
		} else if open = openFence(strings.TrimPrefix(content, "\uFEFF")); open != nil {
			open.line, open.ignored, open.crlf = number, previous == ignoreMarker, strings.HasSuffix(line, "\r\n")
			open.end = len(source)
			fences = append(fences, open)
		}
		if words := strings.TrimRight(strings.TrimLeft(content, " \t>"), " \t"); words != "" {
			previous = words
		}
		offset += len(line)
	}
	if open != nil {
		open.lines = append(open.lines, fencedLine{len(open.script), len(source), len(open.margin)})
	}
	return fences
}

func openFence(line string) *fence {
	rest := strings.TrimLeft(line, " \t>-*+.)0123456789")
	if !strings.HasPrefix(rest, "```") && !strings.HasPrefix(rest, "~~~") {
		return nil
	}
	info := strings.TrimLeft(rest, rest[:1])
	if rest[0] == '`' && strings.Contains(info, "`") {
		return nil // a code span
	}
	// Below a list's bullet or number, blanks stand in its place.
	margin := strings.Map(func(r rune) rune {
		if r == '>' || r == '\t' {
			return r
		}
		return ' '
	}, line[:len(line)-len(rest)])
	language, _, _ := strings.Cut(strings.TrimSpace(info), " ")
	return &fence{margin: margin, marker: rest[:len(rest)-len(info)], language: language}
}

// take adds a line to the block, or reports that it ends the block.
func (f *fence) take(line string, offset int) bool {
	margin := 0
	for margin < min(len(line), len(f.margin)) && line[margin] == f.margin[margin] {
		margin++
	}
	content := line[margin:]
	trimmed := strings.TrimSpace(content)
	closes := strings.HasPrefix(trimmed, f.marker) && strings.Trim(trimmed, f.marker[:1]) == ""
	leavesQuote := strings.Contains(f.margin[margin:], ">")
	if len(f.script) == 0 && trimmed == "" && !leavesQuote {
		return true
	}
	f.lines = append(f.lines, fencedLine{len(f.script), offset + margin, margin})
	if closes || leavesQuote {
		return false
	}
	f.script = append(append(f.script, content...), '\n')
	return true
}

// lineAt returns the line that holds an offset in the script.
func (f *fence) lineAt(offset int) fencedLine {
	return f.lines[sort.Search(len(f.lines), func(i int) bool { return f.lines[i].inScript > offset })-1]
}

// locate returns where an offset in the script stands in the file.
func (f *fence) locate(offset int) int {
	line := f.lineAt(offset)
	return min(line.inFile+offset-line.inScript, f.end)
}

// embed turns an edit of the script into one of the file.
func (f *fence) embed(start, end int, text string) rules.Edit {
	newline := "\n"
	if f.crlf {
		newline = "\r\n"
	}
	text = strings.ReplaceAll(text, "\n", newline+f.margin)
	// A blank line may lack the margin that text on it needs.
	if line := f.lineAt(start); line.inScript == start {
		text = f.margin[line.margin:] + text
	}
	return rules.Edit{Start: f.locate(start), End: f.locate(end), Text: text}
}

// isFragment reports whether the block is only a part of a script: it has no #! line, or a line
// of dots stands for what is left out.
func (f *fence) isFragment() bool {
	for line := range bytes.Lines(f.script) {
		if line = bytes.Trim(line, " \t\n#[]()<>"); bytes.HasPrefix(line, []byte("...")) || bytes.HasPrefix(line, []byte("…")) {
			return true
		}
	}
	return !bytes.HasPrefix(f.script, []byte("#!"))
}
