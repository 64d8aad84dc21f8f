// Finds the other version of Your Turn that `--against` names.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { outputOf } from "./machine.js";
import { checkout, ROOT } from "./systems.js";

export function otherVersion(folderOrCommit) {
  const folder = path.resolve(folderOrCommit);
  if (existsSync(path.join(folder, "server/yourturn/__main__.py"))) {
    return checkout("The other checkout", folder);
  }
  const commit = commitNamed(folderOrCommit);
  return { ...checkout("The other commit", unpack(commit)), commit };
}

function commitNamed(name) {
  try {
    return outputOf("git", "-C", ROOT, "rev-parse", "--short", "--verify", `${name}^{commit}`);
  } catch {
    throw new Error(`--against: "${name}" is neither a checkout of Your Turn nor a commit here`);
  }
}

/** Once, with today's Python and the dependencies that the commit pinned. */
function unpack(commit) {
  const root = path.join(ROOT, ".tools/commits", commit);
  const done = path.join(root, ".installed");
  if (existsSync(done)) return root;
  console.error(`Installing commit ${commit} into ${path.relative(ROOT, root)}`);
  const run = (command, ...words) =>
    execFileSync(command, words, { cwd: root, stdio: ["ignore", 2, 2] });
  mkdirSync(root, { recursive: true });
  run("git", "-C", ROOT, "archive", "--output", path.join(root, "source.tar"), commit);
  run("tar", "-xf", "source.tar");
  run(path.join(ROOT, ".venv/bin/python"), "-m", "venv", ".venv");
  run(path.join(root, ".venv/bin/pip"), "install", "-q", "-c", "constraints.txt", "-e", ".");
  writeFileSync(done, "");
  return root;
}
