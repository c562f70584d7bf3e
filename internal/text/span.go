// Package text locates things in a source file and words them for messages.
package text

import (
	"bytes"
	"sort"
	"unicode/utf8"
)

// Span is a range of bytes in a file. End is exclusive.
type Span struct {
	Start, End int
}

// Contains reports whether inner lies within outer.
func Contains(outer, inner Span) bool {
	return outer.Start <= inner.Start && inner.End <= outer.End
}

// Cover returns the smallest span that holds both a and b.
func Cover(a, b Span) Span {
	return Span{Start: min(a.Start, b.Start), End: max(a.End, b.End)}
}

// Lines converts byte offsets to lines and columns.
type Lines struct {
	source []byte
	starts []int
}

// NewLines indexes source, which must not change afterwards.
func NewLines(source []byte) *Lines {
	starts := make([]int, 1, bytes.Count(source, []byte{'\n'})+1)
	for offset := 0; ; {
		length := bytes.IndexByte(source[offset:], '\n')
		if length < 0 {
			return &Lines{source: source, starts: starts}
		}
		offset += length + 1
		starts = append(starts, offset)
	}
}

// Count returns the number of lines. What follows the last line feed is a line, even if empty.
func (l *Lines) Count() int { return len(l.starts) }

// Number returns the line, from 1, that holds offset.
func (l *Lines) Number(offset int) int {
	return sort.SearchInts(l.starts, offset+1)
}

// Position returns the line and the column in characters of offset, both from 1.
func (l *Lines) Position(offset int) (line, column int) {
	line = l.Number(offset)
	return line, utf8.RuneCount(l.source[l.starts[line-1]:offset]) + 1
}

// Line returns the span of a line, counted from 1, without its LF or CRLF.
func (l *Lines) Line(number int) Span {
	span := l.WholeLine(number)
	content := bytes.TrimSuffix(l.source[span.Start:span.End], []byte{'\n'})
	span.End = span.Start + len(bytes.TrimSuffix(content, []byte{'\r'}))
	return span
}

// WholeLine returns the span of a line, counted from 1, with its line ending.
func (l *Lines) WholeLine(number int) Span {
	if number == len(l.starts) {
		return Span{Start: l.starts[number-1], End: len(l.source)}
	}
	return Span{Start: l.starts[number-1], End: l.starts[number]}
}
