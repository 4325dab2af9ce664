// Package spool keeps rows of numbers that may be too many for memory.
package spool

import (
	"errors"
	"fmt"
	"os"
	"sync/atomic"

	"beholder/internal/compute/kernel"
)

// Rows is a matrix that grows by a row at a time, in memory or in a scratch
// file. Once it is filled, any number of goroutines may read it. The first
// failure of the disk is kept for Err, and later results mean nothing.
type Rows struct {
	rows, cols int
	memory     [][]float32
	file       *os.File
	err        atomic.Pointer[error]
}

// InMemory returns an empty matrix.
func InMemory(cols int) *Rows { return &Rows{cols: cols} }

// OnDisk returns an empty matrix that is kept in a folder until Close.
func OnDisk(cols int, dir string) (*Rows, error) {
	file, err := os.CreateTemp(dir, "rows-*.partial")
	if err != nil {
		return nil, err
	}
	// Where an open file can lose its name, not even a killed process leaves it behind.
	_ = os.Remove(file.Name())
	return &Rows{cols: cols, file: file}, nil
}

// Dims counts the rows and the columns.
func (r *Rows) Dims() (rows, cols int) { return r.rows, r.cols }

// Append adds a row, rounded to float32.
func (r *Rows) Append(values []float64) {
	row := kernel.Convert[float32](values[:r.cols])
	r.rows++
	if r.file == nil {
		r.memory = append(r.memory, row)
	} else if _, err := r.file.Write(kernel.As[uint8](row)); err != nil {
		r.fail(err)
	}
}

// Read copies a row to dst.
func (r *Rows) Read(dst []float32, row int) {
	if r.file == nil {
		copy(dst, r.memory[row])
		return
	}
	bytes := kernel.As[uint8](dst[:r.cols])
	if _, err := r.file.ReadAt(bytes, int64(row)*int64(len(bytes))); err != nil {
		r.fail(err)
	}
}

// RawRowView returns a copy of a row. It has the name that gonum's matrices give it.
func (r *Rows) RawRowView(row int) []float64 {
	stored := make([]float32, r.cols)
	r.Read(stored, row)
	return kernel.Convert[float64](stored)
}

func (r *Rows) fail(err error) {
	r.err.CompareAndSwap(nil, new(fmt.Errorf("cannot keep the measurements in a scratch file: %w", err)))
}

// Err returns the first failure to write or read.
func (r *Rows) Err() error {
	if err := r.err.Load(); err != nil {
		return *err
	}
	return nil
}

// Close frees the rows, and returns Err.
func (r *Rows) Close() error {
	r.memory = nil
	if r.file == nil {
		return nil
	}
	err := errors.Join(r.Err(), r.file.Close())
	_ = os.Remove(r.file.Name())
	r.file = nil
	return err
}
