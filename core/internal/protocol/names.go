package protocol

import (
	"fmt"

	"regroup/core/internal/chance"
)

// API is a kind of request.
type API uint8

// The requests that are modelled.
const (
	Produce API = iota
	Fetch
	ListOffsets
	FindCoordinator
	JoinGroup
	SyncGroup
	Heartbeat
	LeaveGroup
	OffsetFetch
	OffsetCommit
	ConsumerGroupHeartbeat
)

func (a API) String() string {
	return [...]string{
		Produce: "Produce", Fetch: "Fetch", ListOffsets: "ListOffsets", FindCoordinator: "FindCoordinator",
		JoinGroup: "JoinGroup", SyncGroup: "SyncGroup", Heartbeat: "Heartbeat", LeaveGroup: "LeaveGroup",
		OffsetFetch: "OffsetFetch", OffsetCommit: "OffsetCommit", ConsumerGroupHeartbeat: "ConsumerGroupHeartbeat",
	}[a]
}

// Error is the error code of a response.
type Error uint8

// The errors that are modelled.
const (
	OK Error = iota
	MemberIDRequired
	RebalanceInProgress
	UnknownMemberID
	IllegalGeneration
	FencedInstanceID
	InconsistentGroupProtocol
	InvalidSessionTimeout
	FencedMemberEpoch
	StaleMemberEpoch
	UnreleasedInstanceID
	UnsupportedAssignor
)

// String returns Kafka's name for the error, and nothing for OK.
func (e Error) String() string {
	return [...]string{
		MemberIDRequired: "MEMBER_ID_REQUIRED", RebalanceInProgress: "REBALANCE_IN_PROGRESS",
		UnknownMemberID: "UNKNOWN_MEMBER_ID", IllegalGeneration: "ILLEGAL_GENERATION",
		FencedInstanceID: "FENCED_INSTANCE_ID", InconsistentGroupProtocol: "INCONSISTENT_GROUP_PROTOCOL",
		InvalidSessionTimeout: "INVALID_SESSION_TIMEOUT", FencedMemberEpoch: "FENCED_MEMBER_EPOCH",
		StaleMemberEpoch: "STALE_MEMBER_EPOCH", UnreleasedInstanceID: "UNRELEASED_INSTANCE_ID",
		UnsupportedAssignor: "UNSUPPORTED_ASSIGNOR",
	}[e]
}

// ClassicMemberID returns an id as the coordinator makes them: a prefix and a random UUID.
func ClassicMemberID(prefix string, random chance.Source, serial uint64) string {
	high, low := random.At(2*serial), random.At(2*serial+1)
	return fmt.Sprintf("%s-%08x-%04x-4%03x-%04x-%012x",
		prefix, high>>32, high>>16&0xffff, high&0xfff, 0x8000|low>>50, low&(1<<48-1))
}

// ConsumerMemberID returns an id as a KIP-848 client makes its own: 22 characters of base64.
func ConsumerMemberID(random chance.Source, serial uint64) string {
	const alphabet, length = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789", 22
	var text [length]byte
	for i := range text {
		text[i] = alphabet[random.At(serial*length+uint64(i))%uint64(len(alphabet))]
	}
	return string(text[:])
}
