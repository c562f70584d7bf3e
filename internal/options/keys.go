package options

import (
	"slices"

	"github.com/jobslint/jobslint/internal/units"
)

// Key is a word with a fixed meaning: a choice of a value, a section of -R or a key in one, a
// pattern in a log name, a variable.
type Key struct {
	Name string
	// Values are all that may follow "=", if they can be listed. Form is their shape otherwise.
	Values        []string
	Form, Meaning string
	// Keys are the words that may stand inside a section.
	Keys Keys
	// Lists says which of a cluster's names may stand inside a section, or follow "=".
	Lists Listing
	// Era is the releases that have it.
	Era units.Era
}

// Keys is the words that may stand in one place.
type Keys []Key

// Find returns the key with this exact name, or nil.
func (k Keys) Find(name string) *Key {
	if i := slices.IndexFunc(k, func(key Key) bool { return key.Name == name }); i >= 0 {
		return &k[i]
	}
	return nil
}

// Names returns the names of the keys.
func (k Keys) Names() []string {
	names := make([]string, len(k))
	for i := range k {
		names[i] = k[i].Name
	}
	return names
}
