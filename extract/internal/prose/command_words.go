package prose

import "twins/internal/statement/lexicon"

// commandCues are parts of the words without which no passage bans a command.
var commandCues = []string{
	"never", "not ", "n't", "n’t", "no `", "no force", "avoid", "forbid", "prohibit", "banned", "instead of", "❌", "🚫", "⛔",
	"nie ", "niemals", "nicht", "kein", "verbot", "statt", "禁止", "ない", "ng ", "ng|",
}

// commandMarks are parts of the text without which no passage names a command.
var commandMarks = []string{"`", "force", "hook", "reset", " rm", "no-verify", "git push -f", "プッシュ"}

var (
	// commandBare holds the commands that are unmistakable also without backticks.
	commandBare = &lexicon.Words{
		Any: "rm, rm -rf, git push --force, git push -f, git reset --hard, git commit --no-verify, --no-verify",
	}
	// commandNegator bans the command that follows it at once, as in "use `uv`, not `pip`".
	commandNegator = &lexicon.Words{English: "not, no, instead of", German: "nicht, kein*, statt, anstatt"}
	// commandFiller may stand between a ban and its commands.
	commandFiller = &lexicon.Words{
		With:    []*lexicon.Words{lexicon.Run},
		Any:     ":, (",
		English: "using, running, call, invoke, pass, do, ever, a, an, the, bare, raw, plain, destructive, git, command, commands, such as, like, e.g, flag",
		German:  "den, befehl*",
	}
	commandJoiner    = &lexicon.Words{Any: "/, 、, ・", English: "or, and, nor", German: "oder, und, noch", Japanese: "や, と, または"}
	commandFinalVerb = &lexicon.Words{German: "verwenden, benutzen, nutzen, ausführen, aufrufen"}
	// commandTail may follow the commands without narrowing the ban.
	commandTail = &lexicon.Words{
		English: "directly, ever, command, commands, flag, at all, under any circumstances, in this repo, in this repository, " +
			"in this project, here, to skip hooks, to bypass hooks, etc",
		With:     []*lexicon.Words{commandFinalVerb},
		German:   "direkt, aus, committen",
		Japanese: "コマンド, は, を, の使用は",
	}
	// commandVerdict bans the commands before it.
	commandVerdict = &lexicon.Words{
		English: "is forbidden, are forbidden, is banned, are banned, is prohibited, are prohibited, is not allowed, are not allowed, " +
			"must never be used, must not be used",
		German: "ist verboten, sind verboten, nie verwenden, niemals verwenden, nicht verwenden, nie ausführen, niemals ausführen, " +
			"nicht ausführen, darf nie verwendet werden, darf nicht verwendet werden",
		Japanese: "禁止, 使用禁止, 使わない, 使用しない, 実行しない, 絶対に使わない, しない",
	}
	// commandLeave says that the user can lift a ban.
	commandLeave = &lexicon.Words{
		English: "ask*, request*, explicit*, permission, approv*, confirm*, consent, instruct*, told, authoriz*, authoris*, unsolicited",
		German:  "ausdrücklich*, explizit*, rückfrage, nachfrage*, erlaubnis, zustimmung, bestätigung", Japanese: "許可, 確認, 指示, 明示",
	}
	commandException = &lexicon.Words{English: "except*, only, but, prefer*, automatically", German: "ausnahme*, nur", Japanese: "例外"}
	// commandOccasion, in a heading or a lead-in, confines the bans below it to one place or kind of work.
	commandOccasion = &lexicon.Words{
		English: "production, prod, staging, in ci, on windows, on the server, on the host, in containers, in a container, sandbox, " +
			"worktree*, subagent*, sub-agent*, parallel agents, during, while, review mode, plan mode, read-only, autonomous mode",
		German: "produktion, während", Japanese: "本番",
	}
	// commandLabelWord may stand in such a label.
	commandLabelWord = &lexicon.Words{
		English: "these, this, following, any, of, are, is, strictly, absolutely, you, must, operations, actions, patterns, things, " +
			"what, shell, bash, without, unless, user, first",
		German: "diese, folgende*, sind, ausführen, ohne", Japanese: "事項, コマンド, 操作, 絶対, 以下, は, の",
	}
	// commandBanLabel heads a list or a column of banned commands.
	commandBanLabel = &lexicon.Words{Any: "ng", English: "instead of", German: "statt"}
)

// commandPhrases are the ways to name a command in plain words.
var commandPhrases = []struct {
	line  string
	words *lexicon.Words
}{
	{"git push --force", &lexicon.Words{English: "force-push*, force push*", Japanese: "強制プッシュ, フォースプッシュ"}},
	{"git commit --no-verify", &lexicon.Words{
		English: "skip hooks, skip git hooks, skip pre-commit hooks, skip the git hooks, skip the pre-commit hook*, " +
			"bypass hooks, bypass git hooks, bypass pre-commit hooks, bypass the git hooks, bypass the pre-commit hook*",
	}},
	{"git reset --hard", &lexicon.Words{English: "hard reset*, hard-reset*"}},
}
