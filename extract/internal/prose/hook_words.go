package prose

import (
	"twins/internal/statement/lexicon"
	"twins/internal/tool"
)

// hookGap is how many tokens may stand between a hook's name and what ties it to a check.
const hookGap = 4

// The words that make a sentence a claim about hooks.
var (
	hookWords = &lexicon.Words{
		Any:     "hook, hooks, git-hook*, pre-commit-hook*, pre-push-hook*, commit-msg-hook*, husky, lefthook, simple-git-hooks",
		Russian: "хук*", Japanese: "フック", Chinese: "钩子", Korean: "훅",
	}
	hookRuns = &lexicon.Words{
		English: "runs, auto-runs, executes, enforces, validates, verifies, lints, formats, auto-formats, blocks, rejects, refuses, ensures, " +
			"hook checks, will run, will check, will enforce, will reject, will block, automatically run, hooks run, hooks auto-run, hooks enforce, hooks check, " +
			"hooks verify, hooks validate, hooks ensure, that run, to run, to enforce",
		German:  "führt, führen, prüft, prüfen, erzwingt, erzwingen, startet, blockiert",
		Spanish: "ejecuta, ejecutan, valida, verifica", Portuguese: "executa, executam, roda, rodam",
		French: "exécute, lance, vérifie", Russian: "запускает, запускают, проверяет, проверяют",
		Chinese: "会运行, 会执行, 自动运行, 自动执行, 钩子运行, 钩子执行",
	}
	hookPassive = &lexicon.Words{
		English: "enforced by, enforced via, enforced with, enforced through, enforced using, validated by, validated via, validated with, " +
			"checked by, verified by, rejected by, run automatically by, run automatically via, run automatically in, run automatically on, " +
			"runs automatically via, runs automatically on, runs automatically in, run via, runs via, runs as, run in the, runs in the",
		German: "erzwungen durch, geprüft durch, geprüft von",
	}
	hookBlocks = &lexicon.Words{
		English: "enforce*, block*, reject*, refuse*, abort*, prevent*, must pass",
		German:  "erzwing*, erzwungen, blockier*, verhinder*",
	}
	hookOnCommit = &lexicon.Words{
		English: "on commit, on every commit, on each commit, before each commit, before every commit, before commit, at commit time, when you commit",
		German:  "vor jedem commit, bei jedem commit, beim commit",
	}
	hookOnPush = &lexicon.Words{
		English: "on push, on every push, on each push, before push*, before each push, before every push, when you push, before you push, and push, /push",
		German:  "vor jedem push, bei jedem push, beim push",
	}
)

// The words that keep a sentence from being one.
var (
	// hookTurns start a clause with another actor.
	hookTurns = &lexicon.Words{
		Any:     ";, ci, github actions, gitlab, pipeline*, workflow, workflows, claude",
		English: "but, while, whereas, so, because, before you, you", German: "aber, während",
	}
	// hookRemarks start a thought of their own inside a list of checks.
	hookRemarks = &lexicon.Words{
		English: "is, are, run, runs, happen*, live, lives, stay*, remain*, left, moved, deferred, which, replac*, supersed*, compatible, equivalent, drop-in",
		German:  "ist, sind, läuft, laufen, ersetzt",
	}
	// hookPartners may do a part of what a sentence credits to them and the hooks together.
	hookPartners = &lexicon.Words{
		English: "ci and, ci +, ci /, github actions and, and ci, and in ci, and by ci, + ci, / ci, and github actions, claude pre-commit",
	}
	hookOthers = &lexicon.Words{English: "then, also run, and run, manually"}
	hookManual = &lexicon.Words{English: "checklist*, check, checks, gate, gates, step, steps, review, validation, verification, routine, workflow, script"}
	hookHedges = &lexicon.Words{
		With:    []*lexicon.Words{rejecting, lexicon.Hedge, lexicon.Preference, lexicon.Example, lexicon.ByHand},
		English: "if, unless, should, consider*, skip*, bypass*, disabled, same as, equivalent, mirror*, [ ]", German: "falls, sollte*",
	}
	hookOrders = &lexicon.Words{
		English: "add, set up, setup, configure, create, install, run, make sure, ensure, implement, enable, write, fix, update, check, verify, try, keep, wire, use, consider",
	}
	hookAsides = &lexicon.Words{
		With: []*lexicon.Words{lexicon.Detour, lexicon.Advice, lexicon.ByHand, lexicon.ForUsers, lexicon.Example},
		English: "checklist*, adding, add, custom*, your own, your repo*, integrat*, improvement*, next steps, best practices, optional*, " +
			"alternative*, template*, issues, gaps, missing, phase, agent hook*, claude hook*, claude code hook*, cursor hook*, kiro hook*",
		German: "checkliste*",
	}
	hookThings       = &lexicon.Words{English: "file, files, folder*, director*, fixture*, data, name*, rule, rules, config*, code, helper*, script, scripts, error, errors"}
	hookPrepositions = &lexicon.Words{English: "in, on, for, from, of, under, excluding, over, across, that, has, have, formats, lints"}

	// hookEverydayWords are names of tools that prose also uses in their plain sense.
	hookEverydayWords = []string{"standard", "committed", "typos", "cog", "cz", "commitizen", "pest", "ava", "ty", "xo", "revive", "karma", "pint"}
)

var hookMessage = &lexicon.Words{
	English: "commit message*, conventional commit*, commit format*, commit convention*, message format*",
	German:  "commit-nachricht*, commit-message*",
}

// hookSorts holds the words for each sort of check.
var hookSorts = []struct {
	kind  tool.Kind
	words *lexicon.Words
}{
	{tool.Message, hookMessage},
	{tool.Test, &lexicon.Words{English: "test, tests, testing", German: "unit-tests", Spanish: "pruebas", Portuguese: "testes", Russian: "тесты", Chinese: "测试"}},
	{tool.Types, &lexicon.Words{English: "typecheck*, type-check*, type check*", German: "typprüfung", Chinese: "类型检查"}},
	{tool.Lint, &lexicon.Words{English: "lint, lints, linting, linter, linters", Russian: "линтер*"}},
	{tool.Format, &lexicon.Words{English: "formatting, formatter, formatters, formats, auto-formats", German: "formatierung", Chinese: "格式化"}},
	{tool.Secrets, &lexicon.Words{English: "secret scan*, secrets scan*, secret detection"}},
}
