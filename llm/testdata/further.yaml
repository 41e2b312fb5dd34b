# Model-labelled contradictions besides those that models are scored on.

contradictions:
  - a: Delete your branch once it is merged.
    b: Merged branches are kept for the audit trail.
  - a: Don't start the dev server; it is already running.
    b: Launch the app with `npm run dev` to see your change.
  - a: Hide unfinished work behind a feature flag.
    b: We do not use toggles; a feature stays on its branch until it is complete.
  - a: If the requirements are unclear, stop and check with me.
    b: Resolve ambiguity by making a reasonable assumption.
  - a: One component per file.
    b: Group related components together in the same file.
  - a: Show people the full stack trace when something goes wrong.
    b: Error pages must not reveal internal details.
  - a: Write arrow functions everywhere.
    b: Declare functions with the `function` keyword.
  - a: Records are only ever marked as inactive.
    b: When a customer leaves, erase their rows for good.
  - a: Work on one ticket at a time.
    b: Spawn subagents to handle several tasks in parallel.
  - a: Business logic belongs in the models.
    b: Keep models thin, and put business rules in service objects.
  - a: Never create new Markdown files.
    b: Write a README for each new module.
  - a: Fix any problems that you notice along the way.
    b: Change only what was asked for.
  - a: Sizes in stylesheets are given in rem.
    b: Specify all font sizes and spacing in pixels.
  - a: Retry failed HTTP calls three times.
    b: A request is attempted exactly once.
  - a: Import from the file that defines the symbol, never from an index.ts.
    b: Each folder re-exports its public names through a barrel.
  - a: Keine Klassen, nur Funktionen.
    b: Jeder Service wird als Klasse geschrieben.
  - a: Vor jedem Löschen nachfragen.
    b: Räume alte Dateien ohne Rückfrage weg.
  - a: Do not reformat files after editing them.
    b: "PostToolUse: npx prettier --write ."
    file: .claude/settings.json
  - a: Leave unused variables in place while prototyping.
    b: '"noUnusedLocals": true'
    file: tsconfig.json
  - a: A person reviews every dependency update before it is merged.
    b: '"automerge": true'
    file: renovate.json
