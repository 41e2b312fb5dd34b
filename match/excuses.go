package match

import (
	"slices"

	"twins/intent"
	"twins/internal/topics"
)

// An Excuse is a reason to keep a true difference quiet.
type Excuse struct {
	Name   intent.Excuse
	Effect Effect
	// Reason is a sentence for the finding and for the manual, and Example shows a case.
	Reason, Example string

	// An excuse with neither test rests on a record alone, which therefore names it.
	// fits judges one record, for an excuse that silences or loosens, and applies one difference, for a note.
	fits    func(r *intent.Record, w *weighing) bool
	applies func(d difference, rule []*stance) bool
}

// An Effect is what an excuse does.
type Effect uint8

// The effects.
const (
	// Notes lowers a difference to a note.
	Notes Effect = iota
	// Loosens takes a pin for one version of many, and a minimum for a mere need. Both must still be supported.
	Loosens
	// Silences keeps a statement out of every comparison.
	Silences
)

func (e Effect) String() string { return [...]string{"note", "loosened", "silent"}[e] }

// Excuses lists them in the order in which they are tried.
var Excuses = []Excuse{
	{
		Name:    "project-overrides-user",
		Reason:  "A project may override a rule of the user's own, as long as no gate refuses what that rule offers.",
		Example: "~/.claude/CLAUDE.md asks for tabs, and the project's CLAUDE.md for spaces.",
		applies: difference.overridden,
	},
	{
		Name:    "pins-in-range",
		Reason:  "Two pins within a stated range both work, and two jobs may each have their own. It stays a warning if they once agreed, or if a text says that they must.",
		Example: "package.json requires Node.js 20 or later, .nvmrc pins 22 and CI runs on 24.",
		applies: difference.isBetweenSupportedPins,
	},
	{
		Name:    topics.LockedLinter,
		Reason:  "A lock file moves with every update, so a linter's other pins often trail it for a while.",
		Example: "uv.lock holds Ruff 0.14, and pre-commit's rev is v0.13.3.",
	},
	{
		Name:    "routine-update",
		Reason:  "A version that trails another within the same release misleads nobody, unless a tool refuses it or a text says that the two must agree.",
		Example: "\"We use pnpm 10.30.3\", where package.json pins 10.33.0.",
		applies: difference.isRoutineUpdate,
	},
	{
		Name:    topics.OlderTarget,
		Reason:  "A PyPI classifier or a linter's target that names an older version than the project supports stops nobody, unless a text or a pin names that version too.",
		Example: "pyproject.toml requires Python 3.11 or later, and Ruff's target-version is py310.",
	},
	{
		Name:    "stated-margin",
		Reason:  "A statement that names the enforced limit and asks for less is deliberate.",
		Example: "\"At most 70 characters (the hook tolerates 100)\", beside a hook with a limit of 100.",
		applies: difference.isStatedMargin,
	},
	{
		Name:    "higher-minimum",
		Reason:  "Whoever meets a minimum that is higher than the manifest's is safe, unless the two once agreed.",
		Example: "CONTRIBUTING.md asks for Node.js 22 or later, and package.json has always allowed 20.",
		applies: difference.isHigherMinimum,
	},
	{
		Name:    "never-alike",
		Reason:  "Similar sentences that history shows to have differed from the start are about different things, unless one denies the other.",
		Example: "One commit adds \"List at most 50 entries\" for one command, and a later one \"List at most 100 entries\" for another.",
		applies: difference.wasNeverAlike,
	},
	{
		Name:    topics.OwnFork,
		Reason:  "A branch in the contributor's own fork may have any name.",
		Example: "\"Fork the project, then `git checkout -b feat/idea`\", where the list of prefixes has `feature/`.",
	},

	{
		Name: topics.TrialJob, Effect: Loosens,
		Reason:  "A job that publishes, runs on a schedule or tries out another version may have a version of its own.",
		Example: ".nvmrc pins 20, and the job that runs `npm publish` uses 24.",
	},
	{
		Name: topics.BesideMatrix, Effect: Loosens,
		Reason:  "A project that is tested on many versions may run its other jobs on any of them.",
		Example: "The tests run on Node.js 20 and 22, the linter runs on 22, and .nvmrc pins 20.",
	},
	{
		Name: topics.SideJob, Effect: Loosens,
		Reason:  "A job that builds the manual or only formats may have a version of its own, as long as no file pins one for the project.",
		Example: "The tests run on Node.js 22, and docs.yml builds the site on 20.",
	},
	{
		Name: topics.OnePurpose, Effect: Loosens,
		Reason:  "A version for one purpose, or in a guide to one part, says nothing about the rest.",
		Example: "\"Requires Node.js 22 for the release script\", where .nvmrc pins 20.",
	},
	{
		Name: topics.PackageUsers, Effect: Loosens,
		Reason:  "A package's minimum is for its users, and that of the workspace around it for its developers.",
		Example: "packages/ui/README.md asks for Node.js 18 or later, and only the top package.json requires 22.",
	},
	{
		Name: "oldest-in-ci", Effect: Loosens,
		Reason:  "A job on the lowest supported version tests that promise, and does not say which version to work with.",
		Example: "package.json requires Node.js 20 or later, CI runs on 20 and .nvmrc pins 22.",
		fits:    testsOldest,
	},
	{
		Name: "known-higher-minimum", Effect: Loosens,
		Reason:  "A minimum is deliberate once a text names it together with the manifest's lower one.",
		Example: "\"Requires Node.js 22+ (the package itself runs on 20)\".",
		fits:    isKnownToBeHigher,
	},
	{
		Name: "bare-minimum", Effect: Loosens,
		Reason:  "Many people write a minimum as a bare version.",
		Example: "\"Requires Node.js 20\", where package.json requires 20 or later and .nvmrc pins 22.",
		fits:    repeatsMinimum,
	},
	{
		Name: "floating-dependency", Effect: Loosens,
		Reason:  "A list of the project's libraries does not follow each update within a dependency's major version.",
		Example: "\"Uses ESLint 9.1\", where package.json has ^9.20.0.",
		fits:    namesFloatingDependency,
	},
	{
		Name: "first-release", Effect: Loosens,
		Reason:  "A minimum that ends in .0 names a release, and does not follow its patches.",
		Example: "\"Requires Go 1.24.0 or later\", where go.mod has 1.24.3.",
		fits:    namesFirstRelease,
	},
	{
		Name: "minimum-for-development", Effect: Loosens,
		Reason:  "Working on a library can take more than using it.",
		Example: "\"Requires Node.js 22+\", where .nvmrc pins 22 and package.json allows 20.",
		fits:    namesWorkingVersion,
	},
	{
		Name: topics.WholeWorkspace, Effect: Loosens,
		Reason:  "The whole workspace can need more than one of its members does.",
		Example: "The top README asks for Node.js 22 or later, and the one member with a range allows 20.",
		fits:    speaksOfWorkspace,
	},

	{
		Name: "tries-more-than-promised", Effect: Silences,
		Reason:  "A minimum that only prose states may be for developers, while a matrix serves the users.",
		Example: "CONTRIBUTING.md asks for Node.js 22 or later, no manifest has a range, and a matrix also tries 20.",
		fits:    triesMoreThanPromised,
	},
	{
		Name: topics.AnotherProject, Effect: Silences,
		Reason:  "The statement is about something else than the project: its manual, a benchmark, or the users of one part.",
		Example: "benchmarks/.nvmrc pins 18, and the README beside it asks for 20.",
	},
	{
		Name: "choice-of-managers", Effect: Silences,
		Reason:  "A command stands for any of the managers that its text offers, and the project's is one of them.",
		Example: "\"npm or pnpm will do\", then `npm install`, in a project with pnpm-lock.yaml.",
		fits:    isOneOfAChoice,
	},
	{
		Name: topics.ScriptsOnly, Effect: Silences,
		Reason:  "`npm run` works under any manager. In a text that installs nothing with npm, it only means \"run the script\".",
		Example: "AGENTS.md has one `npm run test`, in a project with pnpm-lock.yaml.",
		fits:    runsScriptsOnly,
	},
	{
		Name: topics.AimBelowMaximum, Effect: Silences,
		Reason:  "Where a text gives two lengths, the lower one is an aim. It stays an aim in another text that gives only that one.",
		Example: "\"Aim for 50 characters in the subject, at most 72\", and elsewhere \"subject: at most 50 characters\".",
		fits:    isAimBelowMaximum,
	},
	{
		Name: topics.CoverageGoal, Effect: Silences,
		Reason:  "A goal may be higher than the enforced threshold. It is only reported where it is lower.",
		Example: "\"Aim for 90% coverage\", beside a threshold of 80%.",
	},
	{
		Name: topics.SeparateSuites, Effect: Silences,
		Reason:  "Two test runners each measure their own suite.",
		Example: "Jest demands 80%, and Vitest 60%.",
	},
	{
		Name: topics.LinterCeiling, Effect: Silences,
		Reason:  "A linter's limit above the formatter's width leaves room for the lines that cannot be wrapped.",
		Example: "Black wraps at 88, and flake8 allows 120.",
	},
	{
		Name: topics.SecondFormatter, Effect: Silences,
		Reason:  "Of two formatters, only the one that is run or configured for a file decides its layout.",
		Example: "Prettier formats the code with single quotes, and biome.json, kept for linting, defaults to double ones.",
	},
	{
		Name: topics.RepeatsSideLimit, Effect: Silences,
		Reason:  "The text gives a second limit that also holds: a linter's higher one, the threshold of a partial test run, or the main limit rounded.",
		Example: "\"Keep lines under 120 characters\", where Black wraps at 88 and flake8 allows 120.",
	},
	{
		Name: topics.NarrowerRule, Effect: Silences,
		Reason:  "Every file that this rule could mean is covered by a narrower rule, or by another in the same text.",
		Example: "One AGENTS.md says both \"indent with 2 spaces\" and \"indent Python with 4 spaces\", and all code is Python.",
	},
	{
		Name: topics.NoSuchFiles, Effect: Silences,
		Reason:  "A rule about files that the project does not have says nothing.",
		Example: "\"Indent Python with 4 spaces\", in a project without Python.",
	},
}

