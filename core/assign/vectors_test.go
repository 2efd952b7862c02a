package assign_test

import (
	"compress/gzip"
	"encoding/json"
	"flag"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"regroup/core/assign"
)

var vectorFile = flag.String("vectors", "", "a further file of vectors to match, such as a large random recording")

// vector is one recorded call. Where Kafka threw or did not return, Want is
// absent.
type vector struct {
	Name  string
	Kafka string
	Input struct {
		Assignor string
		assign.Input
	}
	Want              assign.Assignment
	WantWithRandomIDs assign.Assignment
}

func readVectors(t *testing.T, path string) []vector {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	var lines io.Reader = file
	if strings.HasSuffix(path, ".gz") {
		if lines, err = gzip.NewReader(file); err != nil {
			t.Fatal(err)
		}
	}
	var vectors []vector
	for decoder := json.NewDecoder(lines); decoder.More(); {
		var v vector
		if err := decoder.Decode(&v); err != nil {
			t.Fatalf("%s, vector %d: %v", path, len(vectors)+1, err)
		}
		vectors = append(vectors, v)
	}
	if len(vectors) == 0 {
		t.Fatalf("%s is empty", path)
	}
	return vectors
}

func matchVectors(t *testing.T, vectors []vector) {
	t.Helper()
	for _, v := range vectors {
		got, err := assign.Assign(v.Input.Assignor, v.Input.Input)
		switch {
		case err != nil:
			t.Errorf("%s: %v", v.Name, err)
		case v.Want == nil:
			if err := checkValid(v.Input.Assignor, v.Input.Input, got); err != nil {
				t.Errorf("%s: %v", v.Name, err)
			}
		case !reflect.DeepEqual(got, v.Want):
			t.Errorf("%s:\n got %v\nwant %v", v.Name, got, v.Want)
		case v.WantWithRandomIDs != nil && subscribedAlike(v.Input.Input):
			if ours, kafkas := shape(v.Input.Input, got), shape(v.Input.Input, v.WantWithRandomIDs); !slices.Equal(ours, kafkas) {
				t.Errorf("%s: loads and moves are %v, and with random topic ids %v", v.Name, ours, kafkas)
			}
		}
	}
}

func subscribedAlike(in assign.Input) bool {
	first := slices.Sorted(slices.Values(in.Members[0].Topics))
	return !slices.ContainsFunc(in.Members, func(m assign.Member) bool {
		return !slices.Equal(first, slices.Sorted(slices.Values(m.Topics)))
	})
}

// shape is the members' loads, sorted, and then the number of partitions moved.
func shape(in assign.Input, a assign.Assignment) []int {
	var loads []int
	moved, owner := 0, owners(a)
	for _, m := range in.Members {
		loads = append(loads, len(flatten(a[m.ID])))
		for _, p := range flatten(m.Owned) {
			if owner[p] != m.ID {
				moved++
			}
		}
	}
	slices.Sort(loads)
	return append(loads, moved)
}

func TestAnswersAreKafkas(t *testing.T) {
	for _, name := range []string{"classic.jsonl.gz", "odd.jsonl.gz", "hard.jsonl", "server.jsonl.gz"} {
		t.Run(name, func(t *testing.T) {
			vectors := readVectors(t, filepath.Join("testdata", name))
			if i := slices.IndexFunc(vectors, func(v vector) bool { return v.Kafka != "4.4.0" }); i >= 0 {
				t.Errorf("%s is from Kafka %q, not the version that the package promises", vectors[i].Name, vectors[i].Kafka)
			}
			matchVectors(t, vectors)
		})
	}
}

func TestFurtherVectors(t *testing.T) {
	if *vectorFile == "" {
		t.Skip("no -vectors file")
	}
	matchVectors(t, readVectors(t, *vectorFile))
}
