package report

import (
	"strings"
	"testing"

	"github.com/jobslint/jobslint/internal/text"
)

func TestMarkSpan(t *testing.T) {
	x := strings.Repeat
	for _, c := range []struct {
		name, before, marked, after string
		want                        markedLine
	}{
		{"plain", "a ", "bc", " d\n", markedLine{"a bc d", 2, 2}},
		{"tabs", "a\t", "b\tc", "", markedLine{"a    b    c", 5, 6}},
		{"wide", "日本 ", "語😀", "", markedLine{"日本 語😀", 5, 4}},
		{"combining", "e\u0301 ", "a", "", markedLine{"e\u0301 a", 2, 1}},
		{"control", "\x1b[2J", "\a", "\u009b\u202e", markedLine{`\x1b[2J\a\u009b\u202e`, 7, 2}},
		{"Latin-1", "caf\xe9 ", "a", "", markedLine{`caf\xe9 a`, 8, 1}},
		{"empty span", "ab", "", "\n", markedLine{"ab", 2, 1}},
		{"empty file", "", "", "", markedLine{"", 0, 1}},
		{"several lines", "a ", "b\nc", "", markedLine{"a b", 2, 1}},
		{"CRLF", "a ", "b", "\r\n", markedLine{"a b", 2, 1}},
		{"about the CR", "ab", "\r", "\n", markedLine{`ab\r`, 2, 2}},
		{"long context", x("é", 500), "b", x("c", 500), markedLine{"…" + x("é", 35) + "b" + x("c", 35) + "…", 36, 1}},
		{"long span", "a", x("b", 500), "c", markedLine{"a" + x("b", 80) + "…", 1, 81}},
	} {
		source := []byte(c.before + c.marked + c.after)
		span := text.Span{Start: len(c.before), End: len(c.before + c.marked)}
		if got := markSpan(source, text.NewLines(source).Line(1), span); got != c.want {
			t.Errorf("%s: got %+v, want %+v", c.name, got, c.want)
		}
	}
}