// ExcuseNamed returns the excuse of a name, or nil.
func ExcuseNamed(name intent.Excuse) *Excuse {
	if i := slices.IndexFunc(Excuses, func(excuse Excuse) bool { return excuse.Name == name }); i >= 0 {
		return &Excuses[i]
	}
	return nil
}

func (e *Excuse) covers(r *intent.Record, w *weighing) bool {
	if e.fits != nil {
		return e.fits(r, w)
	}
	return r.Excuse == e.Name
}

// excuseOf returns the first excuse that makes a note of a difference, or nil.
func excuseOf(d difference, rule []*stance) *Excuse {
	for i := range Excuses {
		excuse := &Excuses[i]
		isNamed := d.offers.Excuse == excuse.Name || d.lacks.Excuse == excuse.Name
		if excuse.Effect == Notes && (isNamed || excuse.applies != nil && excuse.applies(d, rule)) {
			return excuse
		}
	}
	return nil
}

func (d difference) overridden(rule []*stance) bool {
	if (d.offers.Owner == intent.User) == (d.lacks.Owner == intent.User) || d.offers.Owner == intent.User && d.refused() {
		return false
	}
	// A template reminds of a rule and decides nothing.
	return slices.ContainsFunc(rule, func(s *stance) bool { return s.Owner != intent.User && s.Layer != intent.CommitTemplate })
}

