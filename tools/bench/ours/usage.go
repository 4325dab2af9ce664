package main

import (
	"os/exec"
	"runtime"
	"syscall"
	"time"
)

// usage runs a command. Its values are the peak resident bytes and the exit status.
func usage(args []string) (timing, error) {
	command, start := exec.Command(args[0], args[1:]...), time.Now()
	if err := command.Run(); command.ProcessState == nil {
		return timing{}, err
	}
	peak := float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" { // which alone counts bytes
		peak *= 1024
	}
	return timing{time.Since(start).Seconds(), []float64{peak, float64(command.ProcessState.ExitCode())}}, nil
}
