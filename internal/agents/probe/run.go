package probe

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"twins/intent"
	"twins/internal/agents"
	"twins/internal/agents/launch"
	"twins/internal/facts"
	"twins/internal/support/process"
	"twins/internal/syntax/shell"
	"twins/internal/syntax/tree"
)

// maxOutput bounds what is kept of each stream.
const maxOutput = 1 << 20

// run starts a hook once. It returns nil, and notes the problem, where the hook gives no answer.
func (p *Probe) run(hook *subject, stdin string) *shell.Outcome {
	limit := min(p.limit, cmp.Or(hook.Timeout, p.limit))
	ctx, cancel := context.WithTimeout(p.ctx, limit)
	defer cancel()
	stdout, stderr := &bounded{full: cancel}, &bounded{full: cancel}
	cmd := p.site.command(ctx, hook.AgentHook)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), stdout, stderr
	start := time.Now()
	err := process.Run(cmd)
	took := time.Since(start)
	switch {
	case stdout.cut || stderr.cut:
		hook.problem, hook.broken = "it prints more than 1 MiB", true
	case ctx.Err() != nil:
		hook.problem = fmt.Sprintf("it hangs, and was stopped after %s", limit)
		hook.hangs++
		hook.broken = hook.hangs >= maxHangs
	case cmd.ProcessState == nil || cmd.ProcessState.ExitCode() < 0:
		hook.problem = fmt.Sprintf("it crashes: %v", err)
	default:
		outcome := &shell.Outcome{Status: shell.Status(cmd.ProcessState.ExitCode()), Stdout: p.site.outside(stdout.text), Stderr: p.site.outside(stderr.text)}
		if hook.times = append(hook.times, took); hook.problem == "" && outcome.Status != 0 && launch.Decide(hook.AgentHook, *outcome).Verdict == intent.Pass {
			hook.problem = "it fails without stopping anything: " + ending(*outcome)
		}
		return outcome
	}
	return nil
}

// A bounded keeps the start of a stream, and calls full when more comes.
type bounded struct {
	text []byte
	cut  bool
	full func()
}

func (b *bounded) Write(data []byte) (int, error) {
	if b.cut = b.cut || len(b.text)+len(data) > maxOutput; b.cut {
		b.full()
	} else {
		b.text = append(b.text, data...)
	}
	return len(data), nil
}

// inherited are the variables that a hook gets from the user. The others may hold credentials, or lead to the real home.
var inherited = []string{"PATH", "LANG", "LC_ALL", "LC_CTYPE", "TZ", "USER", "LOGNAME", "SHELL", "SYSTEMROOT", "PATHEXT", "COMSPEC"}

// command prepares a hook as its agent would start it in the scratch copy.
func (s *site) command(ctx context.Context, hook *facts.AgentHook) *exec.Cmd {
	line := s.inside(launch.PortableLine(s.files, hook))
	cmd := exec.CommandContext(ctx, agents.Of(hook.Settings.Agent).Shell, "-c", line)
	if cmd.Dir = s.repo; s.holds(launch.DirOf(hook)) {
		cmd.Dir = s.path(launch.DirOf(hook))
	}
	cmd.Env = s.environment()
	for _, table := range []*tree.Node{hook.Settings.Root.Get("env"), hook.Entry.Get("env")} {
		for name, value := range table.Entries() {
			if name != "PATH" && !slices.Contains(scratchVariables, name) {
				cmd.Env = append(cmd.Env, name+"="+s.inside(value.Str()))
			}
		}
	}
	for name, folder := range launch.Variables(hook.Settings) {
		cmd.Env = append(cmd.Env, name+"="+s.path(folder))
	}
	return cmd
}

// scratchVariables lead to the scratch home.
var scratchVariables = []string{"HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"}

func (s *site) environment() []string {
	var env []string
	for _, name := range scratchVariables {
		env = append(env, name+"="+s.home)
	}
	for _, name := range inherited {
		if value, set := os.LookupEnv(name); set {
			env = append(env, name+"="+value)
		}
	}
	return env
}
