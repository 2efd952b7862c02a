package partition

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"
	"testing"
)

// The vectors were recorded from Apache Kafka 4.4.0's own classes.
func TestKeysGoWhereKafkaSendsThem(t *testing.T) {
	data, err := os.ReadFile("testdata/keys.jsonl")
	if err != nil || len(data) == 0 {
		t.Fatal("no vectors:", err)
	}
	for line := range bytes.Lines(data) {
		var vector struct {
			Key              string
			Partitions, Want int
		}
		if err := json.Unmarshal(line, &vector); err != nil {
			t.Fatal(err)
		}
		if got, err := ForKey(Murmur2, []byte(vector.Key), vector.Partitions); err != nil || got != vector.Want {
			t.Errorf("%s: got %d, %v", line, got, err)
		}
	}
}

func TestHashesMatchPublishedValues(t *testing.T) {
	for _, c := range []struct {
		hash, key string
		want      int64
	}{
		{Murmur2, "21", -973932308},
		{"", "foobar", -790332482},
		{CRC32, "123456789", 0xcbf43926},
		{FNV1a, "foobar", 0xbf9cf968 - 1<<32},
	} {
		if got, err := Hash(c.hash, []byte(c.key)); err != nil || got != c.want {
			t.Errorf("Hash(%q, %q) = %d, %v; want %d", c.hash, c.key, got, err, c.want)
		}
	}
}

func TestBadInputIsRefused(t *testing.T) {
	if _, err := ForKey("md5", nil, 3); err == nil || !strings.Contains(err.Error(), `"md5"`) {
		t.Errorf("an unknown hash gave %v", err)
	}
	if _, err := ForKey(Murmur2, nil, 0); err == nil {
		t.Error("0 partitions were accepted")
	}
}
