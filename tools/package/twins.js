#!/usr/bin/env node
// Starts the binary from the package that fits this machine.
"use strict";

const { spawn } = require("node:child_process");
const { signals } = require("node:os").constants;

function fail(message) {
  console.error(`twins: ${message}`);
  process.exit(2);
}

const name = `twins-cli-${process.platform}-${process.arch}`;
let binary;
try {
  binary = require.resolve(`${name}/twins${process.platform === "win32" ? ".exe" : ""}`);
} catch {
  fail(
    name in require("./package.json").optionalDependencies
      ? `the package ${name} is missing; install its .tgz file along with that of twins-cli, and do not omit optional dependencies`
      : `twins-cli has no binary for ${process.platform} on ${process.arch}; build one with Go from a clone of twins`,
  );
}

const child = spawn(binary, process.argv.slice(2), { stdio: "inherit" });
// An editor that ends this process means the server behind it.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  process.on(signal, () => child.kill(signal));
}
child.on("error", (error) => fail(error.message));
child.on("exit", (status, signal) => process.exit(status ?? 128 + signals[signal]));
