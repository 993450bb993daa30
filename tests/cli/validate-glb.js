// Fails if the Khronos validator has an error or a warning for any of the files named.
const { readFileSync } = require("node:fs");
const { validateBytes } = require("gltf-validator");

async function validate(path) {
  const { issues } = await validateBytes(new Uint8Array(readFileSync(path)));
  console.log(`${path}: ${issues.numErrors} errors, ${issues.numWarnings} warnings`);
  if (issues.numErrors + issues.numWarnings > 0) {
    console.error(issues.messages);
    process.exitCode = 1;
  }
}

process.argv.slice(2).forEach(validate);
