package text

import (
	"strings"
	"testing"
)

func TestColumnsOnLongLines(t *testing.T) {
	source := strings.Repeat(strings.Repeat("aé\xff€", markSpacing)+"\nshort\n", 2)
	lines, wantLine, wantColumn := NewLines([]byte(source)), 1, 1
	for offset, r := range source {
		if line, column := lines.Position(offset); line != wantLine || column != wantColumn {
			t.Fatalf("offset %d is at %d:%d, not %d:%d", offset, line, column, wantLine, wantColumn)
		}
		if wantColumn++; r == '\n' {
			wantLine, wantColumn = wantLine+1, 1
		}
	}
}
