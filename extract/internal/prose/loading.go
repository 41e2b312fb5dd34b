package prose

import (
	"slices"
	"strings"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/tree"
)

// A loadingRule reads from a rule file's frontmatter, which may be nil, when the file is loaded and for which globs.
type loadingRule func(front *tree.Node) (facts.Loading, []string)

func byPaths(front *tree.Node) (facts.Loading, []string) {
	if globs := globsOf(front.Get("paths")); len(globs) > 0 {
		return facts.LoadedOnPath, globs
	}
	return facts.LoadedAlways, nil
}

func byCursorKeys(front *tree.Node) (facts.Loading, []string) {
	if always := setting(front, "alwaysApply"); always.True() || always.Str() == "true" {
		return facts.LoadedAlways, nil
	}
	return byGlobsOrDescription(front, "globs")
}

// passedOver keeps the globs, since the file still says what its author means.
func passedOver(front *tree.Node) (facts.Loading, []string) {
	_, globs := byCursorKeys(front)
	return facts.NotLoaded, globs
}

func byApplyTo(front *tree.Node) (facts.Loading, []string) {
	return byGlobsOrDescription(front, "applyTo")
}

func byGlobsOrDescription(front *tree.Node, key string) (facts.Loading, []string) {
	switch globs := globsOf(setting(front, key)); {
	case len(globs) > 0:
		return facts.LoadedOnPath, globs
	case front.Get("description").Str() != "":
		return facts.LoadedOnDemand, nil
	}
	return facts.LoadedManually, nil
}

func byTrigger(front *tree.Node) (facts.Loading, []string) {
	return byMode(front.Get("trigger"), front.Get("globs"))
}

func byInclusion(front *tree.Node) (facts.Loading, []string) {
	return byMode(front.Get("inclusion"), setting(front, "fileMatchPattern"))
}

func byMode(mode, globs *tree.Node) (facts.Loading, []string) {
	switch mode.Str() {
	case "glob", "fileMatch":
		return facts.LoadedOnPath, globsOf(globs)
	case "model_decision", "auto":
		return facts.LoadedOnDemand, nil
	case "manual":
		return facts.LoadedManually, nil
	}
	return facts.LoadedAlways, nil
}

// setLoading works out when a file that follows a convention is loaded, and narrows its scope to its globs.
func setLoading(doc *document, c convention) {
	switch {
	case c.loading != nil:
		doc.Frontmatter = frontmatterOf(doc)
		var globs []string
		doc.Loading, globs = c.loading(doc.Frontmatter)
		doc.Scope.Globs = anchor(globs, doc.Scope.Dir)
	case c.role == facts.AgentRules:
		doc.Loading = facts.LoadedAlways
	case c.role == facts.AgentCommand:
		doc.Loading = facts.LoadedManually
	case c.role.ForOneTask():
		doc.Loading = facts.LoadedOnDemand
		if strings.Contains(doc.Markup.Slice(doc.Markup.Frontmatter), "disable-model-invocation: true") {
			doc.Loading = facts.LoadedManually
		}
	}
	if doc.Loading == facts.LoadedAlways && doc.Scope.Dir != "" {
		doc.Loading = facts.LoadedOnPath
	}
}

// frontmatterOf falls back on plain "key: value" lines, as agents do: `globs: *.ts` is no valid YAML, and is common.
func frontmatterOf(doc *document) *tree.Node {
	text := doc.Markup.Slice(doc.Markup.Frontmatter)
	if text == "" {
		return nil
	}
	if root, err := tree.Parse(tree.YAML, text); err == nil {
		return root
	}
	root, _ := tree.Parse(tree.INI, text)
	return root
}

// setting also finds a key that the fallback has put in lower case.
func setting(front *tree.Node, key string) *tree.Node { return front.First(key, strings.ToLower(key)) }

// globsOf reads a list of globs, or one string with commas between them.
func globsOf(node *tree.Node) []string {
	var globs []string
	for _, item := range node.OneOrMany() {
		depth := 0
		for _, glob := range strings.FieldsFunc(item.Str(), func(r rune) bool {
			switch r {
			case '{':
				depth++
			case '}':
				depth--
			}
			return r == '\n' || r == ',' && depth == 0
		}) {
			if glob = strings.Trim(strings.TrimPrefix(strings.TrimSpace(glob), "- "), ` "'[]`); glob != "" {
				globs = append(globs, glob)
			}
		}
	}
	return globs
}

// anchor makes globs relative to the repository's top. One without a slash holds at any depth.
// It returns none if they leave no file out.
func anchor(globs []string, dir string) []string {
	var anchored []string
	for _, glob := range globs {
		switch {
		case slices.Contains([]string{"*", "**", "**/*", "*.*", "**/*.*"}, glob):
			return nil
		case strings.HasPrefix(glob, "!"):
			continue
		case strings.HasSuffix(glob, "/"):
			glob += "**"
		case !strings.Contains(glob, "/"):
			glob = "**/" + glob
		}
		anchored = append(anchored, source.Join(dir, strings.TrimPrefix(glob, "/")))
	}
	return anchored
}
