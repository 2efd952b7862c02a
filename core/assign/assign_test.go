package assign_test

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"regroup/core/assign"
)

func parseInput(t *testing.T, text string) (in assign.Input) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &in); err != nil {
		t.Fatal(err)
	}
	return in
}

func TestBadInputIsRefusedWithItsPlace(t *testing.T) {
	for text, want := range map[string]string{
		`{"topics":{"b":-1,"a":-2}}`:                                            `topics["a"]: cannot have -2 partitions`,
		`{"topics":{"a":6000000,"b":6000000}}`:                                  `topics["b"]: passes the limit of 10000000`,
		`{"members":[{"id":"x"},{}]}`:                                           `members[1].id: is missing`,
		`{"members":[{"id":"x"},{"id":"x"}]}`:                                   `members[1].id: "x" is also the id of members[0]`,
		`{"members":[{"id":"x","instanceId":"i"},{"id":"y","instanceId":"i"}]}`: `members[1].instanceId: "i"`,
		`{"members":[{"id":"x","owned":{"c":[-1],"b":[0,-3],"a":[]}}]}`:         `members[0].owned["b"]: partitions count from 0`,
	} {
		for _, assignor := range assign.Names() {
			if _, err := assign.Assign(assignor, parseInput(t, text)); err == nil || !strings.HasPrefix(err.Error(), want) {
				t.Errorf("%s on %s: got %v, want %s", assignor, text, err, want)
			}
		}
	}
	if _, err := assign.Assign("stiky", assign.Input{}); err == nil || !strings.Contains(err.Error(), `"stiky" is not one of range, `) {
		t.Errorf("an unknown assignor: got %v", err)
	}
}

func TestWhatDoesNotExistIsPassedOver(t *testing.T) {
	for text, want := range map[string]assign.Assignment{
		`{"topics":{"a":2}}`:       {},
		`{"members":[{"id":"x"}]}`: {"x": {}},
		`{"topics":{"a":0,"unread":3},"members":[{"id":"x","topics":["a","missing"]}]}`:               {"x": {}},
		`{"topics":{"a":2},"members":[{"id":"x","topics":["a","a"],"owned":{"a":[1,7],"gone":[0]}}]}`: {"x": {"a": {0, 1}}},
	} {
		for _, assignor := range assign.Names() {
			if got, err := assign.Assign(assignor, parseInput(t, text)); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%s on %s: got %v, %v; want %v", assignor, text, got, err, want)
			}
		}
	}
}

func TestTheAnswerIsTheCallersOwn(t *testing.T) {
	const text = `{"topics":{"a":2,"b":2},"members":[
		{"id":"y","topics":["b","a"],"owned":{"a":[1,0],"b":[1]},"generation":1},{"id":"x","topics":["b","a"]}]}`
	for _, assignor := range assign.Names() {
		in := parseInput(t, text)
		got, _ := assign.Assign(assignor, in)
		want, _ := assign.Assign(assignor, in)
		for _, own := range got {
			for _, numbers := range own {
				_ = append(numbers, -1)
			}
		}
		if !reflect.DeepEqual(got, want) || !reflect.DeepEqual(in, parseInput(t, text)) {
			t.Errorf("%s: input %v and answer %v after appending to the answer's lists", assignor, in, got)
		}
	}
}

func TestOnlyCooperativeStickyIsCooperative(t *testing.T) {
	for _, name := range append(assign.Names(), "unknown") {
		if got := assign.Cooperative(name); got != (name == assign.CooperativeSticky) {
			t.Errorf("Cooperative(%q) = %v", name, got)
		}
	}
}

// FuzzAssign reads three bytes at a time as a member, a topic and a step.
func FuzzAssign(f *testing.F) {
	f.Add([]byte("\x00\x00\x00\x01\x00\x00\x01\x01\x00\x00\x00\x05\x01\x00\x05\x01\x00\x06"))
	f.Fuzz(func(t *testing.T, data []byte) {
		in := assign.Input{Topics: map[string]int{"a": 1, "b": 5, "c": 9, "d": 20}}
		for step := range slices.Chunk(data[:len(data)/3*3], 3) {
			for len(in.Members) <= int(step[0]%8) {
				in.Members = append(in.Members, assign.Member{ID: string(rune('p' + len(in.Members))), Owned: assign.Partitions{}})
			}
			m, topic, n := &in.Members[step[0]%8], string(rune('a'+step[1]%5)), int(step[2]/4)
			switch step[2] % 4 {
			case 0:
				m.Topics = append(m.Topics, topic)
			case 2:
				m.Generation = n % 4
			default:
				m.Owned[topic] = append(m.Owned[topic], n%22)
			}
		}
		for _, assignor := range assign.Names() {
			got, err := assign.Assign(assignor, in)
			if err != nil {
				t.Fatal(err)
			}
			checked := in
			if strings.HasSuffix(assignor, assign.Sticky) {
				checked = readingAlike(in) // Kafka's own can give a member a topic that it does not read
			}
			if err := checkValid(assignor, checked, got); err != nil {
				t.Errorf("%s on %+v: %v", assignor, in, err)
			}
		}
	})
}

func readingAlike(in assign.Input) assign.Input {
	var all []string
	for _, m := range in.Members {
		all = append(all, m.Topics...)
	}
	in.Members = slices.Clone(in.Members)
	for i := range in.Members {
		in.Members[i].Topics = all
	}
	return in
}
