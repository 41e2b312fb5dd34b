package runtimes

import (
	"path"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/support/xstrings"
	"twins/internal/tool/toolchain"
	"twins/normalize"
)

// maxImageName bounds the arguments that are filled in, since each can repeat those before it.
const maxImageName = 512

// A stage is a FROM line, together with the stages that build on it.
type stage struct {
	image     facts.Text
	statement intent.Span
	// copied holds what it takes from the build context.
	copied []string
	// bringsPython is set where it installs an interpreter, and so leaves the image's own unused.
	bringsPython bool
}

// readDockerfile takes a base image for a pin where the image builds a project of the repository,
// or is the place to develop in. An image that only packs up a tool says nothing about the project.
func readDockerfile(file *source.File, out *facts.Set) {
	if slices.Contains([]string{".md", ".dockerignore", ".j2", ".tmpl", ".template", ".in", ".example", ".old", ".bak", ".backup", ".orig"}, path.Ext(file.Path)) {
		return
	}
	for _, stage := range stagesOf(file) {
		claim := toolchain.ImagePin(stage.image)
		if claim == nil || stage.bringsPython && claim.Ecosystem == facts.Python {
			continue
		}
		dir, builds := builtProject(file, stage.copied, claim.Ecosystem)
		if !builds && file.Dir() != ".devcontainer" {
			continue
		}
		// A service's image often starts by copying what all services share.
		if builds && hasManifest(file, claim.Ecosystem) && file.Dir() != "" {
			dir = file.Dir()
		}
		if version, _ := claim.Value.(normalize.Versions); isVariant(file.Path, version) {
			claim.Value = version.As(normalize.Tested)
		}
		statement := stage.statement
		if at := claim.Place.Span; at.Start < statement.Start {
			statement = at // The version is the default of an ARG.
		}
		claimant{file, out, facts.FromUse, dir}.add(claim, statement)
	}
}

// isVariant reports whether a path names a version, as one of several images for different versions does.
func isVariant(name string, version normalize.Versions) bool {
	return xstrings.Mentions(name, version.Lowest(), strings.ReplaceAll(version.Lowest(), ".", ""))
}

func stagesOf(file *source.File) []*stage {
	var stages []*stage
	var current *stage
	args, named := map[string]facts.Text{}, map[string]*stage{}
	defaultOf := func(name string) (facts.Text, bool) {
		value := args[name]
		return value, value.Value != "" && len(value.Value) <= maxImageName
	}
	for words := range lines(file) {
		operands := xslices.Without(words[1:], func(word facts.Text) bool { return strings.HasPrefix(word.Value, "--") })
		if current != nil && strings.Contains(file.Text[spanOf(words).Start:spanOf(words).End], "uv python install") {
			current.bringsPython = true
		}
		switch instruction := strings.ToUpper(words[0].Value); {
		case len(operands) == 0:
		case instruction == "ARG" && current == nil:
			name, value := cut(operands[0], "=")
			value, _ = unquote(value)
			args[name.Value] = value.FillVariables(defaultOf)
		case instruction == "FROM":
			if current = named[operands[0].Value]; current == nil {
				image, _ := unquote(operands[0])
				current = &stage{image: image.FillVariables(defaultOf), statement: spanOf(words)}
				stages = append(stages, current)
			}
			if len(operands) == 3 {
				named[operands[2].Value] = current
			}
		case (instruction == "COPY" || instruction == "ADD") && current != nil && !copiesFromImage(words):
			for _, operand := range operands[:len(operands)-1] {
				current.copied = append(current.copied, strings.Trim(operand.Value, `[]",`))
			}
		}
	}
	return stages
}

func copiesFromImage(words []facts.Text) bool {
	return slices.ContainsFunc(words, func(word facts.Text) bool { return strings.HasPrefix(word.Value, "--from") })
}

// hasManifest reports whether a file lies at the top of a project.
func hasManifest(file *source.File, ecosystem facts.Ecosystem) bool {
	return slices.ContainsFunc(toolchain.Manifests(ecosystem), func(name string) bool { return file.Files.Exists(source.Join(file.Dir(), name)) })
}

// builtProject returns the folder of the first project whose manifest a stage copies.
// The build context is taken to be the Dockerfile's folder, or else the nearest one above that fits.
func builtProject(file *source.File, copied []string, ecosystem facts.Ecosystem) (string, bool) {
	for context := range source.Upward(file.Dir()) {
		for _, pattern := range copied {
			if path.Clean(pattern) == "." && context != file.Dir() && !holdsImages(file.Dir()) {
				continue
			}
			target := source.Join(context, pattern)
			for _, manifest := range toolchain.Manifests(ecosystem) {
				dir := target
				if matched, _ := path.Match(path.Base(target), manifest); matched {
					dir = source.Dir(target)
				}
				if file.Files.Exists(source.Join(dir, manifest)) {
					return dir, !source.Foreign(dir) && !lacksSource(file, context, copied)
				}
			}
		}
	}
	return "", false
}

// lacksSource reports whether a stage copies a source file that a context does not have, and so builds something else.
func lacksSource(file *source.File, context string, copied []string) bool {
	return slices.ContainsFunc(copied, func(name string) bool {
		return slices.Contains([]string{".go", ".py"}, path.Ext(name)) && !strings.ContainsAny(name, "*?[$") && !file.Files.Exists(source.Join(context, name))
	})
}

// holdsImages reports whether a folder is one for packaging, whose own files cannot be all that "COPY ." means.
func holdsImages(dir string) bool {
	return xstrings.Mentions(dir, "docker", "container", "deploy", "infra", "build", "packaging")
}

func readDevContainer(file *source.File, out *facts.Set) {
	c := claimant{file, out, facts.FromUse, ""}
	var replaced []facts.Ecosystem
	for id, options := range file.Tree().Get("features").Entries() {
		name, _, _ := strings.Cut(path.Base(id), ":")
		if tool := toolchain.Named(name); tool != nil && tool.Runtime != nil {
			replaced = append(replaced, tool.Ecosystem)
			c.setting(options.Get("version"), tool.Used)
		}
	}
	c.setting(file.Tree().Get("image"), func(image facts.Text) *facts.Claim {
		if claim := toolchain.ImagePin(image); claim != nil && !slices.Contains(replaced, claim.Ecosystem) {
			return claim
		}
		return nil
	})
}
