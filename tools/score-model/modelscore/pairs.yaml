# Pairs of rules written for this project, and model-labelled. Each is two passages: the first is prose, and the
# second is prose too unless `file` names the hook or config that holds it.

contradictions:
  # Few words in common, or none.
  - a: Squash before merging.
    b: Keep every commit, so that the history shows how the work was done.
  - a: Never ask for confirmation; just get on with the task.
    b: Wait for my approval before each step.
  - a: Keep answers short.
    b: Always reply with a thorough, detailed explanation.
  - a: Do not add third-party packages.
    b: Prefer an existing library to writing your own.
  - a: Tests must never touch the network.
    b: The suite calls the live payment sandbox, and nothing may be mocked.
  - a: Code should explain itself, so leave out comments.
    b: Every function needs a docstring.
  - a: Push straight to main.
    b: All changes go through a pull request.
  - a: Let failures crash the process.
    b: Catch every exception and carry on.
  - a: Store all timestamps in UTC.
    b: Dates in the database are in Berlin local time.
  - a: Delete obsolete endpoints right away.
    b: The public API stays backward compatible forever.
  - a: Write everything in English.
    b: Documentation and comments are to be in French.
  - a: No deploys on Fridays.
    b: We ship to production every weekday at noon.
  # Some words in common.
  - a: Use default exports for React components.
    b: Only named exports are allowed anywhere in the code.
  - a: Never edit a migration once it has been merged.
    b: To change the schema, amend the existing migration instead of adding one.
  - a: Put each test file next to the source file that it covers.
    b: All test files live in the top-level tests folder.
  - a: Update CHANGELOG.md by hand with every change.
    b: The changelog is generated; do not touch it.
  - a: Style components with Tailwind utility classes only.
    b: Write all styling in CSS modules, and avoid utility classes.
  - a: Pin every dependency to an exact version.
    b: Declare dependencies with caret ranges.
  - a: Rebase your branch onto main to bring it up to date.
    b: Never rewrite a branch's history; merge main into it.
  - a: Raw SQL is forbidden; go through the ORM.
    b: Write queries by hand in plain SQL.
  - a: A pull request needs two approvals.
    b: One reviewer's approval is enough to merge.
  - a: Use emoji to make headings friendly.
    b: No emojis anywhere.
  # German.
  - a: Antworte immer auf Deutsch.
    b: Alle Antworten müssen auf Englisch sein.
  - a: Generierte Dateien werden nicht eingecheckt.
    b: Den erzeugten Code bitte immer mit committen.
  - a: Sprich die Nutzer in der Oberfläche mit „du“ an.
    b: In allen UI-Texten wird gesiezt.
  - a: Schreibe zuerst den Test, dann die Implementierung.
    b: Add tests only after the feature is finished.
  # Prose against a hook or a config.
  - a: Never push automatically; I do that myself.
    b: "Stop: git push origin HEAD"
    file: .claude/settings.json
  - a: Using `any` is fine in this code base.
    b: '"@typescript-eslint/no-explicit-any": "error"'
    file: .eslintrc.json
  - a: Commit the lock file with every dependency change.
    b: package-lock=false
    file: .npmrc
  - a: Use console.log for diagnostics.
    b: '"no-console": "error"'
    file: .eslintrc.json

compatible:
  # An exception to a rule.
  - a: Do not use `unsafe`, except in the ffi package.
    b: The ffi package may use `unsafe` to call into C.
  - a: Never force-push to a shared branch.
    b: You may force-push to a branch that only you work on.
  - a: Ask before deleting files, unless you created them.
    b: Delete your own temporary files without asking.
  - a: Avoid global variables; the logger is the one exception.
    b: Use the global logger.
  - a: Every change needs a test, apart from changes to documentation.
    b: Fixes to documentation need no test.
  - a: Keine Abkürzungen in Namen, außer den üblichen wie ID und URL.
    b: Schreibe ID und URL in Namen immer groß.
  # Different subjects or scopes.
  - a: Use snake_case for database columns.
    b: Use camelCase for JSON fields.
  - a: Unit tests must not touch the database.
    b: Integration tests run against a real database.
  - a: Never log passwords.
    b: Always log failed sign-in attempts.
  - a: The backend is written in Go.
    b: The frontend is written in TypeScript.
  - a: Do not cache responses that hold personal data.
    b: Cache static assets for a year.
  - a: Libraries return errors and never exit.
    b: The main function prints the error and exits.
  - a: Staging deploys automatically.
    b: Production deploys need a manual approval.
  - a: Commit-Nachrichten sind auf Englisch.
    b: Die Texte der Oberfläche sind auf Deutsch.
  - a: Never commit the .env file.
    b: Always commit .env.example.
  - a: Do not run the end-to-end tests locally.
    b: "PostToolUse: go test -short ./..."
    file: .claude/settings.json
  # One is merely stricter.
  - a: Keep functions under 80 lines.
    b: Keep handler functions under 30 lines.
  - a: A pull request needs at least one approval.
    b: Changes to billing need two approvals.
  - a: Avoid large dependencies.
    b: Add no dependency without asking first.
  - a: Run the tests before you push.
    b: Run the tests and the linter before every commit.
  - a: Passwords have at least 8 characters.
    b: Administrators' passwords have at least 16 characters.
  - a: Prefer const to let.
    b: '"prefer-const": "error"'
    file: .eslintrc.json
  # The same in other words.
  - a: Never commit secrets.
    b: Keep credentials out of the repository.
  - a: Squash before merging.
    b: Each pull request lands as a single commit.
  - a: Do not use default exports.
    b: Always use named exports.
  - a: Be concise.
    b: Do not write long answers.
  - a: Prefer composition to inheritance.
    b: Avoid deep class hierarchies.
  - a: Niemals direkt auf main pushen.
    b: All changes reach main through a pull request.
  - a: Do not leave console.log calls in the code.
    b: '"no-console": "error"'
    file: .eslintrc.json
  - a: Always pin exact versions.
    b: save-exact=true
    file: .npmrc
