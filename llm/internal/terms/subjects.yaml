# Matters on which projects take sides, so that two rules can meet without a word in common.
#
# Rules clash on a subject if they favour different `sides`, or if one rejects the side that the other favours.
# The words under `about` name the subject and take no side. Phrases are written as in package lexicon.

# Version control
history:
  about: history, historie
  sides:
    - squash*, single commit, one commit, zusammenfass*
    - every commit, individual commit*, separate commits, all commits, merge commit*, no-ff, einzelne commits
updating a branch:
  about: up to date, sync*
  sides:
    - rebas*, linear history, fast-forward*, ff-only
    - merge commit*, merge main, merge master, merging main, git merge, no-ff
rewriting:
  sides:
    - force-push*, force push*, push --force, force-with-lease, amend*, rewrit*, fixup, umschreib*
    - new commit*, follow-up commit*, revert*
trunk:
  sides:
    - to main, on main, to master, on master, trunk*, main branch, default branch, auf main, auf master, hauptzweig
    - pull request*, pr, prs, merge request*, feature branch*, topic branch*, new branch, own branch, fork
pushing:
  sides: ["push, pushes, pushed, pushing, pushen, gepusht"]
committing:
  sides:
    - commit, committed, committing, check in, checked in, tracked, version control, committ*, eincheck*, eingecheckt
    - untracked, gitignore*, git-ignore*
staging:
  about: stage, staged, git add
  sides:
    - git add -a, git add ., add --all, commit -a, stage everything, stage all
    - by name, individually, explicit paths, specific files, add -p
size of a change:
  sides:
    - small pr*, small pull, small commits, small changes, atomic, split*, stacked, kleine
    - bundle*, batch*, one big, one large, single pr, single pull, one pr, one pull
review:
  about: reviewer*
  sides:
    - review, reviews, reviewed, approv*, sign-off, second pair, freigabe*, genehmig*
    - self-merg*, merge your own, auto-merg*, automerg*
attribution:
  sides: ["co-authored-by, co-author*, attribution, trailer*, generated with, credit*, mention claude, mention ai"]
mood:
  sides: [imperativ*, "past tense, vergangenheit*"]
capitals:
  sides: ["lowercase, lower case, lower-case, sentence case, kleinbuchstab*, klein", "capital*, uppercase, upper case, title case, groß*"]
life of a branch:
  about: branch, branches
  sides: ["short-lived, prune*", "long-lived, long-running, kept"]
drafts:
  sides: ["draft, drafts, wip, entwurf*", "ready for review"]
signing:
  sides: ["signed, signing, gpg, signier*", unsigned]
body of a commit:
  sides: ["body, bodies", "one-line, single line, single-line, subject only"]
worktrees:
  sides: ["worktree*", "main checkout, same checkout"]
binaries:
  sides: ["binary, binaries, artifact*, artefact*, build output, dist, lfs"]

# How an agent works
consent:
  sides:
    - ask, asking, confirm*, permission, approval, check with, wait for, go-ahead, clarif*, frag*, nachfrag*, rückfrag*, bestätig*
    - autonomous*, on your own, proceed, go ahead, assum*, best judg*, guess*, selbstständig*, eigenständig*
length of answers:
  about: answer*, reply, replies, respon*, antwort*
  sides:
    - concise*, brief*, terse*, short, succinct*, one line, few words, to the point, knapp*, kurz*
    - verbose*, detailed, in detail, in depth, thorough*, at length, step by step, elaborat*, explain*, explanation*, ausführlich*
summaries:
  sides: ["summar*, recap*, zusammenfassung*"]
language:
  about: language, sprache, translat*
  sides: ["english, englisch*", "german, deutsch*", "french, französisch*", "spanish, spanisch*", japanese, chinese, korean, portuguese, russian]
spelling:
  sides: ["british, uk english", "american, us english"]
form of address:
  sides: ["du, duz*, geduzt, informal*, casual*, playful, locker*", "siez*, gesiezt, formal, formell*, förmlich*, professional tone"]
emoji:
  sides: ["emoji*, gitmoji", "ascii, plain text"]
scope of a change:
  sides:
    - refactor*, unrelated, drive-by, boy scout, clean up, cleanup*, tidy*, opportunistic*, along the way, nearby, aufräum*
    - minimal diff*, minimal change*, smallest, only what, surgical, what was asked, requested
planning:
  sides:
    - plan, plans, planning, design doc*, rfc, proposal*, issue first, planung
    - start coding, start implementing, dive in, jump in, jump straight
