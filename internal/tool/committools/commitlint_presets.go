package committools

import "strings"

// sharedRules are those that both of commitlint's main presets have.
const sharedRules = `
	"body-leading-blank": [1, "always"],
	"footer-leading-blank": [1, "always"],
	"subject-case": [2, "never", ["sentence-case", "start-case", "pascal-case", "upper-case"]],
	"subject-empty": [2, "never"],
	"subject-full-stop": [2, "never", "."],
	"type-case": [2, "always", "lower-case"],
	"type-empty": [2, "never"],`

const angularTypes = `"type-enum": [2, "always", ["build", "ci", "docs", "feat", "fix", "perf", "refactor", "revert", "style", "test"]]`

// ConventionalPreset is what commitlint's action and its --default-config fall back on.
const ConventionalPreset = "@commitlint/config-conventional"

// preset returns the config that a well-known package exports, as JSON.
func preset(name string) (string, bool) {
	switch name {
	case ConventionalPreset:
		return `{"parserPreset": "conventional-changelog-conventionalcommits", "rules": {` + sharedRules + `
			"body-max-line-length": [2, "always", 100],
			"footer-max-line-length": [2, "always", 100],
			"header-max-length": [2, "always", 100],
			"header-trim": [2, "always"],
			"type-enum": [2, "always", ["` + strings.Join(conventionalTypes, `", "`) + `"]]}}`, true
	case "@commitlint/config-angular":
		return `{"parserPreset": "conventional-changelog-conventionalcommits", "rules": {` + sharedRules + `
			"header-max-length": [2, "always", 72],
			"scope-case": [2, "always", "lower-case"],
			"subject-exclamation-mark": [2, "never"],
			` + angularTypes + `}}`, true
	case "@commitlint/config-angular-type-enum":
		return `{"rules": {` + angularTypes + `}}`, true
	}
	return "", false
}

// computedRules names the rules of the presets that work out their lists, from the workspace or from another config.
func computedRules(name string) []string {
	switch {
	case strings.HasPrefix(name, "@commitlint/config-") && strings.HasSuffix(name, "-scopes"):
		return []string{"scope-enum"}
	case name == "commitlint-config-cz":
		return []string{"scope-enum", "type-enum"}
	}
	return nil
}

// presetPackage expands the short names that `extends` allows.
func presetPackage(name string) string {
	switch {
	case strings.HasPrefix(name, "@") && !strings.Contains(name, "/"):
		return name + "/commitlint-config"
	case strings.HasPrefix(name, "@"), strings.HasPrefix(name, "commitlint-config-"):
		return name
	}
	return "commitlint-config-" + name
}
