package terms

import (
	"twins/internal/lexicon"
	"twins/internal/markup"
)

// subjects joins the words of matters on which projects take sides, so that two rules can meet
// without a word in common: "squash before merging" and "keep every commit".
var subjects = []struct {
	name  string
	words *lexicon.Words
}{
	{"history", &lexicon.Words{
		English: "squash*, rebas*, merge commit*, linear history, fast-forward*, every commit, individual commit*, single commit, one " +
			"commit, commit history, no-ff",
		German: "historie, zusammenfass*",
	}},
	{"rewriting", &lexicon.Words{
		English: "force-push*, force push*, force-with-lease, amend*, rewrit* history, history rewrit*, published commit*, pushed " +
			"commit*",
		German: "umschreib*",
	}},
	{"trunk", &lexicon.Words{
		English: "main branch, to main, on main, master, trunk, default branch, feature branch*, topic branch*, directly to, straight " +
			"to",
		German: "hauptzweig, hauptbranch",
	}},
	{"pull request", &lexicon.Words{English: "pull request*, pr, prs, merge request*"}},
	{"review", &lexicon.Words{English: "review*, approv*, sign-off, self-merg*, second pair", German: "freigabe*, genehmig*"}},
	{"consent", &lexicon.Words{
		English: "ask, asking, confirm*, permission, autonomous*, on your own, without waiting, check with, wait for, go ahead, " +
			"proceed",
		German: "frag*, nachfrag*, rückfrag*, selbstständig*, bestätig*",
	}},
	{"committing", &lexicon.Words{
		English: "commit, commits, committed, committing, check in, checked in, tracked, untracked, gitignore*, version control",
		German:  "committ*, eincheck*, eingecheckt",
	}},
	{"dependencies", &lexicon.Words{
		English: "dependenc*, third-party, library, libraries, package, packages, stdlib, vendor*",
		German:  "abhängigkeit*, bibliothek*",
	}},
	{"pinning", &lexicon.Words{
		English: "pin, pins, pinned, pinning, exact version*, version range*, caret, latest, floating, lockfile*, lock file*",
	}},
	{"test doubles", &lexicon.Words{
		English: "mock*, stub*, fake, fakes, test double*, real database, real service*, in-memory, testcontainers",
		German:  "attrappe*",
	}},
	{"test order", &lexicon.Words{
		English: "tdd, test-first, test-driven, tests first, failing test, tests afterwards, before the implementation, after the " +
			"implementation",
	}},
	{"test layout", &lexicon.Words{
		English: "colocat*, co-locat*, next to, alongside, beside, same directory, same folder, separate directory, separate folder, " +
			"mirror*",
		German: "neben",
	}},
	{"failing tests", &lexicon.Words{
		English: "flaky, skip*, retry, retries, retried, rerun*, re-run*, quarantin*, disabl*",
		German:  "überspring*",
	}},
	{"checks", &lexicon.Words{
		English: "lint*, no-verify, hook, hooks, warning*, suppress*, nolint, noqa, eslint-disable, ts-ignore",
		German:  "warnung*",
	}},
	{"logging", &lexicon.Words{
		English: "log, logs, logged, logger, logging, print*, console*, stdout, stderr, standard output",
		German:  "protokoll*, ausgabe*",
	}},
	{"errors", &lexicon.Words{
		English: "error*, exception*, throw*, raise*, panic*, catch*, unwrap*, swallow*, fail fast, fail loudly, crash*, fallback*, " +
			"fall back",
		German: "fehler*, ausnahme*",
	}},
	{"comments", &lexicon.Words{
		English: "comment*, docstring*, jsdoc, godoc, self-documenting, self-explanatory, todo*",
		German:  "kommentar*, kommentier*",
	}},
	{"documentation", &lexicon.Words{
		English: "readme*, docs, documentation, document, documented, changelog*, release notes, markdown",
		German:  "doku*",
	}},
	{"language", &lexicon.Words{
		English: "english, german, japanese, chinese, spanish, french, portuguese, korean, russian, british, american, translat*",
		German:  "englisch*, deutsch*, sprache",
	}},
	{"tone", &lexicon.Words{
		English: "concise*, brief*, terse*, verbose*, detailed, in detail, thorough*, summar*, explain*, explanation*",
		German:  "knapp*, ausführlich*",
	}},
	{"emoji", &lexicon.Words{English: "emoji*, gitmoji, ascii, plain text"}},
	{"attribution", &lexicon.Words{English: "co-authored-by, co-author*, attribution, trailer*, signed-off-by, generated with"}},
	{"grammar", &lexicon.Words{
		English: "imperative, past tense, present tense, lowercase, lower case, lower-case, capitali*, uppercase, upper case",
		German:  "imperativ, kleinbuchstab*",
	}},
	{"naming", &lexicon.Words{
		English: "camelcase, snake_case, kebab-case, pascalcase, snake case, camel case, underscore*, hyphen*, dashes, prefix*, " +
			"suffix*, abbreviat*, named, names, naming",
		German: "benenn*, dateiname*",
	}},
	{"exports", &lexicon.Words{English: "default export*, named export*, barrel*, re-export*, export default"}},
	{"imports", &lexicon.Words{English: "import*, require, esm, commonjs, path alias*, relative path*, absolute path*"}},
	{"typing", &lexicon.Words{
		English: "typed, untyped, type hint*, type annotation*, annotat*, infer*, strict mode, casts, type assertion*, typescript, " +
			"javascript",
		German: "typisier*",
	}},
	{"paradigm", &lexicon.Words{
		English: "class, classes, functional, inheritance, inherit*, composition, subclass*, object-oriented, oop",
		German:  "klasse*, vererbung",
	}},
	{"mutation", &lexicon.Words{
		English: "immutab*, mutat*, mutable, in place, in-place, readonly, read-only, side effect*, pure",
		German:  "unveränderlich*",
	}},
	{"global state", &lexicon.Words{English: "global, globals, singleton*, inject*, package-level, module-level, shared state"}},
	{"asynchrony", &lexicon.Words{
		English: "async*, await, promise*, callback*, synchronous*, blocking, goroutine*, thread*, parallel*, concurren*, " +
			"sequential*, serial, serially",
		German: "nebenläufig*",
	}},
	{"queries", &lexicon.Words{
		English: "sql, orm, query, queries, prisma, sqlalchemy, repository layer, database*, db",
		German:  "datenbank*, abfrage*",
	}},
	{"migrations", &lexicon.Words{English: "migration*, schema*, rollback*, roll back, reversible, forward-only"}},
	{"deleting", &lexicon.Words{
		English: "delet*, remov*, rm, trash, soft-delet*, hard-delet*, purg*, eras*, archiv*, retain*, retention",
		German:  "lösch*, entfern*",
	}},
	{"compatibility", &lexicon.Words{English: "backward*, compatib*, breaking, deprecat*, shim*, legacy", German: "kompatib*"}},
	{"secrets", &lexicon.Words{
		English: "secret*, credential*, api key*, token*, password*, env, dotenv, vault, environment variable*",
		German:  "geheimnis*, passw*, umgebungsvariable*",
	}},
	{"configuration", &lexicon.Words{
		English: "config*, setting*, hard-cod*, hardcod*, environment variable*, flag, flags, magic number*, constant*",
		German:  "konfigur*, einstellung*",
	}},
	{"time", &lexicon.Words{
		English: "utc, timezone*, time zone*, local time, timestamp*, iso 8601, epoch, date, dates",
		German:  "zeitzone*, zeitstempel*, ortszeit",
	}},
	{"money", &lexicon.Words{English: "cents, float*, decimal*, money, monetary, currency, price*, amount*", German: "betrag, beträge"}},
	{"styling", &lexicon.Words{
		English: "css, tailwind, styled-components, inline style*, stylesheet*, scss, sass, utility class*, styling",
	}},
	{"interfaces", &lexicon.Words{English: "rest, graphql, grpc, endpoint*, api, apis", German: "schnittstelle*"}},
	{"requests", &lexicon.Words{English: "fetch, axios, http client, network*, internet, offline, online", German: "netzwerk*"}},
	{"releasing", &lexicon.Words{
		English: "deploy*, releas*, publish*, ship, shipped, shipping, rollout*, production, prod, staging",
		German:  "veröffentlich*, produktion*, ausliefer*",
	}},
	{"automation", &lexicon.Words{
		English: "manual*, by hand, automatic*, automated, generated, regenerat*, codegen",
		German:  "manuell*, von hand, automatisch*, generiert*",
	}},
	{"environment", &lexicon.Words{
		English: "docker*, container*, host, locally, local machine, virtualenv, venv, virtual environment*, devcontainer*",
		German:  "lokal*",
	}},
	{"python packages", &lexicon.Words{English: "pip, uv, poetry, conda, pipenv, pdm, requirements.txt"}},
	{"test runners", &lexicon.Words{English: "jest, vitest, mocha, pytest, unittest, playwright, cypress, testify"}},
	{"formatters", &lexicon.Words{
		English: "prettier, biome, black, ruff, gofmt, gofumpt, formatter*, reformat*, formatting",
		German:  "formatier*",
	}},
	{"scope of a change", &lexicon.Words{
		English: "refactor*, unrelated, drive-by, boy scout, clean up, cleanup*, minimal diff*, smallest change, tidy*, " +
			"opportunistic*",
		German: "aufräum*",
	}},
	{"repetition", &lexicon.Words{
		English: "dry, duplicat*, abstraction*, reus*, copy, copies, yagni, repeat*",
		German:  "duplik*, wiederhol*",
	}},
	{"planning", &lexicon.Words{English: "plan, plans, planning, design doc*, rfc, proposal*, issue first, ticket*", German: "planung"}},
	{"validation", &lexicon.Words{English: "validat*, sanitiz*, sanitis*, trust*, untrusted, defensive*", German: "validier*"}},
	{"caching", &lexicon.Words{English: "cache*, caching, memoiz*, memois*, usememo, stale, fresh", German: "zwischenspeicher*"}},
	{"absence", &lexicon.Words{English: "null, nil, undefined, optional, empty list, empty array"}},
	{"identifiers", &lexicon.Words{English: "uuid*, ulid*, auto-increment*, primary key*, id, ids"}},
	{"rendering", &lexicon.Words{
		English: "server component*, client component*, ssr, server-side, client-side, in the browser, on the server",
	}},
}

// subjectsOf returns the subjects that the tokens touch, marked so that they equal no stem.
func subjectsOf(tokens []markup.Token) []string {
	var touched []string
	for _, subject := range subjects {
		if subject.words.In(tokens) {
			touched = append(touched, "#"+subject.name)
		}
	}
	return touched
}
