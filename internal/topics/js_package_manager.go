package topics

// PackageManager is the program that installs a JavaScript package's dependencies.
var PackageManager = declare(Definition{
	Name:     "js.package-manager",
	Portable: true,
	Title:    "package managers",
	Explanation: "Whether a package is managed with npm, pnpm, yarn or bun, according to prose, package.json, lock files, hooks and CI. Some " +
		"commands do not count as a choice: npx, publishing, global installs, install steps for the product's users, and bun as a mere " +
		"runtime. A package with a lock file of its own may differ from the rest. A difference is a conflict only where only-allow or " +
		"devEngines refuses the other manager.",
	Interchangeable: true,
})

// LockFile is the origin of the record that a lock file states by being there.
const LockFile = "the lock file's name"
