package components

import (
	"cmp"
	"os"

	"beholder/internal/compute/room"
)

// leastMemory is the fewest bytes of activations worth a pass through the network.
const leastMemory = mostMemory / 8

// MakeRoom reports whether the job fits in memory, beside the bytes that its
// networks take, and on the cache's disk. An exact job that would not fit takes
// more and smaller passes.
func (j *Job) MakeRoom(networks int64) error {
	j.Memory = j.memory()
	memory, _ := j.method().needs()
	for j.Memory > leastMemory && networks+memory > room.Memory() {
		j.Memory /= 2
		memory, _ = j.method().needs()
	}
	return cmp.Or(room.CheckMemory(networks+memory), room.CheckDisk(j.Cache, j.diskNeeded()-j.work().size()))
}

// decompositionBytes counts four matrices of float64.
func (j Job) decompositionBytes() int64 { return 4 * 8 * int64(j.Images) * int64(j.Images) }

func (j Job) diskNeeded() int64 {
	_, passes := j.method().needs()
	// Equal components, the worst case, would be kept in the share VarianceShare.
	return passes + int64(VarianceShare*4*float64(j.Images)*float64(j.Images*len(j.Sizes)))
}

// size is the bytes that the store holds.
func (s store) size() (bytes int64) {
	entries, _ := os.ReadDir(string(s)) // a store that is not there holds none
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			bytes += info.Size()
		}
	}
	return bytes
}
