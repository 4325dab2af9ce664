package checkpoint

import (
	"errors"
	"os"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"beholder/internal/compute/atomicfile"
	"beholder/internal/compute/checksum"
	"beholder/internal/testkit"
)

// externalONNX returns a model that names location for its weights, and what that file should hold.
func externalONNX(location string) (model, data []byte) {
	entry := func(key, value string) encoded { return encoded{}.text(1, key).text(2, value) }
	model = onnxFileWith(func(tensor encoded, values []byte) encoded {
		offset := strconv.Itoa(len(data))
		data = append(data, values...)
		return tensor.bytes(13, entry("location", location)).bytes(13, entry("offset", offset)).
			bytes(13, entry("length", strconv.Itoa(len(values)))).ints(14, 1)
	}, onnxHead()...)
	return model, data
}

func TestExternalDataIsReadAndNamesTheWeights(t *testing.T) {
	t.Chdir(t.TempDir())
	model, data := externalONNX("vgg.onnx.data")
	identify := func() string {
		err := errors.Join(atomicfile.WriteFile("m/vgg.onnx", model), atomicfile.WriteFile("m/vgg.onnx.data", data))
		_, files, openErr := Open("m/vgg.onnx")
		if err := errors.Join(err, openErr); err != nil {
			t.Fatal(err)
		}
		return testkit.Must(checksum.OfFiles(files...))
	}
	before := identify()
	inOneFile, _, _ := parseONNX(onnxFile(onnxHead()...), "")
	if layers, _, err := Open("m/vgg.onnx"); err != nil || !reflect.DeepEqual(layers, inOneFile) {
		t.Error("the weights differ from those of the same model in one file")
	}
	if data[0] ^= 1; identify() == before {
		t.Error("other weights under the same graph have the same digest")
	}
}

func TestFaultsOfExternalDataAreNamed(t *testing.T) {
	t.Chdir(t.TempDir())
	for location, want := range map[string]string{
		"gone.data": `"gone.data", but that file is not beside it`, "half.data": "truncated",
		"../half.data": "only a file in the model's folder",
	} {
		model, data := externalONNX(location)
		if err := errors.Join(
			os.WriteFile("vgg.onnx", model, 0o600), os.WriteFile("half.data", data[:len(data)/2], 0o600),
		); err != nil {
			t.Fatal(err)
		}
		if _, _, err := Open("vgg.onnx"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", location, err, want)
		}
	}
}
