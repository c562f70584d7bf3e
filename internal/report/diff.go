package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/jobslint/jobslint/internal/text"
)

// Diff writes a change as a unified diff that `git apply` and `patch -p1` take.
// For a terminal, where it is only read, control characters are spelt out.
func Diff(out io.Writer, name string, before, after []byte, terminal, color bool) error {
	unified := diff.Diff(diffName("a", name), before, diffName("b", name), after)
	buffer := bufio.NewWriter(out)
	// The first line is a diff command that was never run.
	_, body, _ := strings.Cut(string(unified), "\n")
	for line := range strings.Lines(body) {
		line = strings.TrimSuffix(line, "\n")
		if terminal || color {
			line = text.Printable(line)
		}
		switch line[0] {
		case '-':
			line = palette(color).paint(red, line)
		case '+':
			line = palette(color).paint(green, line)
		}
		buffer.WriteString(line + "\n")
	}
	return buffer.Flush()
}

// diffName quotes an odd name as git does, with octal escapes.
func diffName(side, name string) string {
	name = side + "/" + strings.TrimPrefix(checkoutPath(name, ""), "/")
	if text.Printable(name) == name && !strings.ContainsAny(name, " \t\"\\") {
		return name
	}
	quoted := []byte{'"'}
	for _, b := range []byte(name) {
		if b < ' ' || b > '~' || b == '"' || b == '\\' {
			quoted = fmt.Appendf(quoted, `\%03o`, b)
		} else {
			quoted = append(quoted, b)
		}
	}
	return string(quoted) + `"`
}
