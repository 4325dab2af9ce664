package stats

// Pick returns the values at some places, and nil for nil.
func Pick[T any](values []T, places []int) []T {
	if values == nil {
		return nil
	}
	picked := make([]T, len(places))
	for i, place := range places {
		picked[i] = values[place]
	}
	return picked
}

// Indices returns the numbers from 0 to n-1.
func Indices(n int) []int {
	indices := make([]int, n)
	for i := range indices {
		indices[i] = i
	}
	return indices
}

// Partition lists the places at which each different key stands, in the order of their first.
func Partition[K comparable](keys []K) [][]int {
	return Gather(len(keys), func(place int) K { return keys[place] })
}
