package java

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"testing"
	"unicode/utf16"
)

func TestHashIsOverUTF16(t *testing.T) {
	for s, want := range map[string]int32{
		"": 0, "Aa": 2112, "BB": 2112, "한": 0xD55C, "😀": 31*0xD83D + 0xDE00, "polygenelubricants": -1 << 31,
	} {
		if got := Hash(s); got != want {
			t.Errorf("Hash(%q) = %d, want %d", s, got, want)
		}
	}
}

func TestCompareAgreesWithComparingCodeUnits(t *testing.T) {
	words := []string{"", "a", "ab", "é", "한", "\uD7FF", "\uE000", "Ａ", "\uFFFF", "😀", "😁", "\U0010FFFF", "a😀", "aＡ"}
	for _, a := range words {
		for _, b := range words {
			want := slices.Compare(utf16.Encode([]rune(a)), utf16.Encode([]rune(b)))
			if got := Compare(a, b); got != want {
				t.Errorf("Compare(%q, %q) = %d, want %d", a, b, got, want)
			}
		}
	}
}

// Each recording toggles keys in a real HashSet<Integer>, and has the
// List.hashCode of its iteration order after every tenth toggle.
func TestSetIteratesAsJavasDoes(t *testing.T) {
	data, err := os.ReadFile("testdata/sets.jsonl")
	if err != nil || len(data) == 0 {
		t.Fatal("no recordings:", err)
	}
	for n, line := range slices.Collect(bytes.Lines(data)) {
		var recording struct {
			Toggles []int
			Want    []int32
		}
		if err := json.Unmarshal(line, &recording); err != nil {
			t.Fatal(err)
		}
		set := NewSet(func(key int) int32 { return int32(key) }, nil)
		var got []int32
		for i, key := range recording.Toggles {
			if slices.Contains(set.Keys(), key) {
				set.Remove(key)
			} else {
				set.Add(key)
			}
			if i%10 == 9 {
				got = append(got, listHash(set.Keys()))
			}
		}
		if !slices.Equal(got, recording.Want) {
			t.Errorf("line %d:\n got %v\nwant %v", n+1, got, recording.Want)
		}
		if keys := set.Keys(); set.Len() != len(keys) || set.First() != keys[0] {
			t.Errorf("line %d: Len %d and First %d do not describe %v", n+1, set.Len(), set.First(), keys)
		}
	}
}

func listHash(keys []int) int32 {
	hash := int32(1)
	for _, key := range keys {
		hash = 31*hash + int32(key)
	}
	return hash
}
