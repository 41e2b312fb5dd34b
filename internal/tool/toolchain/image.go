package toolchain

import (
	"slices"
	"strings"

	"twins/internal/facts"
)

// ImagePin returns the claim that the name of a container image makes, or nil.
func ImagePin(image facts.Text) *facts.Claim {
	reference, _, _ := strings.Cut(image.Value, "@")
	_, tag, _ := strings.Cut(lastElement(reference), ":")
	name := "/" + strings.TrimSuffix(reference, ":"+tag)
	text := image.Slice(len(reference)-len(tag), len(reference))

	tool := find(func(t *Tool) bool {
		return slices.ContainsFunc(t.Images, func(image string) bool { return strings.HasSuffix(name, "/"+image) })
	})
	if tool == nil {
		return TagPin(text)
	}
	// The tags of dev containers put the image's own version first, as in "1-22-bookworm".
	versioned := strings.Contains(reference, "devcontainers/")
	var claim *facts.Claim
	for _, segment := range segments(text) {
		if pin := tool.Used(segment); pin != nil {
			claim = pin
		}
		if !versioned {
			break
		}
	}
	return claim
}

// TagPin returns the claim of a tag that names its runtime, as in "ubuntu22.04-node20.19-v2", or nil.
func TagPin(tag facts.Text) *facts.Claim {
	for _, segment := range segments(tag) {
		name := strings.TrimRight(segment.Value, "0123456789.")
		if tool := Named(name); tool != nil && tool.Runtime != nil {
			return tool.Used(segment.Slice(len(name), len(segment.Value)))
		}
	}
	return nil
}

func segments(tag facts.Text) []facts.Text {
	var all []facts.Text
	start := 0
	for segment := range strings.SplitSeq(tag.Value, "-") {
		all = append(all, tag.Slice(start, start+len(segment)))
		start += len(segment) + 1
	}
	return all
}
