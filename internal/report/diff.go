package report

import (
	"bufio"
	"io"
	"path"
	"path/filepath"
	"strconv"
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

func diffName(side, name string) string {
	name = side + "/" + strings.TrimPrefix(path.Clean(filepath.ToSlash(name)), "/")
	if quoted := strconv.Quote(name); len(quoted) > len(name)+2 || strings.Contains(name, " ") {
		return quoted
	}
	return name
}
