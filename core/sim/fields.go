package sim

import (
	"strconv"
	"strings"

	"regroup/core/internal/id"
	"regroup/core/internal/protocol"
)

// Fields returns what the message carries, as far as it is modelled.
func (m Message) Fields() []Field {
	if m.wire == nil {
		return nil
	}
	f := fieldList{namer: m.names, Message: m.wire}
	switch {
	case !m.Response:
		f.request(m.Group)
	case m.wire.Error == protocol.MemberIDRequired:
		f.add("error_code", m.Error)
		f.add("member_id", m.wire.MemberID)
	case m.wire.Error != protocol.OK:
		f.add("error_code", m.Error)
	default:
		f.add("error_code", "NONE")
		f.response()
	}
	return f.fields
}

type fieldList struct {
	namer
	*protocol.Message
	fields []Field
}

func (f *fieldList) add(name string, lines ...string) {
	f.fields = append(f.fields, Field{name, strings.Join(lines, "\n")})
}

func (f *fieldList) number(name string, value int64) { f.add(name, strconv.FormatInt(value, 10)) }

func (f *fieldList) millis(name string, value Time) { f.number(name, millis(value)) }

func (f *fieldList) request(group string) {
	switch f.API {
	case protocol.Produce:
		f.spans("topic_data", func(s protocol.Span) string { return " records=" + strconv.FormatInt(s.Records, 10) })
	case protocol.Fetch:
		f.millis("max_wait_ms", f.Settings.FetchMaxWait)
		f.number("min_bytes", int64(f.Settings.FetchMinBytes))
		f.spans("topics", offsetText)
	case protocol.ListOffsets:
		f.add("timestamp", f.Settings.AutoOffsetReset)
		f.spans("topics", nil)
	case protocol.FindCoordinator:
		f.add("key", group)
	case protocol.OffsetFetch:
		f.add("group_id", group)
		f.spans("topics", nil)
	default:
		f.add("group_id", group)
		f.add("member_id", f.MemberID)
		if f.Settings.InstanceID != "" {
			f.add("group_instance_id", f.Settings.InstanceID)
		}
		f.memberRequest()
	}
}

func (f *fieldList) memberRequest() {
	switch body := f.Membership; f.API {
	case protocol.JoinGroup:
		f.millis("session_timeout_ms", f.Settings.SessionTimeout)
		f.millis("rebalance_timeout_ms", f.Settings.MaxPollInterval)
		f.add("protocols", f.Settings.Assignors...)
		f.add("topics", body.Subscription.Topics...)
		f.add("owned_partitions", f.set(body.Subscription.Owned))
	case protocol.SyncGroup:
		f.number("generation_id", int64(f.Generation))
		shares := make([]string, len(body.Plan))
		for i, share := range body.Plan {
			shares[i] = share.MemberID + ": " + f.set(share.Partitions)
		}
		f.add("assignments", shares...)
	case protocol.LeaveGroup:
		f.add("reason", body.Reason)
	case protocol.OffsetCommit:
		f.number("generation_id_or_member_epoch", int64(f.Generation))
		f.spans("topics", offsetText)
	case protocol.ConsumerGroupHeartbeat:
		f.consumerHeartbeat()
	default:
		f.number("generation_id", int64(f.Generation))
	}
}

func (f *fieldList) consumerHeartbeat() {
	f.number("member_epoch", int64(f.Generation))
	if f.Membership == nil || f.Generation < protocol.JoinEpoch {
		return
	}
	if f.Membership.Full {
		f.millis("rebalance_timeout_ms", f.Settings.MaxPollInterval)
		f.add("subscribed_topic_names", f.Settings.Topics...)
		f.add("server_assignor", f.Settings.RemoteAssignor)
	}
	f.add("topic_partitions", f.set(f.Membership.Partitions))
}

func (f *fieldList) response() {
	switch body := f.Membership; f.API {
	case protocol.Fetch:
		f.spans("responses", func(s protocol.Span) string { return offsetText(s) + " records=" + strconv.FormatInt(s.Records, 10) })
	case protocol.ListOffsets, protocol.OffsetFetch:
		f.spans("topics", offsetText)
	case protocol.JoinGroup:
		f.number("generation_id", int64(f.Generation))
		f.add("protocol_name", body.Assignor)
		f.add("leader", body.Leader)
		f.add("member_id", f.MemberID)
		if body.KeepsPlan {
			f.add("skip_assignment", "true")
		}
		roster := make([]string, len(body.Roster))
		for i, peer := range body.Roster {
			roster[i] = peer.MemberID + ": " + strings.Join(peer.Subscription.Topics, ", ")
		}
		f.add("members", roster...)
	case protocol.SyncGroup:
		f.add("protocol_name", body.Assignor)
		f.add("assignment", f.set(body.Partitions))
	case protocol.ConsumerGroupHeartbeat:
		f.number("member_epoch", int64(f.Generation))
		f.millis("heartbeat_interval_ms", f.world.Broker.ConsumerHeartbeatInterval)
		if body != nil {
			f.add("assignment", f.set(body.Partitions))
		}
	}
}

func offsetText(s protocol.Span) string { return " offset=" + strconv.FormatInt(s.Offset, 10) }

func (f *fieldList) spans(name string, detail func(protocol.Span) string) {
	lines := make([]string, len(f.Spans))
	for i, span := range f.Spans {
		lines[i] = f.partition(span.Partition).String()
		if detail != nil {
			lines[i] += detail(span)
		}
	}
	f.add(name, lines...)
}

func (f *fieldList) set(set id.Set) string {
	names := make([]string, len(set))
	for i, p := range f.partitions(nil, set) {
		names[i] = p.String()
	}
	return strings.Join(names, ", ")
}
