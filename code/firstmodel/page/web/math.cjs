// Reads formulas as JSON from standard input, and writes each one's HTML or error.
const fs = require("node:fs");
const katex = require("katex");

function typeset({ tex, display }) {
  try {
    return { html: katex.renderToString(tex, { displayMode: display, strict: "ignore" }) };
  } catch (error) {
    return { error: error.message };
  }
}

process.stdout.write(JSON.stringify(JSON.parse(fs.readFileSync(0, "utf8")).map(typeset)));
