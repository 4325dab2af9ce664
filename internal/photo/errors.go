package photo

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"beholder/internal/photo/codec"
)

// errTruncated is what every decoder's way of running out of bytes comes to.
const errTruncated codec.Refusal = "the file is truncated; copy or download it again"

// Go's decoders export no errors for these, and some flatten io's to text.
var truncationSigns = []string{
	"EOF", "short Huffman data", "missing 0xff00 sequence", "not enough pixel data", "not enough image data",
}

// explain turns a decoder's error into a cause and a remedy. Its words suit the page and the
// command line alike; callers add the file's name.
func (f *File) explain(err error) error {
	says := func(sign string) bool { return strings.Contains(err.Error(), sign) }
	switch {
	case err == nil || errors.As(err, new(codec.Refusal)):
		return err
	case slices.ContainsFunc(truncationSigns, says):
		return errTruncated
	case errors.As(err, new(codec.Unsupported)) || says("unsupported"): // as Go's decoders all put it
		const remedy = "save the file again as an ordinary JPEG or PNG"
		return fmt.Errorf("this kind of %s is not supported (%w); %s", f.Format, err, remedy)
	}
	return fmt.Errorf("the %s is damaged (%w); copy it again, or open it and save the file again", f.Format, err)
}
