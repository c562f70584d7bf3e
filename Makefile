GO ?= go
GOLANGCI_LINT ?= golangci-lint
export CGO_ENABLED ?= 0

.PHONY: build test lint

build:
	$(GO) build -trimpath -o bin/jobslint ./cmd/jobslint

test:
	$(GO) test ./...

lint:
	$(GO) vet ./...
	$(GOLANGCI_LINT) run ./...

# Each subject keeps its own targets beside its files.
-include $(wildcard testdata/*.mk testdata/*/*.mk editors/*.mk)
