GOLANGCI_LINT := v2.15.0
LINTER        := bin/tools/$(GOLANGCI_LINT)/golangci-lint
PREFIX        ?= $(HOME)/.local
export CGO_ENABLED := 0

.PHONY: build demo test race lint generate bench fuzz picture install dist clean

build:
	go build -o bin/brainwatch ./cmd/brainwatch

demo: build
	bin/brainwatch demo

test:
	go test ./...

# The race detector needs a C compiler.
race:
	CGO_ENABLED=1 go test -race -short ./...

lint: $(LINTER)
	go vet ./...
	$(LINTER) run ./...

$(LINTER):
	GOBIN=$(abspath $(dir $@)) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT)

clean:
	rm -rf bin dist
