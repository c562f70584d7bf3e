package tomlfile

import (
	"errors"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/jobslint/jobslint/internal/text"
)

// Key is the way to a value: a string for each table's key and an int for each list's index.
type Key []any

// With returns the key of something inside k.
func (k Key) With(parts ...any) Key { return slices.Concat(k, parts) }

// String writes the key as TOML does, which is without indices.
func (k Key) String() string { return k.names().String() }

func (k Key) names() toml.Key {
	var names toml.Key
	for _, part := range k {
		if name, ok := part.(string); ok {
			names = append(names, name)
		}
	}
	return names
}

// Has reports whether the file sets key.
func (f *File) Has(key Key) bool { return lookup(f.root, key) != nil }

// Errorf returns an error about key, on the line that sets it or else the table around it.
func (f *File) Errorf(key Key, format string, args ...any) error {
	message := fmt.Sprintf(format, args...)
	if len(key) > 0 {
		message = text.Clip(key.String()) + ": " + message
	}
	return &Error{Path: f.Path, Line: f.line(key), Message: message}
}

func lookup(value any, key Key) any {
	for _, part := range key {
		switch part := part.(type) {
		case string:
			table, _ := value.(map[string]any)
			value = table[part]
		case int:
			items, _ := asList(value)
			if part >= len(items) {
				return nil
			}
			value = items[part]
		}
	}
	return value
}

func asList(value any) ([]any, bool) {
	tables, ok := value.([]map[string]any)
	if !ok {
		items, ok := value.([]any)
		return items, ok
	}
	items := make([]any, len(tables))
	for i, table := range tables {
		items[i] = table
	}
	return items, true
}

// line finds where key is set. The parser tells a position only in an error, so this provokes one.
func (f *File) line(key Key) int {
	for i := range key {
		// The items of an inline list have no positions of their own.
		if _, inline := lookup(f.root, key[:i]).([]any); inline || !f.Has(key[:i+1]) {
			key = key[:i]
			break
		}
	}
	if len(key) == 0 {
		return 0
	}
	source := f.upTo(key)
	var value toml.Primitive
	meta, err := toml.Decode(source, &value)
	if err != nil {
		return 0
	}
	// A table that only its inner keys imply stands where the first of them does.
	names := key.names()
	for _, written := range meta.Keys() {
		if len(written) >= len(names) && slices.Equal(written[:len(names)], names) {
			names = written
			break
		}
	}
	for _, name := range names {
		var items []toml.Primitive
		if meta.PrimitiveDecode(value, &items) == nil && len(items) > 0 {
			value = items[len(items)-1]
		}
		var table map[string]toml.Primitive
		if meta.PrimitiveDecode(value, &table) != nil {
			return 0
		}
		value = table[name]
	}
	refusal, _ := errors.AsType[toml.ParseError](meta.PrimitiveDecode(value, new(refuser)))
	return 1 + strings.Count(source[:min(refusal.Position.Start, len(source))], "\n")
}

// upTo cuts the source before the first [[table]] that follows key, since the parser
// remembers only the last position of a key that such tables repeat.
func (f *File) upTo(key Key) string {
	var cuts []int
	offset := 0
	for line := range strings.Lines(f.source) {
		if strings.HasPrefix(strings.TrimSpace(line), "[[") {
			cuts = append(cuts, offset)
		}
		offset += len(line)
	}
	first := sort.Search(len(cuts), func(i int) bool {
		var root any
		_, err := toml.Decode(f.source[:cuts[i]], &root)
		return err == nil && lookup(root, key) != nil
	})
	if first == len(cuts) {
		return f.source
	}
	return f.source[:cuts[first]]
}

type refuser struct{}

func (*refuser) UnmarshalTOML(any) error { return errors.ErrUnsupported }