// isStatedMargin holds for the tighter of two limits, and for either of two pins.
func (d difference) isStatedMargin([]*stance) bool {
	names := func(text, other *stance) bool {
		return slices.Contains(text.Beside, other.value.Parts()[0]) && len(other.value.Beyond(text.value)) > 0
	}
	return !d.refused() && (names(d.lacks, d.offers) || names(d.offers, d.lacks))
}

// wasNeverAlike needs the younger sentence to be new, and no rewording of an older one.
func (d difference) wasNeverAlike([]*stance) bool {
	if d.offers.Topic != topics.Prose.Name || d.Exclusive {
		return false
	}
	edits := slices.DeleteFunc([]*intent.Edit{d.offers.lastEdit(), d.lacks.lastEdit()}, func(edit *intent.Edit) bool { return edit == nil })
	return len(edits) > 0 && !slices.ContainsFunc(edits, func(edit *intent.Edit) bool { return edit.Former != "" })
}

func isAimBelowMaximum(r *intent.Record, w *weighing) bool {
	if r.Topic != topics.CommitHeaderLength.Name || r.Layer != intent.Prose && r.Layer != intent.CommitTemplate {
		return false
	}
	return r.Excuse == topics.AimBelowMaximum || w.around(r, func(aim *intent.Record) bool {
		return aim.Excuse == topics.AimBelowMaximum && aim.Value == r.Value && aim.Owner == r.Owner
	})
}