automation:
  sides:
    - manual*, by hand, hand-edit*, handwritten, hand-written, myself, manuell*, von hand
    - automatic*, automated, generated, regenerat*, codegen, automatisch*, generiert*, erzeugt*
delegation:
  sides: ["subagent*, sub-agent*, delegat*", "yourself, selbst"]
new files:
  sides: ["new file*, create file*, creating file*, neue datei*", "existing file*, bestehende*"]
servers:
  sides: ["dev server*, development server*, run dev, watch mode, start the app, run the app"]
looking things up:
  sides: ["web search*, search the web, browse, look up, online", "from memory"]
searching:
  sides: ["rg, ripgrep", grep, "ast-grep"]
manners:
  sides: ["apolog*, prais*, flatter*, compliment*, polite*, entschuldig*", "blunt*, push back, disagree*, challenge"]
layout of answers:
  sides: ["bullet*, stichpunkt*", "paragraph*, full sentences, fließtext"]

# Dependencies and tools
dependencies:
  sides:
    - dependenc*, third-party, library, libraries, packages, off-the-shelf, abhängigkeit*, bibliothek*
    - stdlib, standard library, built-in*, from scratch, hand-roll*, in-house, roll your own, standardbibliothek
pinning:
  about: version, versions
  sides:
    - pin, pins, pinned, pinning, exact, sha, digest*, fest*
    - range, ranges, caret, tilde, latest, floating, newest, neueste*
lock files:
  sides: ["lockfile*, lock file*, package-lock*, pnpm-lock*, yarn.lock, cargo.lock, poetry.lock, uv.lock"]
vendoring:
  sides: ["vendor*"]
python packages:
  sides: [pip, uv, poetry, conda, pipenv, pdm]
test runners:
  sides: [jest, vitest, mocha, pytest, unittest]
browser tests:
  sides: [playwright, cypress, selenium, puppeteer]
formatters:
  about: formatter*, reformat*, formatting, formatier*
  sides: [prettier, biome, dprint, black, ruff format, yapf]
where things run:
  sides: ["docker*, container*, devcontainer*", "host, locally, natively, local machine, your machine, lokal*"]
suppressions:
  about: lint*, warning*, warnung*
  sides: ["suppress*, silenc*, nolint, noqa, eslint-disable*, ts-ignore, ts-expect-error, ban-ts-comment, no-verify, bypass*, unterdrück*"]
upgrading:
  sides: ["upgrad*, bump*, dependabot, renovate, aktualisier*", "freeze, hold back"]
warnings:
  about: warning*, warnung*
  sides: ["as errors, fatal, zero warnings, werror", "tolerat*, acceptable, harmless"]
task runners:
  sides: ["makefile*, make target*", "justfile, just recipe*", taskfile, "npm script*, package script*"]
shells:
  sides: ["bash, bashism*", "posix", "powershell", "zsh"]
platforms:
  sides: ["windows, cross-platform, portable", "linux only, only linux, unix only, macos only"]
privileges:
  sides: ["sudo, as root, globally, system-wide"]

# Tests
test doubles:
  sides:
    - mock*, stub*, fake, fakes, test double*, in-memory, offline, hermetic, attrappe*, gemockt
    - real, live, network*, internet, testcontainers, echte*, netzwerk*
test order:
  sides:
    - tdd, test-first, test-driven, test first, tests first, failing test, tests before, test before, zuerst
    - afterwards, tests after, only after, tests later, tests last, nachträglich*, danach
test layout:
  sides:
    - colocat*, co-locat*, next to, alongside, beside, same directory, same folder, neben
    - separate directory, separate folder, top-level, test directory, tests directory, test folder, tests folder, __tests__, mirror*
failing tests:
  about: flaky, failing, red
  sides: ["skip*, retry, retries, retried, rerun*, re-run*, quarantin*, disabl*, überspring*", "root cause*, ursache*"]
how many tests:
  sides: ["full suite, full test, whole suite, whole test, entire suite, entire test, all tests, alle tests", "single test*, affected, relevant tests, targeted"]
snapshots:
  sides: ["snapshot*, golden"]
what is tested:
  sides: ["private, internals, implementation detail*, white-box", "public api, public interface, behavio*, black-box"]
kinds of test:
  sides: ["unit test*, unit-test*", "integration test*, end-to-end, e2e"]
assertions:
  about: assert*
  sides: ["testify, chai, assertj, hamcrest", "plain assert*, bare assert*, testing package"]
test data:
  sides: ["fixture*, seed data", "factory, factories, builder*", "production data, customer data, dump, dumps"]
waiting:
  sides: ["sleep*, fixed delay*, fixed wait*", "poll*"]

