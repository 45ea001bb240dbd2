//go:build linux

package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// A sample is one measurement. timing.py prints the same JSON.
type sample struct {
	Wall   float64 `json:"wall"`   // seconds
	CPU    float64 `json:"cpu"`    // seconds, user and system
	Memory float64 `json:"memory"` // peak resident MB; 0 if not measured
}

func (s sample) String() string {
	if s.Memory == 0 {
		return fmt.Sprintf("%s (%s)", seconds(s.Wall), seconds(s.CPU))
	}
	return fmt.Sprintf("%s (%s, %.0f MB)", seconds(s.Wall), seconds(s.CPU), s.Memory)
}

func seconds(s float64) string {
	if s < 1 {
		return fmt.Sprintf("%.3g ms", 1000*s)
	}
	return fmt.Sprintf("%.3g s", s)
}

// A command is a program with its arguments and more variables. One that is
// measured prints a sample, and nothing else, on standard output.
type command struct{ args, env []string }

func (c command) with(env ...string) command { return command{c.args, slices.Concat(c.env, env)} }

func (c command) output() []byte {
	cmd := exec.Command(c.args[0], c.args[1:]...)
	var stderr bytes.Buffer
	cmd.Env, cmd.Stderr = append(os.Environ(), c.env...), &stderr
	out, err := cmd.Output()
	if err != nil {
		panic(fmt.Errorf("%.300s: %w\n%s", strings.Join(c.args, " "), err, stderr.Bytes()[max(stderr.Len()-2000, 0):]))
	}
	return out
}

// medians runs the commands in turn, again and again, so that a change in the
// machine's load meets them all.
func medians(runs int, commands ...command) []sample {
	samples := make([][]sample, len(commands))
	for range runs {
		for i, c := range commands {
			var s sample
			check(json.Unmarshal(c.output(), &s))
			samples[i] = append(samples[i], s)
		}
	}
	var middle []sample
	for _, all := range samples {
		var wall, cpu, memory []float64
		for _, s := range all {
			wall, cpu, memory = append(wall, s.Wall), append(cpu, s.CPU), append(memory, s.Memory)
		}
		middle = append(middle, sample{median(wall), median(cpu), median(memory)})
	}
	return middle
}

func median(values []float64) float64 {
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

// workerFlag makes this program do one job and print its sample. A worker is
// small at its start, which matters because Linux counts a parent's memory in
// the peak of its child.
const workerFlag = "-worker"

func worker(job string, args ...string) command {
	return command{args: append([]string{must(os.Executable()), workerFlag, job}, args...)}
}

// process measures a program from its start to its exit.
func process(args ...string) command { return worker("process", args...) }

func work(job string, args []string) {
	defer func() {
		if err := recover(); err != nil {
			log.Fatal(err)
		}
	}()
	jobs := map[string]func([]string) sample{
		"process": timeProcess, "infer": timeInference, "learn": timeLearning, "library": timeLibrary, "review": timeReview,
	}
	check(json.NewEncoder(os.Stdout).Encode(jobs[job](args)))
}

func timeProcess(args []string) sample {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Stderr = os.Stderr
	start := time.Now()
	err := cmd.Run()
	wall := time.Since(start)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 1 || args[1] != "audit" { // which has findings
		check(err)
	}
	const kilobytesPerMB = 1024
	usage := cmd.ProcessState.SysUsage().(*syscall.Rusage)
	return sample{wall.Seconds(), cpuSeconds(usage), float64(usage.Maxrss) / kilobytesPerMB}
}

// timeCall measures f. The memory is the peak of the whole worker so far.
func timeCall(f func()) sample {
	var before, after syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &before))
	start := time.Now()
	f()
	wall := time.Since(start)
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &after))
	_, peak, _ := strings.Cut(string(must(os.ReadFile("/proc/self/status"))), "VmHWM:")
	kilobytes := must(strconv.ParseFloat(strings.Fields(peak)[0], 64))
	return sample{wall.Seconds(), cpuSeconds(&after) - cpuSeconds(&before), kilobytes / 1024}
}

func cpuSeconds(usage *syscall.Rusage) float64 {
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()).Seconds()
}
