// Compiles Python with the very Python that will run it: node compile.mjs PYODIDE JOBS CACHE
// JOBS is a JSON file of [key, path, source], and each result goes to CACHE/key.

import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [pyodide, jobs, cache] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodide, "pyodide.mjs")));
const python = await loadPyodide();
// The header says that the source need not be checked.
const compiled = python.runPython(`
import importlib.util, marshal
HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
lambda path, source: HEADER + marshal.dumps(compile(source, path, "exec", dont_inherit=True))
`);
for (const [key, path, source] of JSON.parse(readFileSync(jobs, "utf-8"))) {
  const bytes = compiled(path, source);
  writeFileSync(join(cache, `${key}.part`), bytes.toJs());
  renameSync(join(cache, `${key}.part`), join(cache, key));
  bytes.destroy();
}
