// Calls a JavaScript function, as process/driver.rs describes. The arguments are the file, the number
// of the function's parameters, and "n" or "players" for the first of them. A line that is added to
// the file defines `circleFunction`, which gives the function.

import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const [path, parameters, takes] = process.argv.splice(2);
const write = process.stdout.write.bind(process.stdout);

/** LeetCode supplies this class. */
class ListNode {
  /** @param {ListNode | null} next */
  constructor(val = 0, next = null) {
    this.val = val;
    this.next = next;
  }
}

/**
 * A plain object has no text of its own, so it is no answer.
 * @param {unknown} value
 */
function text(value) {
  return value === undefined || value === null ? "" : String(value);
}

async function main() {
  Object.assign(globalThis, { ListNode });
  // What the file prints as it loads is not part of any answer.
  process.stdout.write = () => true;
  await import(pathToFileURL(path).href);
  process.stdout.write = write;
  for await (const line of createInterface({ input: process.stdin })) {
    const [n, k, first] = line.trim().split(" ").map(Number);
    const players = () => Array.from({ length: n }, (_, seat) => first + seat);
    const values = [takes === "players" ? players() : n, k].slice(0, Number(parameters));
    const call = Reflect.get(globalThis, "circleFunction")();
    const started = process.hrtime.bigint();
    const returned = await call(...values);
    const nanos = process.hrtime.bigint() - started;
    write(`\n@circle:returned ${text(returned)}\n@circle:time ${nanos}\n@circle:end`);
  }
}

main().catch((thrown) => {
  // The driver's part of the stack would only confuse.
  const lines = String(thrown?.stack ?? thrown).split("\n");
  console.error(lines.filter((line) => !/circle-driver|\bnode:/.test(line)).join("\n"));
  process.exit(1);
});
