package topics

import "twins/intent"

// The versions of the runtimes that a project is built with.
var (
	RuntimeNode = declareRuntime("runtime.node", "Node.js",
		"package.json, .nvmrc and its kin")
	RuntimePython = declareRuntime("runtime.python", "Python",
		"pyproject.toml, setup.cfg, .python-version")
	RuntimeGo = declareRuntime("runtime.go", "Go",
		"go.mod (whose go line is a minimum), go.work")
	RuntimeRust = declareRuntime("runtime.rust", "Rust",
		"Cargo.toml's rust-version, rust-toolchain.toml")
	RuntimeJava = declareRuntime("runtime.java", "Java",
		"pom.xml and Gradle's build files (whose target is a minimum), .java-version, .sdkmanrc")
	RuntimeRuby = declareRuntime("runtime.ruby", "Ruby",
		"the Gemfile, gemspecs, .ruby-version")
	RuntimeDotNet = declareRuntime("runtime.dotnet", ".NET",
		"project files (whose lowest target framework is a minimum)")
	RuntimePHP = declareRuntime("runtime.php", "PHP",
		"composer.json, .php-version")
)

func declareRuntime(name intent.Topic, runtime, files string) *Definition {
	return declare(Definition{
		Name:     name,
		Title:    runtime + " versions",
		Portable: true,
		Explanation: "The version of " + runtime + ", as named in prose, " + files + ", mise, Dockerfiles, dev containers and CI. " +
			"A finding is a pin outside a range, two different minimums, or two different pins (3.1 agrees with 3.1.4). " +
			"CI may run on the lowest supported version, or on a matrix within the range. Separate packages may differ.",
	})
}

// OlderTarget excuses a classifier or a checker's target that lies below the supported range.
const OlderTarget intent.Excuse = "older-target"
