// Package commands asks every layer the same question: what would you do with this command line?
// It holds the rules that layers state, the gates of permissions and aliases, and the catalogue of spellings.
package commands

import (
	"strings"

	"twins/intent"
	"twins/internal/topics"
)

// A Rule is the value of a record of the command topic.
type Rule struct {
	// Line is a command line that the rule names, and Command its normal form.
	Line    string
	Command Command
	// Verdict is Refuse for a ban, Ask for a ban that the user can lift, and Allow for an allowance or a demand.
	// A git alias has Rewrite, and its Command is what Line stands for.
	Verdict intent.Verdict
	// Demand is set where prose says to run the command.
	Demand bool
	// Narrow is set where the rule only holds in some cases, which Line does not show.
	Narrow bool
	// Open is set where a permission also covers further arguments.
	Open bool
	// Private is set for a rule from a personal file, whose arguments may be credentials.
	Private bool
}

// NewRule returns a rule about the first command of a line.
func NewRule(line string, verdict intent.Verdict) Rule {
	return Rule{Line: line, Command: Normal(line), Verdict: verdict}
}

// Bans reports whether the rule speaks against its command.
func (r Rule) Bans() bool { return r.Verdict == intent.Refuse || r.Verdict == intent.Ask }

// Shown returns the line as output may quote it.
func (r Rule) Shown() string { return r.show(r.Line) }

// ShownCommand does the same for the normal form.
func (r Rule) ShownCommand() string { return r.show(r.Command.String()) }

func (r Rule) show(line string) string {
	if r.Private {
		return Outline(line)
	}
	return line
}

func (r Rule) String() string { return r.Shown() + ": " + r.effect() }

// Key names the rule in the key of a difference.
func (r Rule) Key() string { return KeyName(r.Line) + ": " + r.effect() }

func (r Rule) effect() string {
	switch {
	case r.Demand:
		return "run"
	case r.Verdict == intent.Refuse:
		return "forbid"
	default:
		return r.Verdict.String()
	}
}

// Parts implements [normalize.Value].
func (r Rule) Parts() []string { return []string{r.String()} }

// A Guard is a gate that is a script.
type Guard interface {
	intent.Gate
	// Mentions reports whether the script holds a word. It is far cheaper than a verdict.
	Mentions(word string) bool
	// Ran reports whether the answers come from running the script.
	Ran() bool
	// NotRun says why no probe starts the script, or is empty where one would.
	NotRun() string
	// Concerns reports whether the script, or a file that it imports, speaks of a program.
	Concerns(program string) bool
	// Objection returns the test that refuses a line for what it holds. It reports false where
	// the line is not refused, or only for something that it lacks or that has not happened yet.
	Objection(line string) (intent.Place, bool)
}

const programs = " git gh glab rm rmdir mv cp ln dd mkfs shred chmod chown sudo su kill pkill killall find grep rg cat head tail ls sed awk " +
	"curl wget ssh scp rsync npm npx pnpm yarn bun bunx deno node pip pip3 python python3 uv poetry conda pytest cargo go make just " +
	"docker docker-compose podman kubectl helm terraform tofu pulumi aws gcloud az brew apt apt-get mvn gradle dotnet composer " +
	"bundle rails rake mix flutter dart swift xcodebuild tsc jest vitest eslint prettier prisma supabase wrangler vercel psql " +
	"nix nixos-rebuild darwin-rebuild home-manager chezmoi jj "

// Programs returns the programs whose names are taken for commands in prose.
func Programs() []string { return strings.Fields(programs) }

// Named returns the command line that a piece of code in prose stands for, without placeholders at its end.
func Named(code string) (string, bool) {
	switch code = strings.TrimPrefix(strings.TrimSpace(code), "$ "); code {
	case "--no-verify", "--amend":
		return "git commit " + code, true
	case "push --force", "push -f", "reset --hard", "clean -f", "clean -fd", "commit --amend":
		return "git " + code, true
	}
	words := strings.Fields(code)
	for len(words) > 1 && isPlaceholder(words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	if len(words) == 0 || !strings.Contains(programs, " "+words[0]+" ") && !strings.HasPrefix(code, "./gradlew") {
		return "", false
	}
	return strings.Join(words, " "), true
}

func isPlaceholder(word string) bool {
	return word == "..." || word == "…" || strings.HasPrefix(word, "<") && strings.HasSuffix(word, ">") ||
		strings.HasPrefix(word, "[") && strings.HasSuffix(word, "]")
}

// Record returns a record of the rule, for the caller to complete.
func (r Rule) Record(layer intent.Layer, place intent.Place) intent.Record {
	return intent.Record{Topic: topics.Command.Name, Facet: intent.Facet(r.Command.Name()), Value: r, Layer: layer, Place: place}
}

// Conceal keeps the free arguments of a record's command, if it has one, out of all output.
func Conceal(record *intent.Record) {
	if rule, ok := record.Value.(Rule); ok {
		rule.Private = true
		record.Value, record.Facet = rule, intent.Facet(strings.TrimSuffix(Outline(string(record.Facet)), " "+Gap))
	}
}
