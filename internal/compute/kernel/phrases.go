package kernel

import "unsafe"

const (
	// PhraseCount is the number of 12-bit words.
	PhraseCount = 1 << 12
	// MaxPhrase is the most levels that one word stands for.
	MaxPhrase = 15
)

// Phrases is the dictionary of a variable-to-fixed code.
type Phrases [PhraseCount]struct {
	Levels [MaxPhrase]int8
	Len    uint8
}

// Expand writes the words' phrases to dst, one after the other, and some
// rubbish after them. Three bytes hold two words, little-endian. dst has room
// for the longest phrases and one byte more.
func (p *Phrases) Expand(dst []int8, words []byte) {
	pairs := whole(len(words), 3)
	if !active.Plain {
		expandAsm(span(dst, 2*pairs*MaxPhrase+1), unsafe.Pointer(p), span(words, 0), pairs)
		return
	}
	for ; len(words) > 0; words = words[3:] {
		pair := int(words[0]) | int(words[1])<<8 | int(words[2])<<16
		for _, word := range [2]int{pair % PhraseCount, pair / PhraseCount} {
			copy(dst, p[word].Levels[:])
			dst[MaxPhrase] = int8(p[word].Len)
			dst = dst[p[word].Len:]
		}
	}
}
