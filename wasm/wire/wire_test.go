package wire

import (
	"bytes"
	"math"
	"reflect"
	"testing"

	"pgregory.net/rapid"
)

type Inner struct{ TrevesRolls float64 }

type example struct {
	Inner
	Name   string
	Count  int `json:"n"`
	Yes    bool
	Corner [2]float32
	Pixels []byte
	Values []float32
	Parts  []Inner
	Named  map[string]uint16
	Maybe  *Inner
	Note   string `json:"note,omitempty"`
}

func TestAnyValueComesBackTheSame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.Make[example]().Draw(t, "value")
		want.Count %= 1 << 53
		sealed := Seal(want)
		got, err := sealed.Open()
		if err != nil || !bytes.Equal(Seal(got), sealed) || got.Name != want.Name || got.Count != want.Count {
			t.Fatalf("got %+v, %v", got, err)
		}
		if _, err := sealed[:rapid.IntRange(0, len(sealed)-1).Draw(t, "cut")].Open(); err == nil {
			t.Fatal("a cut message was accepted")
		}
	})
}

// web/test/wire.test.ts holds the scripts' end to the same bytes.
func TestTheBytesOfASmallMessage(t *testing.T) {
	type small struct {
		OnOff []bool
		V     []float32
		Gone  *Inner
	}
	want := []byte("\x00\x00\x80\x3f" + `{"on_off":[true,false],"v":{"$":["Float32Array",0,4]}}` + "\x36\x00\x00\x00")
	value := small{OnOff: []bool{true, false}, V: []float32{1}}
	if got := Encode(nil, value); !bytes.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if got, err := Sealed[small](want).Open(); err != nil || !reflect.DeepEqual(got, value) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAnErrorNamesTheField(t *testing.T) {
	type request struct{ Crop struct{ X, Y int } }
	type crops[T any] = map[string]map[string]T
	for want, given := range map[string]any{
		"crop.y is missing":             crops[int]{"crop": {"x": 1, "other": 2}},
		"crop.x must be a whole number": crops[float64]{"crop": {"x": math.NaN(), "y": 2}},
		"the message must be an object": "crop",
	} {
		if err := Decode(Encode(nil, given), new(request)); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
