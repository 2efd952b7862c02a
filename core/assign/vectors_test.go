package assign_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"reflect"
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
	Want assign.Assignment
}

func readVectors(t *testing.T, path string) []vector {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var vectors []vector
	for decoder := json.NewDecoder(bytes.NewReader(data)); decoder.More(); {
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
		}
	}
}

func TestFurtherVectors(t *testing.T) {
	if *vectorFile == "" {
		t.Skip("no -vectors file")
	}
	matchVectors(t, readVectors(t, *vectorFile))
}
