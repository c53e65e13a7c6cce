GOLANGCI_LINT := v2.15.0
LINTER        := bin/tools/$(GOLANGCI_LINT)/golangci-lint
PREFIX        ?= $(HOME)/.local
# Without a .git of its own, git would describe whatever repository these sources were unpacked in.
VERSION       ?= $(shell test -e .git && git describe --tags --always --dirty 2>/dev/null || echo unknown)
FUZZTIME      ?= 2m
export CGO_ENABLED := 0

.PHONY: build demo test race lint generate bench fuzz picture install dist clean

build:
	go build -ldflags "-X brainwatch/model/version.release=$(VERSION)" -o bin/brainwatch ./cmd/brainwatch

demo: build
	bin/brainwatch demo

test:
	go test -timeout 30m ./...

# The race detector needs a C compiler.
race:
	CGO_ENABLED=1 go test -race -short -timeout 60m ./...

lint: $(LINTER)
	go vet ./...
	go run ./internal/lint .
	$(LINTER) run ./...

$(LINTER):
	GOBIN="$(abspath $(dir $@))" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT)

# The golden screens, docs/rules.md and docs/keys.md.
generate:
	BRAINWATCH_GENERATE=1 go test -count=1 -run 'Golden|Generated' ./tui ./cmd/brainwatch

# Linux only. docs/performance.md lists the flags for BENCH.
bench: build
	go build -o bin/bench-read ./internal/bench/read
	go run ./internal/bench $(BENCH)
	go test -run '^$$' -bench KeyToFrame ./tui

fuzz:
	@set -e; for package in $$(go list ./...); do \
		for target in $$(go test -list '^Fuzz' $$package | grep '^Fuzz'); do \
			echo $$package $$target; go test -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZTIME) $$package; \
		done; \
	done

picture: build
	go run ./internal/picture bin/brainwatch > bin/dashboard.svg
	mv bin/dashboard.svg docs/dashboard.svg

bin/brainwatch.1: build
	bin/brainwatch man > $@

install: bin/brainwatch.1
	install -d "$(DESTDIR)$(PREFIX)/bin" "$(DESTDIR)$(PREFIX)/share/man/man1"
	install bin/brainwatch "$(DESTDIR)$(PREFIX)/bin"
	install -m 644 bin/brainwatch.1 "$(DESTDIR)$(PREFIX)/share/man/man1"

# TARGETS="linux/amd64 windows/arm64" builds only those.
dist: bin/brainwatch.1
	go run ./internal/dist -targets "$(TARGETS)" "$(VERSION)" README.md docs bin/brainwatch.1

clean:
	rm -rf bin dist
