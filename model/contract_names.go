package model

import (
	"path"
	"strings"
)

// ContractSuffix ends the name of a contract. Other sources leave such a file, and the links to it, to that source.
const ContractSuffix = ".invariants.md"

// IsContract reports whether a path is that of a contract.
func IsContract(at string) bool {
	return strings.HasSuffix(at, ContractSuffix) && path.Base(at) != ContractSuffix
}
