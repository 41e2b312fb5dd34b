package style

import (
	"slices"
	"strings"

	"twins/extract/internal/configs"
	"twins/internal/source"
	"twins/internal/syntax/tree"
)

// relative opens the file that a reference names, unless that is a package.
func relative(from *source.File, reference *tree.Node) (*source.File, bool) {
	name := reference.Str()
	if name == "" || strings.HasPrefix(name, "@") {
		return nil, false
	}
	if info, ok := from.Files.Stat(from.Resolve(name)); !ok || info.Dir {
		return nil, false
	}
	return from.Files.Open(from.Resolve(name))
}

// maxExtended bounds the configs that one config builds on, which also ends a cycle.
const maxExtended = 8

// A layer is a config, or one that it extends.
type layer struct {
	file *source.File
	root *tree.Node
}

// extended returns the layers of a config, the base first, and false if one cannot be read.
func extended(config configs.Config, key string, open func(*source.File, *tree.Node) (layer, bool)) ([]layer, bool) {
	layers, whole := []layer{{config.File, config.Root}}, true
	for i := 0; i < len(layers); i++ {
		for _, reference := range slices.Backward(layers[i].root.Get(key).OneOrMany()) {
			if base, ok := open(layers[i].file, reference); ok && base.root != nil && len(layers) < maxExtended {
				layers = append(layers, base)
			} else {
				unreadPreset(layers[i].file, reference)
				whole = false
			}
		}
	}
	slices.Reverse(layers)
	return layers, whole
}
