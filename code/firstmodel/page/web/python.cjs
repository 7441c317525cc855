// Runs a Python file in Pyodide, with the folder given after it as its working folder.
const fs = require("node:fs");
const { loadPyodide } = require("pyodide");

const [script, folder] = process.argv.slice(2);

loadPyodide({ env: { PYTHONHASHSEED: "0" } })
  .then((pyodide) => {
    pyodide.mountNodeFS("/folder", folder);
    pyodide.FS.chdir("/folder");
    pyodide.runPython(fs.readFileSync(script, "utf8"));
  })
  .catch((error) => {
    console.error(error.message); // Node would print all of Pyodide's one line of source.
    process.exitCode = 1;
  });
