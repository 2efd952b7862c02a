// Package assign divides topics' partitions among the members of a consumer
// group as Apache Kafka 4.4.0's assignors do. Racks are not modelled.
//
// Structs in this package may gain fields, and Names may gain assignors.
package assign

import (
	"fmt"
	"strings"
)

// Partitions lists partition numbers by topic. Assign returns them sorted.
type Partitions map[string][]int

// Member is what an assignor knows of one member of the group.
type Member struct {
	// ID is the member id that the coordinator gave it.
	ID string `json:"id"`
	// InstanceID is a static member's group.instance.id, and otherwise empty.
	InstanceID string `json:"instanceId,omitempty"`
	// Topics is its subscription. Topics that do not exist are passed over.
	Topics []string `json:"topics"`
	// Owned is what it held before, or under KIP-848 its previous target.
	// Partitions that do not exist are passed over.
	Owned Partitions `json:"owned,omitempty"`
	// Generation is the one in which it received Owned. The sticky assignors
	// believe the newer of two claims. Zero and below mean none.
	Generation int `json:"generation,omitempty"`
}

// Input is a group at the moment of assignment.
type Input struct {
	// Topics gives each topic's number of partitions.
	Topics map[string]int `json:"topics"`
	// Members is in the order of the JoinGroup response.
	Members []Member `json:"members"`
}

// Assignment gives each member's partitions by member id. Every member is
// present, and a topic of which it gets nothing is absent.
type Assignment map[string]Partitions

// Assign runs the named assignor. Equal inputs give equal answers, and the
// input is neither changed nor shared with the answer. CooperativeSticky
// answers for one round: a partition that must change hands goes to nobody
// until a later call in which its owner no longer claims it.
//
// Where Kafka's own class would throw or never return, the answer is a valid
// assignment. An error names the field of the input that is at fault.
func Assign(assignor string, in Input) (Assignment, error) {
	a := Describe(assignor)
	if a.run == nil {
		return nil, fmt.Errorf("assignor: %q is not one of %s", assignor, strings.Join(Names(), ", "))
	}
	if err := validate(in); err != nil {
		return nil, err
	}
	if len(in.Members) == 0 {
		return Assignment{}, nil
	}
	g := newGroup(in)
	if err := g.readClaims(); err != nil {
		return nil, err
	}
	return g.assignment(a.run(g)), nil
}
