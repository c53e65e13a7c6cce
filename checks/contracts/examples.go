package contracts

import "brainwatch/checks"

// What the rules' examples share. The marker is in two parts so that this package holds no annotation of it.
const (
	exampleContract = "net/net.invariants.md"
	exampleLattice  = "net/net.lattice.md"
	exampleMarker   = "invariant" + ": "
	exampleLink     = "[Packets get lost](net.invariants.md#packets-get-lost)"
	exampleChosen   = "## Chosen invariants\n\n### Sockets live only in net"
)

func contractExample(wrong, right string) checks.Example {
	return checks.Example{File: exampleContract, Wrong: wrong, Right: right}
}

func annotationExample(wrong string) checks.Example {
	const right = "// " + exampleMarker + "Packets get lost (" + exampleContract + ")"
	return checks.Example{File: "net/send.go", Wrong: wrong, Right: right}
}

func linkExample(wrong string) checks.Example {
	return checks.Example{File: "net/README.md", Wrong: wrong, Right: exampleLink}
}
