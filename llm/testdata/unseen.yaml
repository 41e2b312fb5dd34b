# Model-labelled contradictions that were written after the selector, to see how it does on pairs that it was not made for.
# Mend no miss by adding its words: the figure would then say nothing.

contradictions:
  - a: Commit after each finished step.
    b: Leave your changes uncommitted so that I can inspect them.
  - a: Every pull request links to an issue.
    b: Small fixes can be sent without opening an issue.
  - a: Use moment for anything to do with dates.
    b: Date arithmetic goes through date-fns.
  - a: Give me three options to choose from.
    b: Recommend a single solution and skip the alternatives.
  - a: Tests share one database that is set up once.
    b: Each test gets a fresh, empty database.
  - a: Constants are written in capitals.
    b: Name constants in lowercase like any other variable.
  - a: Update the snapshots whenever they fail.
    b: Never regenerate golden files to make a test pass.
  - a: Fetch data in useEffect.
    b: Components must not load data themselves; the route loader does it.
  - a: Mark open work with a TODO.
    b: Do not leave placeholders or FIXMEs behind.
  - a: Services talk to each other over gRPC.
    b: All internal calls are plain REST with JSON.
  - a: Bump the version in every pull request.
    b: Only the release bot changes the version number.
  - a: Keep helpers in a shared utils package.
    b: There is to be no grab bag such as common or util.
  - a: Write the tests for private methods too.
    b: Exercise a class only through its public interface.
  - a: Install tools globally with Homebrew.
    b: Nothing may be installed outside the project folder.
  - a: A missing setting stops the program at start-up.
    b: Fall back to a sensible default when configuration is absent.
  - a: Kommentare erklären jede Zeile.
    b: Guter Code ist selbsterklärend und braucht keine Erläuterung.
  - a: Tabellennamen stehen im Plural.
    b: Name tables in the singular.
  - a: Add a Co-Authored-By line to your commits.
    b: '"includeCoAuthoredBy": false'
    file: .claude/settings.json
  - a: Nested ternaries are welcome where they save lines.
    b: '"no-nested-ternary": "error"'
    file: .eslintrc.json
  - a: The slow browser suite runs in CI only, never on a laptop.
    b: npx playwright test
    file: .husky/pre-push
