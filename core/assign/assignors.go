package assign

// The assignors. The first four run in the leader of a classic group; Uniform
// and ServerRange run in the coordinator under KIP-848.
const (
	Range             = "range"
	RoundRobin        = "roundrobin"
	Sticky            = "sticky"
	CooperativeSticky = "cooperative-sticky"
	Uniform           = "uniform"
	ServerRange       = "server-range"
)

// Info describes an assignor.
type Info struct {
	Name     string // as Assign takes it
	Choice   string // as a setting has it; two assignors are "range" there
	Class    string // Kafka's, without its package
	OnServer bool   // it runs in the coordinator, under KIP-848

	cooperative bool
	run         func(*group) plan
}

// assignors is the one home of the assignors. Settings, imports, commands and the page follow it.
var assignors = []Info{
	{Name: Range, Choice: Range, Class: "RangeAssignor", run: assignRange},
	{Name: RoundRobin, Choice: RoundRobin, Class: "RoundRobinAssignor", run: assignRoundRobin},
	{Name: Sticky, Choice: Sticky, Class: "StickyAssignor", run: assignSticky},
	{Name: CooperativeSticky, Choice: CooperativeSticky, Class: "CooperativeStickyAssignor", run: assignCooperativeSticky, cooperative: true},
	{Name: Uniform, Choice: Uniform, Class: "UniformAssignor", OnServer: true, run: assignUniform},
	{Name: ServerRange, Choice: Range, Class: "RangeAssignor", OnServer: true, run: assignRange},
}

// Names lists the assignors that Assign accepts.
func Names() []string {
	names := make([]string, len(assignors))
	for i := range assignors {
		names[i] = assignors[i].Name
	}
	return names
}

// Describe returns the named assignor, or the zero Info if there is none.
func Describe(assignor string) Info {
	for i := range assignors {
		if assignors[i].Name == assignor {
			return assignors[i]
		}
	}
	return Info{}
}

// OnServer returns the name of the assignor that a value of group.remote.assignor chooses, or "".
func OnServer(choice string) string {
	for i := range assignors {
		if assignors[i].OnServer && assignors[i].Choice == choice {
			return assignors[i].Name
		}
	}
	return ""
}

// Cooperative reports whether the assignor supports the classic protocol's
// cooperative rebalance, in which members keep their partitions while they
// rejoin. It is false for KIP-848's assignors, which have no such rounds.
func Cooperative(assignor string) bool { return Describe(assignor).cooperative }
