// Calls JavaScript code, as process/driver.rs describes. The argument is the file. A line that is added
// to it defines `circleEntry`, which gives the class or the function. So no address is needed.

import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const [path] = process.argv.splice(2);
const write = process.stdout.write.bind(process.stdout);

/** LeetCode supplies this class. */
class ListNode {
  /** @param {ListNode | null} next */
  constructor(val = 0, next = null) {
    this.val = val;
    this.next = next;
  }
}

/** @param {object} fields */
function reply(fields) {
  write(`\n@circle:${JSON.stringify(fields)}\n`);
}

/** The code lacks something that a call needs. */
class Missing extends Error {}

/**
 * Returns `value` in a form that JSON has.
 * @param {any} value
 * @returns {unknown}
 */
function plain(value) {
  if (value === undefined || value === null || typeof value === "boolean" || Number.isSafeInteger(value)) {
    return value;
  } else if (Array.isArray(value)) {
    return value.map(plain);
  }
  const text = String(value);
  return text.startsWith("[object ") ? { type: value.constructor.name } : text;
}

/** @param {string} word */
function argument(word) {
  const [first, count] = word.split(":").map(Number);
  return count === undefined ? first : Array.from({ length: count }, (_, place) => first + place);
}

/**
 * @param {Function} call
 * @param {string[]} words
 */
async function invoke(call, words) {
  const values = words.map(argument);
  const started = process.hrtime.bigint();
  const returned = await call(...values);
  const nanos = Number(process.hrtime.bigint() - started);
  reply({ nanos, returned: plain(returned) });
}

/**
 * Letter case and underscores do not matter, but a public name comes first.
 * @param {any} target
 * @param {string} wanted
 */
function method(target, wanted) {
  const names = [];
  for (let owner = target; owner !== Object.prototype && owner !== null; owner = Object.getPrototypeOf(owner)) {
    const isMethod = (/** @type {string} */ name) =>
      name.replace(/_/g, "").toLowerCase() === wanted.toLowerCase() &&
      typeof Object.getOwnPropertyDescriptor(owner, name)?.value === "function";
    names.push(...Object.getOwnPropertyNames(owner).filter(isMethod));
  }
  const name = names.find((it) => !it.startsWith("_")) ?? names[0];
  if (name === undefined) {
    throw new Missing(`method ${wanted}()`);
  }
  return (/** @type {unknown[]} */ ...values) => target[name](...values);
}

/** @param {string[]} calls */
async function obey(calls) {
  const entry = Reflect.get(globalThis, "circleEntry");
  const objects = new Map();
  for (const [verb, ...words] of calls.map((call) => call.split(" "))) {
    if (verb === "function") {
      await invoke(entry(), words);
    } else if (verb === "new") {
      objects.set(words[0], Reflect.construct(entry(), words.slice(1).map(argument)));
      reply({});
    } else {
      await invoke(method(objects.get(words[0]), verb === "text" ? "toString" : words[1]), words.slice(2));
    }
  }
}

async function main() {
  Object.assign(globalThis, { ListNode });
  // What the file prints as it loads is not part of any answer.
  process.stdout.write = () => true;
  await import(pathToFileURL(path).href);
  process.stdout.write = write;
  for await (const line of createInterface({ input: process.stdin })) {
    await obey(line.split("\t").slice(1));
    write("\n@circle:end");
  }
}

main().catch((thrown) => {
  if (thrown instanceof Missing) {
    reply({ missing: thrown.message });
  } else {
    // The driver's part of the stack would only confuse.
    const lines = String(thrown?.stack ?? thrown).split("\n");
    console.error(lines.filter((line) => !/circle-driver|\bnode:/.test(line)).join("\n"));
  }
  process.exit(1);
});