# Code
comments:
  sides:
    - comment, comments, commented, docstring*, jsdoc, godoc, kommentar*, kommentier*
    - self-documenting, self-explanatory, explain itself, speak for itself, selbsterklärend*
loose ends:
  sides: ["todo*, fixme*, placeholder*, commented-out, comment out, dead code, auskommentier*"]
documentation:
  sides: ["readme*, docs, documentation, markdown, doku*"]
changelog:
  sides: ["changelog*, release notes, changeset*"]
logging:
  about: log, logs, logged, protokoll*
  sides: ["print, println, printf, prints, console*", "logger, logging, slog, tracing"]
failing:
  about: error*, failure*, fehler*
  sides:
    - crash*, panic*, abort*, fail fast, fail loud*, propagat*, bubble*, unwrap*, absturz*, abbrech*
    - catch*, swallow*, fallback*, fall back, graceful*, recover*, carry on, keep going, abfang*, abgefangen
signalling errors:
  about: error*, failure*, fehler*
  sides: ["throw*, raise*, exception*, ausnahme*, werfen", "result, either, error value*, error code*, return error*, return an error, returns an error"]
case of names:
  about: name, names, named, naming, benenn*
  sides: ["camelcase, camel case", "snake_case, snake case, underscore*", "kebab*, hyphen*, dashes", "pascalcase, pascal case"]
length of names:
  sides: ["abbreviat*, single-letter, short names, abkürz*", "descriptive, spell out, full words, ausschreib*"]
exports:
  sides: ["default export*, export default", named export*]
barrels:
  sides: ["barrel*, re-export*, index.ts, index.js"]
modules:
  sides: ["esm, es module*", "commonjs, cjs"]
paths:
  about: import, imports
  sides: ["relative, relativ*", "absolute, absolut*, path alias*"]
annotations:
  about: type, types
  sides: ["type hint*, annotat*, explicit type*, explicit return, return type*, typisier*", "infer*, untyped"]
loose types:
  sides: ["explicit any, any type, as any, cast, casts, type assertion*, non-null assertion*"]
declaring types:
  sides: ["interface, interfaces", "type alias*"]
enums:
  sides: ["enum, enums", "union, unions, as const"]
script language:
  sides: [typescript, "javascript, plain js"]
paradigm:
  sides: ["class, classes, object-oriented, oop, klasse*", "functional, function component*, plain functions, pure functions"]
reuse of behaviour:
  sides: ["inherit*, subclass*, base class*, extend, extends, vererbung", "composition, compose, komposition"]
mutation:
  sides: ["mutat*, mutable, in place, in-place, reassign*", "immutab*, readonly, read-only, frozen, pure, new object, a copy, unveränderlich*"]
global state:
  sides: ["global, globals, globale*, singleton*, package-level, module-level, shared state", "inject*, constructor*, as arguments, as parameters"]
asynchrony:
  sides: ["async*, await", "callback*, then chain*, promise chain*", "synchronous*, blocking, synchron"]
parallelism:
  sides: ["parallel*, concurren*, nebenläufig*, gleichzeitig", "sequential*, serial, serially, one at a time, one by one, in band, nacheinander"]
control flow:
  sides: ["early return*, return early, guard clause*", "single return, one return, single exit, one exit"]
repetition:
  sides: ["dry, abstract*, reus*, extract*, shared helper*, wiederverwend*", "duplicat*, copy, copies, repeat*, repetition, duplik*, wiederhol*"]
validation:
  sides: ["validat*, sanitiz*, sanitis*, defensive*, untrusted, validier*", "trust, trusts, trusted, vertrau*"]
absence:
  sides: ["null, nil", undefined, "empty list, empty array, empty slice, empty string"]
configuration:
  about: config*, setting*, konfigur*, einstellung*
  sides: ["hard-cod*, hardcod*, magic number*", "environment variable*, env var*, env, dotenv, umgebungsvariable*", "config file*, configuration file*, vault"]
secrets:
  sides: ["secret*, credential*, api key*, password*, geheimnis*, zugangsdaten, passw*"]
declaring functions:
  sides: ["arrow*, lambda*", "function declaration*, function keyword, named function*"]
loops:
  sides: ["loop, loops, schleife*", "comprehension*, foreach, reduce, array method*", "recurs*, rekurs*"]
conditionals:
  sides: ["ternar*, conditional expression*", "else, switch"]
parameters:
  sides: ["positional", "keyword argument*, named argument*, named parameter*, options object*"]
size of files:
  sides: ["per file, own file, separate file*, small files, eigene datei*", "same file, single file, one file, derselben datei"]
