package checks

import "slices"

// A Lifecycle is the statuses of one type of artifact, and the moves between them.
// Pre-flights, completion and the dashboard all read it. A new artifact takes the first status.
type Lifecycle[S ~string] []Stage[S]

// A Stage is a status with the moves that lead away from it.
type Stage[S ~string] struct {
	Status S
	Next   []S
	// Stamps is the key that gets the time of arriving here, and Clears one that loses its value.
	Stamps, Clears string
}

// Statuses lists every status, in the order of the table.
func (l Lifecycle[S]) Statuses() []S {
	var statuses []S
	for _, stage := range l {
		statuses = append(statuses, stage.Status)
	}
	return statuses
}

// Stage returns the row of a status, and false for one that the table does not have.
func (l Lifecycle[S]) Stage(status S) (Stage[S], bool) {
	i := slices.IndexFunc(l, func(stage Stage[S]) bool { return stage.Status == status })
	if i < 0 {
		return Stage[S]{}, false
	}
	return l[i], true
}

// Has reports whether a status is in the table.
func (l Lifecycle[S]) Has(status S) bool {
	_, known := l.Stage(status)
	return known
}

// Allows reports whether one status may follow another.
func (l Lifecycle[S]) Allows(from, to S) bool {
	stage, _ := l.Stage(from)
	return slices.Contains(stage.Next, to)
}

// Moves lists the moves from a status. If inputs is not nil, it says what each asks for.
func (l Lifecycle[S]) Moves(from S, inputs func(to S) []Input) []Move {
	stage, _ := l.Stage(from)
	var moves []Move
	for _, to := range stage.Next {
		move := Move{To: string(to)}
		if inputs != nil {
			move.Inputs = inputs(to)
		}
		moves = append(moves, move)
	}
	return moves
}

// A Move is a status that an artifact may take next.
type Move struct {
	To string
	// Inputs are asked for before the move. ReasonInput and its like have flags
	// of their own; any other name is given as --set name=value.
	Inputs []Input
}

// A Request names a move and gives its inputs.
type Request struct {
	To     string
	Values Values
}

// Objections are what a pre-flight found. Blockers stop a move; warnings do not.
type Objections struct {
	Blockers []Objection
	Warnings []Objection
	// ForPerson is set when the format reserves this move for a person, so that an agent is refused.
	ForPerson bool
}

// An Objection is one rule of a pre-flight that speaks against a move.
type Objection struct {
	Rule      string    `json:"rule"`
	Message   string    `json:"message"`
	Offenders []Mention `json:"offenders"`
}

// A Mention names an artifact as an offender or as evidence.
type Mention struct {
	ID     string `json:"id"`
	Type   string `json:"type"`
	Status string `json:"status"`
}

// Mention names the artifact as it is now.
func (a Artifact) Mention() Mention {
	return Mention{ID: a.ID, Type: a.Type, Status: a.Status}
}
