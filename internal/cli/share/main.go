//go:build share

// Command share writes the man pages and the shell completions into a folder, as they lie under
// a prefix's share/. Its build tag keeps it out of "go install ./...".
package main

import (
	"errors"
	"log"
	"os"
	"path/filepath"

	"github.com/spf13/cobra/doc"

	"github.com/jobslint/jobslint/internal/cli"
	"github.com/jobslint/jobslint/internal/version"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: share FOLDER")
	}
	folder := func(name string) string {
		path := filepath.Join(os.Args[1], name)
		if err := os.MkdirAll(path, 0o755); err != nil {
			log.Fatal(err)
		}
		return path
	}
	root := cli.Command(cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr})
	root.DisableAutoGenTag = true
	header := &doc.GenManHeader{Section: "1", Source: "jobslint " + version.Release, Manual: "jobslint manual"}
	if err := errors.Join(
		doc.GenManTree(root, header, folder("man/man1")),
		root.GenBashCompletionFileV2(filepath.Join(folder("bash-completion/completions"), "jobslint"), true),
		root.GenZshCompletionFile(filepath.Join(folder("zsh/site-functions"), "_jobslint")),
		root.GenFishCompletionFile(filepath.Join(folder("fish/vendor_completions.d"), "jobslint.fish"), true),
	); err != nil {
		log.Fatal(err)
	}
}