folders:
  sides: ["by feature, by domain, feature folder*", "by type, by layer, by kind", "flat", "nested"]
home of logic:
  about: business logic, business rule*, domain logic, geschäftslogik
  sides: ["controller*, handler*", "service layer, service object*, service class*, services", "models"]
unused code:
  sides: ["unused, unreachable, ungenutzt*"]
optimizing:
  sides: ["optimiz*, optimis*, performance, optimier*", "readab*, clarity, simplicity, lesbar*"]
feature flags:
  sides: ["feature flag*, toggle*, feature switch*, feature gate*"]
licence headers:
  sides: ["license header*, licence header*, copyright, spdx"]
escape hatches:
  sides: ["unsafe, reflection, eval, monkey-patch*, monkeypatch*, metaprogramming"]

# Data and interfaces
retrying:
  sides: ["retry, retries, retried, try again, backoff, back-off, erneut*", "only once, exactly once, at most once, give up"]
disclosure:
  sides: ["stack trace*, traceback*, reveal*, expos*, leak*, disclos*", "generic, mask*, redact*"]
personal data:
  sides: ["pii, personal data, email address*, ip address*, personenbezogen*", "anonymi*, pseudonymi*"]
telemetry:
  sides: ["telemetry, analytics, tracking"]
sessions:
  sides: ["cookie*", "localstorage, local storage", "jwt*, bearer"]
paging:
  about: pagina*
  sides: ["cursor, cursors, keyset", "offset*, page number*"]
number of names:
  sides: [plural*, singular]
integrity:
  sides: ["foreign key*, constraint*, cascad*, trigger, triggers, fremdschlüssel*"]
normal forms:
  sides: ["normalized, normalised, normal form", "denormali*"]
versions of an interface:
  about: versioning, versioned
  sides: ["semver, semantic version*", "calver, calendar version*"]
client state:
  sides: [redux, zustand, mobx, "react context, context api"]
units:
  sides: ["px, pixel*", "rem, em, relative unit*"]
colours:
  about: color*, colour*, farbe*
  sides: ["hex, rgb", "design token*, theme, css variable*, palette"]
texts:
  sides: ["i18n, locali*, translation key*, übersetz*", "string literal*, inline text, inline string*"]
queries:
  about: query, queries, database*, db, datenbank*, abfrage*
  sides: ["sql, stored procedure*", "orm, prisma, sqlalchemy, drizzle, gorm, activerecord, query builder"]
migrations:
  about: migration*, schema*
  sides: ["rollback*, roll back, reversible, down migration*", "forward-only, roll forward, irreversible"]
deleting:
  sides:
    - delet*, remov*, rm, hard-delet*, purg*, eras*, lösch*, gelöscht, entfern*
    - soft-delet*, soft delet*, deactivat*, inactive, trash, archiv*, retain*, retention, forever, indefinitely, aufbewahr*
compatibility:
  sides:
    - backward*, compatib*, deprecat*, shim*, keep working, kompatib*, abwärtskompatib*
    - breaking, break, breaks, obsolete, clean cut
time zones:
  about: timezone*, time zone*, timestamp*, date, dates, zeitzone*, zeitstempel*
  sides: ["utc, gmt", "local time*, ortszeit"]
writing times:
  sides: ["iso 8601, iso-8601, rfc 3339", "epoch, unix time*"]
money:
  about: money, monetary, currency, price*, amount*, betrag, beträge
  sides: ["cents, minor units, integer*", "float*, double, doubles", "decimal*"]
identifiers:
  about: primary key*, id, ids, identifier*
  sides: ["uuid*, ulid*, guid, guids", "auto-increment*, autoincrement*, bigserial, sequential"]
protocols:
  about: endpoint*, api, apis, schnittstelle*
  sides: ["rest, restful", graphql, grpc, trpc]
requests:
  sides: [fetch, axios]
caching:
  sides: ["cache*, caching, memoiz*, memois*, usememo, zwischenspeicher*", "fresh, recomput*, refetch*"]
styling:
  about: style, styles, styling, css
  sides: ["tailwind*, utility class*", "css module*, stylesheet*, scss, sass, bem", "styled-components, css-in-js, emotion", inline style*]
rendering:
  sides: ["server component*, ssr, server-side, on the server, serverseitig*", "client component*, client-side, in the browser, on the client"]
releasing:
  about: production, prod, staging, produktion*
  sides: ["deploy*, releas*, publish*, ship, ships, shipped, shipping, rollout*, roll out, veröffentlich*, ausliefer*"]
