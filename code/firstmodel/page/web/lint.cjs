// Runs Biome on this folder. Its arguments are passed on, so --write mends what it can.
const { spawnSync } = require("node:child_process");

const biome = require.resolve("@biomejs/biome/bin/biome");
const options = ["check", "--error-on-warnings", ...process.argv.slice(2)];
process.exitCode =
  spawnSync(process.execPath, [biome, ...options], { stdio: "inherit" }).status ?? 1;
