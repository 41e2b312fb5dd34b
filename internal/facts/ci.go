package facts

import (
	"iter"
	"strings"

	"twins/intent"
)

// A CISystem is a service that runs pipelines.
type CISystem string

// The systems whose files are read.
const (
	GitHubActions CISystem = "GitHub Actions"
	GitLabCI      CISystem = "GitLab CI"
)

// A Job is one job of a pipeline.
type Job struct {
	System CISystem
	Name   string
	Place  intent.Place
	// Events are what starts a GitHub workflow, such as "pull_request" or "workflow_call".
	Events []string
	// Image is the container that the job runs in. It has no values if there is none.
	Image Input
	// Optional is set where the job may fail without failing the pipeline.
	Optional bool
	// Title is what a GitHub job's check is called, with its expressions as they are written.
	Title string
	// Needs names the jobs that it waits for, and If is its condition.
	Needs []string
	If    string
	// Branches are those whose pushes and pull requests start it, where it is limited to some.
	Branches []Text
	// Steps include those of local composite actions, each after the step that uses the action.
	// So the same place can turn up in several jobs. A call of a reusable workflow is a job's only step.
	Steps []*Step
}

func (*Job) isFact() {}

// A Step runs a script or uses an action.
type Step struct {
	Place intent.Place
	// Uses names the action without its version, in lower case, as in "actions/setup-node". Version is what follows the "@".
	Uses, Version string
	With          []Input
	// Run holds the script, once for each value that a matrix puts into it.
	Run []Script
	// Dir is the working directory that holds for scripts at this step, or UnknownDir.
	Dir string
	// Optional is set where the step may fail without failing the job.
	Optional bool
	// Conditional is set where the step has an "if".
	Conditional bool
	// LosesPipes is set where the step's shell is known to give a pipeline the status of its last command.
	LosesPipes bool
}

// Steps yields each step of each job.
func (s *Set) Steps() iter.Seq2[*Job, *Step] {
	return func(yield func(*Job, *Step) bool) {
		for _, job := range All[*Job](s) {
			for _, step := range job.Steps {
				if !yield(job, step) {
					return
				}
			}
		}
	}
}

// A RequiredCheck is a check that tracked settings make a pull request wait for.
type RequiredCheck struct{ Text }

func (*RequiredCheck) isFact() {}

// Input returns the input of the given name.
func (s *Step) Input(name string) (Input, bool) {
	for _, input := range s.With {
		if strings.EqualFold(input.Name, name) {
			return input, true
		}
	}
	return Input{}, false
}

// An Input is a setting of a job or a step, with its variables filled in.
type Input struct {
	Name string
	// Place is the setting's own statement. Each value has the place where it is written.
	Place intent.Place
	// Values holds each value that is known: one, or one for each leg of a matrix.
	Values []Text
	// Matrix is set where the values come from a matrix.
	Matrix bool
	// Open is set where the setting can also have a value that is only known at run time.
	Open bool
}
