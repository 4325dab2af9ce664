package components

import (
	"beholder/internal/compute/kernel"
)

const momentsName = "moments"

// moments holds each neuron's mean and sum of squared deviations.
type moments struct {
	all           []float32 // the number of images seen, then the rest
	mean, squares [][]float32
}

func (j Job) neurons() (count int) {
	for _, size := range j.Sizes {
		count += size
	}
	return count
}

// measureMoments is the sketch's first pass. It saves its state after each batch.
func (j Job) measureMoments() (moments, error) {
	var m moments
	var err error
	if !j.work().has(momentsName) {
		m.all = kernel.NewFloats(1 + 2*j.neurons())
	} else if m.all, err = load[float32](j.work(), momentsName); err != nil {
		return m, err
	}
	rest := m.all[1:]
	for _, size := range j.Sizes {
		m.mean, m.squares, rest = append(m.mean, rest[:size]), append(m.squares, rest[size:2*size]), rest[2*size:]
	}

	for first := int(m.all[0]); first < j.Images; first += batchImages {
		end := min(first+batchImages, j.Images)
		// At each layer an image waits for the one before, so that sums round alike in every run.
		added := map[int]chan struct{}{}
		for image := first; image < end; image++ {
			added[image] = make(chan struct{}, len(j.Sizes))
		}
		j.eachImage("pass 1 of 2", first, end, len(j.Sizes), func(image, layer int, values []float32) {
			if image > first {
				<-added[image-1]
			}
			addImage(m.mean[layer], m.squares[layer], values, image+1)
			added[image] <- struct{}{}
		})
		m.all[0] = float32(end)
		if err := save(j.work(), momentsName, m.all); err != nil {
			return m, err
		}
	}
	return m, nil
}

// addImage is Welford's update, which float32 can bear.
func addImage(mean, squares, values []float32, count int) {
	share := 1 / float32(count)
	rest := 1 - share
	mean, squares = mean[:len(values)], squares[:len(values)]
	for i, value := range values {
		deviation := value - mean[i]
		mean[i] += share * deviation
		squares[i] += rest * deviation * deviation
	}
}
