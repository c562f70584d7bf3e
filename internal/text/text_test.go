package text_test

import (
	"testing"

	"github.com/jobslint/jobslint/internal/text"
)

func TestPositions(t *testing.T) {
	source := "a\r\né😀b\n"
	lines := text.NewLines([]byte(source))
	if line, column := lines.Position(len(source) - 2); line != 2 || column != 3 {
		t.Errorf("b is at %d:%d", line, column)
	}
	if line, column := lines.Position(len(source)); line != 3 || column != 1 {
		t.Errorf("the end is at %d:%d", line, column)
	}
	if content, whole := lines.Line(1), lines.WholeLine(1); content.End != 1 || whole.End != 3 {
		t.Errorf("line 1 is %v, and %v with its ending", content, whole)
	}
}

func TestExcerptRemembersItsOrigins(t *testing.T) {
	// The file has ab"$X"cd at offset 10, and X is 12345.
	var built text.Builder
	built.Add(text.Verbatim("ab", 10))
	built.Add(text.Substitute("12345", text.Span{Start: 13, End: 15}))
	built.Add(text.Verbatim("cd", 16))
	whole := built.Excerpt()
	for _, c := range []struct{ got, want text.Span }{
		{whole.Span(), text.Span{Start: 10, End: 18}},
		{whole.Locate(1, 2), text.Span{Start: 11, End: 12}},
		{whole.Locate(3, 4), text.Span{Start: 13, End: 15}},
		{whole.Locate(9, 9), text.Span{Start: 18, End: 18}},
		{whole.Slice(1, 8).Locate(6, 7), text.Span{Start: 16, End: 17}},
	} {
		if c.got != c.want {
			t.Errorf("got %v, want %v", c.got, c.want)
		}
	}
}

func TestWording(t *testing.T) {
	for got, want := range map[string]string{
		text.Nearest("PARTITOIN", []string{"part", "partition"}): "partition",
		text.Nearest("gpu", []string{"bigmem", "long"}):          "",
		text.Printable("é\t\x1b[0m\xff\u202e"):                   `é	\x1b[0m\xff\u202e`,
		text.List([]string{"a", "b", "c"}, "or"):                 "a, b or c",
		text.Count(2, "CPU"):                                     "2 CPUs",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
