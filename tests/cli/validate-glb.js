// Fails if the Khronos validator has an error or a warning for any of the files named. After
// `--like MODEL`, the warnings that this model gets itself are allowed.
const { readFileSync } = require("node:fs");
const { validateBytes } = require("gltf-validator");

async function faultsOf(path) {
  const { issues } = await validateBytes(new Uint8Array(readFileSync(path)), { maxIssues: 0 });
  return issues.messages.filter(({ severity }) => severity <= 1); // 0 is an error, 1 a warning.
}

async function validate(paths) {
  const known = paths[0] === "--like" ? await faultsOf(paths.splice(0, 2)[1]) : [];
  const isNew = ({ severity, code, pointer }) =>
    severity === 0 || !known.some((old) => old.code === code && old.pointer === pointer);
  for (const path of paths) {
    const all = await faultsOf(path);
    const faults = all.filter(isNew);
    const inherited = all.length - faults.length;
    console.log(`${path}: ${faults.length} faults, ${inherited} inherited warnings`);
    if (faults.length > 0) {
      console.error(faults);
      process.exitCode = 1;
    }
  }
}

validate(process.argv.slice(2));
