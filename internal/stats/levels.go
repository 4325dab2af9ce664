package stats

// Numbering counts things from 0, as they are met.
type Numbering[K comparable] map[K]int

// Of returns a thing's number.
func (n Numbering[K]) Of(key K) int {
	if _, seen := n[key]; !seen {
		n[key] = len(n)
	}
	return n[key]
}

// Gather divides the places 0 to n-1 between the levels of a factor, in the order in which those are met.
func Gather[K comparable](n int, level func(place int) K) (places [][]int) {
	levels := Numbering[K]{}
	for place := range n {
		number := levels.Of(level(place))
		if number == len(places) {
			places = append(places, nil)
		}
		places[number] = append(places[number], place)
	}
	return places
}

// PickEach is Pick for each of several columns.
func PickEach(columns [][]float64, places []int) (picked [][]float64) {
	for _, column := range columns {
		picked = append(picked, Pick(column, places))
	}
	return picked
}
