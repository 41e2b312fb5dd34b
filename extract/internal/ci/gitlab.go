package ci

import (
	"slices"
	"strings"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/tree"
)

// maxBases bounds the templates that one job extends.
const maxBases = 32

// A block is a node together with its file, since a pipeline can span several.
type block struct {
	file *source.File
	node *tree.Node
}

// A pipeline is the files of one GitLab pipeline, the one that overrides all others first.
type pipeline []block

func readGitLab(file *source.File, out *facts.Set) {
	p := pipeline{}.including(file, 0)
	var seen []string
	for _, part := range p {
		for name, node := range part.node.Entries() {
			if node.Is(tree.Object) && !isReserved(name) && !slices.Contains(seen, name) {
				seen = append(seen, name)
				out.Add(p.job(block{part.file, node}))
			}
		}
	}
}

func isReserved(name string) bool {
	return strings.HasPrefix(name, ".") ||
		slices.Contains([]string{"default", "include", "variables", "workflow", "image", "cache", "spec"}, name)
}

func (p pipeline) including(file *source.File, depth int) pipeline {
	if depth > maxDepth || slices.ContainsFunc(p, func(part block) bool { return part.file == file }) {
		return p
	}
	p = append(p, block{file, file.Tree()})
	for _, include := range slices.Backward(file.Tree().Get("include").OneOrMany()) {
		name := strings.TrimPrefix(tree.ScalarOr(include, "local").Str(), "/")
		if name == "" {
			continue
		}
		if included, ok := openExisting(file.Files, source.Join("", name)); ok {
			p = p.including(included, depth+1)
		}
	}
	return p
}

// lineage appends the definitions of a name and of all that they extend, the strongest first.
func (p pipeline) lineage(name string, found pipeline) pipeline {
	start := len(found)
	for _, part := range p {
		if definition := (block{part.file, part.node.Get(name)}); definition.node != nil && !slices.Contains(found, definition) {
			found = append(found, definition)
		}
	}
	for _, definition := range found[start:] {
		for _, base := range slices.Backward(definition.node.Get("extends").Strings()) {
			if len(found) < maxBases {
				found = p.lineage(base, found)
			}
		}
	}
	return found
}

// get returns the strongest value of a key.
func (p pipeline) get(keys ...string) block {
	for _, part := range p {
		if node := part.node.Get(keys...); node != nil {
			return block{part.file, node}
		}
	}
	return block{}
}

func (p pipeline) job(definition block) *facts.Job {
	layers := slices.Concat(p.lineage("default", p.lineage(definition.node.Key, nil)), p)
	variables := layers.variables()
	failure := layers.get("allow_failure").node
	job := &facts.Job{
		System: facts.GitLabCI, Name: definition.node.Key, Place: definition.node.Place(definition.file.Path),
		Optional: failure != nil && !failure.False(),
	}
	if image := layers.get("image"); image.node != nil {
		job.Image = variables.image(image)
	}
	for _, key := range []string{"before_script", "script", "after_script"} {
		lines := layers.get(key)
		addLines(job, variables, lines, job.Optional || key == "after_script")
	}
	return job
}

func (p pipeline) variables() context {
	variables := context{}
	for _, part := range slices.Backward(p) {
		for name, node := range part.node.Get("variables").Entries() {
			variables["env."+name] = facts.Input{Values: []facts.Text{variables.withEnvironment(part.file.TextOf(tree.ScalarOr(node, "value")))}}
		}
	}
	matrix, legs := p.get("parallel", "matrix"), context{}
	for _, leg := range matrix.node.Items() {
		for name, axis := range leg.Entries() {
			for _, value := range axis.OneOrMany() {
				legs.addLeg("env."+name, matrix.file, value)
			}
			variables["env."+name] = legs["env."+name]
		}
	}
	return variables
}

func (c context) image(setting block) facts.Input {
	image := facts.Input{Name: "image", Place: setting.node.Place(setting.file.Path)}
	for leg, legs := 0, 1; leg < min(legs, maxVariants); leg++ {
		name := setting.file.TextOf(tree.ScalarOr(setting.node, "name")).FillVariables(func(name string) (facts.Text, bool) {
			variable := c["env."+name]
			if len(variable.Values) == 0 {
				return facts.Text{}, false
			}
			legs, image.Matrix = max(legs, len(variable.Values)), image.Matrix || variable.Matrix
			return variable.Values[leg%len(variable.Values)], true
		})
		if name.Literal() && name.Value != "" {
			image.Values = append(image.Values, name)
		} else {
			image.Open = true
		}
	}
	return image
}

// addLines adds a step for each line of a script. All lines run in one shell, so a "cd" holds for those after it.
func addLines(job *facts.Job, variables context, lines block, optional bool) {
	for _, item := range lines.node.Items() {
		addLines(job, variables, block{lines.file, item}, optional)
	}
	if !lines.node.Scalar() || len(job.Steps) >= maxSteps {
		return
	}
	script := facts.Script{Text: variables.withEnvironment(lines.file.TextOf(lines.node)), Optional: optional}
	if len(job.Steps) > 0 {
		script.Dir = dirAfter(job.Steps[len(job.Steps)-1].Run[0])
	}
	job.Steps = append(job.Steps, &facts.Step{
		Place: lines.node.Place(lines.file.Path), Run: []facts.Script{script}, Dir: script.Dir, Optional: optional,
	})
}

func dirAfter(script facts.Script) string {
	words := strings.Fields(script.Value)
	switch {
	case len(words) == 2 && words[0] == "cd":
		return facts.Text{Value: strings.Trim(words[1], `"'`)}.DirFrom(script.Dir)
	case slices.Contains(words, "cd") || slices.Contains(words, "pushd"):
		return facts.UnknownDir
	default:
		return script.Dir
	}
}
