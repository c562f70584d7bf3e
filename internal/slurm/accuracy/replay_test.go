package accuracy

import (
	"bytes"
	"encoding/json"
	"os"
	"testing"

	"github.com/jobslint/jobslint/profiles"
)

var recordedVersions = []string{"22.05.8", "24.11.5"}

// readRecords returns the verdicts in a file, less those that the script and the profile cannot decide.
func readRecords(t testing.TB, path string) (records []record) {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(content) {
		var r record
		if err := json.Unmarshal(line, &r); err != nil {
			t.Fatal(err)
		} else if r.Needs == "" {
			records = append(records, r)
		}
	}
	return records
}

func loadProfile(t testing.TB, path string) *profiles.Profile {
	t.Helper()
	profile, err := profiles.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	return profile
}

func campus(t testing.TB) ([]record, *profiles.Profile) {
	return readRecords(t, labFolder+"/campus-verdicts.jsonl"), loadProfile(t, labFolder+"/../profiles/campus.toml")
}

func TestCampusVerdicts(t *testing.T) {
	records, profile := campus(t)
	for _, version := range recordedVersions {
		var sum tally
		for _, r := range records {
			if r.Version == version {
				sum.add(t, r, compare(t, r, profile))
			}
		}
		sum.require(t, version, 100, 60)
	}
}
