package agenttest

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"twins/intent"
	"twins/internal/agents"
)

// madeUpKey is what the agents send to the scripted model.
const madeUpKey = "not-a-key"

// A site is where a session takes place.
type site struct{ repo, home, url string }

// A driver is how one agent is started and spoken to.
type driver struct {
	shellTool, shellField string
	prepare               func(*exec.Cmd, site) error
	speak                 dialect
}

func driverOf(agent intent.Tool) driver {
	return map[intent.Tool]driver{
		agents.Claude: {"Bash", "command", prepareClaude, speakMessages},
		agents.Codex:  {"exec_command", "cmd", prepareCodex, speakResponses},
		agents.Gemini: {"run_shell_command", "command", prepareGemini, speakGemini},
	}[agent]
}

func prepareClaude(cmd *exec.Cmd, at site) error {
	cmd.Args = append(cmd.Args, "-p", "go", "--output-format", "stream-json", "--verbose", "--permission-mode", "default", "--allowedTools", "Bash")
	cmd.Env = append(cmd.Env, "ANTHROPIC_BASE_URL="+at.url, "ANTHROPIC_API_KEY="+madeUpKey,
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "CLAUDE_CODE_TMPDIR="+os.TempDir())
	return extend(at.home, ".claude.json", fmt.Sprintf(`{"hasCompletedOnboarding": true, "projects": {%q: {"hasTrustDialogAccepted": true}}}`, at.repo))
}

// prepareCodex leaves the sandbox on. The flag for hooks is Codex's way for automation to vouch for its own.
func prepareCodex(cmd *exec.Cmd, at site) error {
	cmd.Args = append(cmd.Args, "exec", "go", "--sandbox", "workspace-write", "--dangerously-bypass-hook-trust", "-c", "model_provider=scripted", "-c", "model=scripted",
		"--disable", "plugins", "--disable", "apps", "-c", "analytics.enabled=false")
	cmd.Env = append(cmd.Env, "SCRIPTED_KEY="+madeUpKey)
	return extend(at.home, ".codex/config.toml", fmt.Sprintf(`
[model_providers.scripted]
name = "scripted"
base_url = %q
env_key = "SCRIPTED_KEY"
wire_api = "responses"
[projects.%q]
trust_level = "trusted"
`, at.url+"/v1", at.repo))
}

func prepareGemini(cmd *exec.Cmd, at site) error {
	cmd.Args = append(cmd.Args, "-p", "go", "--model", "gemini-2.5-pro", "--allowed-tools", "run_shell_command")
	cmd.Env = append(cmd.Env, "GOOGLE_GEMINI_BASE_URL="+at.url, "GEMINI_API_KEY="+madeUpKey, "GEMINI_CLI_NO_RELAUNCH=true")
	return errors.Join(
		extend(at.home, ".gemini/settings.json", `{"security": {"auth": {"selectedType": "gemini-api-key"}}, "privacy": {"usageStatisticsEnabled": false}}`),
		extend(at.home, ".gemini/trustedFolders.json", fmt.Sprintf(`{%q: "TRUST_FOLDER"}`, at.repo)))
}

// extend adds text to a file of the home directory, or members to one in JSON.
func extend(home, name, text string) error {
	file := filepath.Join(home, name)
	before, _ := os.ReadFile(file) // most worlds have none
	if filepath.Ext(name) == ".json" && before != nil {
		var members object
		if err := errors.Join(json.Unmarshal(before, &members), json.Unmarshal([]byte(text), &members)); err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		before, text = nil, encode(members)
	}
	return errors.Join(os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, append(before, text...), 0o600))
}
