// Calls JavaScript code, as process/driver.rs describes. The arguments are the file, and `function` if a
// bare function is called. A line that is added to the file defines `circleEntry`, which gives the class
// or the function. So no address is needed. This must run on Node 12, which has no `?.` and no `??`.

import { writeSync } from "fs";
import { createRequire } from "module";
import { createInterface } from "readline";
import { pathToFileURL } from "url";
import { types } from "util";

const MOST_SHOWN = 64;
const ALARM_MILLIS = 100;
const UNKNOWN = { why: "unknown" };

const require = createRequire(import.meta.url);
const [path, kind] = process.argv.splice(2);

/**
 * Node would keep back the output of code that never ends, so this writes it at once.
 * @param {number} stream
 * @returns {(text: string | Uint8Array) => boolean}
 */
function writer(stream) {
  return (text) => {
    for (let bytes = Buffer.from(text); bytes.length > 0; ) {
      try {
        bytes = bytes.subarray(writeSync(stream, bytes));
      } catch (error) {
        if (/** @type {NodeJS.ErrnoException} */ (error).code !== "EAGAIN") throw error;
      }
    }
    return true;
  };
}

const write = writer(1);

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
  return text === Object.prototype.toString.call(value) ? { type: value.constructor.name } : text;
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
      typeof (Object.getOwnPropertyDescriptor(owner, name) || {}).value === "function";
    names.push(...Object.getOwnPropertyNames(owner).filter(isMethod));
  }
  const name = names.find((it) => !it.startsWith("_")) || names[0];
  if (name === undefined) {
    throw new Missing(`method ${wanted}()`);
  }
  return (/** @type {unknown[]} */ ...values) => target[name](...values);
}

/**
 * @param {object} target
 * @param {string} form
 * @param {string} digits
 */
function inForm(target, form, digits) {
  if (form === "m") {
    const ids = new Map();
    snapshot(target, ids);
    return [...ids.keys()].find((node) => node !== target && Object.values(node).some((it) => it === digits || it === Number(digits)));
  }
  return form === "t" ? digits : form === "a" ? digits.split(",").map(Number) : Number(digits);
}

/**
 * Each argument starts with a letter for its form.
 * @param {any} target
 * @param {string} verb
 * @param {string[]} words
 */
function callExactly(target, verb, [name, ...words]) {
  try {
    const values = words.map((word) => inForm(target, word[0], word.slice(1)));
    const started = process.hrtime.bigint();
    const returned = typeof target[name] === "function" ? target[name](...values) : target[name];
    const nanos = Number(process.hrtime.bigint() - started);
    // The text of a node or a list is the work of another method.
    const isOwn = typeof returned === "object" && returned !== null && !Array.isArray(returned);
    reply({ nanos, returned: isOwn ? { type: "" } : plain(returned) });
  } catch (error) {
    if (verb === "do") throw error;
    // Only the engine's own errors have such a message, and code may throw the same types on purpose.
    const isAccident = error instanceof Error && /^Cannot |is not (a |defined)|^Assignment to|call stack/.test(error.message);
    reply({ threw: isAccident ? "TypeError" : "Error" });
  }
}

/**
 * Only the debugger can read a field whose name starts with #. It answers at once in its own thread.
 * @param {object} target
 * @returns {[string, unknown][]}
 */
function privateFields(target) {
  /** @type {any} */
  const shelf = Object.assign(globalThis, { circleTarget: target });
  const session = new (require("inspector").Session)();
  session.connect();
  /** @type {(method: string, question: object) => any} */
  const ask = (method, question) => {
    let answer = {};
    session.post(`Runtime.${method}`, question, (/** @type {unknown} */ _, /** @type {any} */ given) => (answer = given || {}));
    return answer;
  };
  const { objectId } = ask("evaluate", { expression: "circleTarget" }).result;
  const { privateProperties = [] } = ask("getProperties", { objectId, ownProperties: true });
  const fields = privateProperties.filter((/** @type {any} */ field) => field.value);
  const functionDeclaration = "(...values) => { circleTarget = values; }";
  ask("callFunctionOn", { objectId, functionDeclaration, arguments: fields.map((/** @type {any} */ it) => it.value) });
  session.disconnect();
  return fields.map((/** @type {any} */ field, /** @type {number} */ place) => [field.name, shelf.circleTarget[place]]);
}

/**
 * Reads the fields directly, so that no getter of the code runs.
 * @param {object} root
 * @param {Map<object, number>} ids
 */
function snapshot(root, ids) {
  const found = [root];
  const id = (/** @type {object} */ target) => ids.set(target, ids.get(target) || ids.size + 1).get(target);
  /** @type {(value: any, mayHaveItems: boolean) => unknown} */
  const held = (value, mayHaveItems) => {
    if (value === undefined || value === null || Number.isSafeInteger(value) || /^(boolean|string)$/.test(typeof value)) {
      return value === undefined ? null : value;
    } else if (typeof value !== "object" || types.isProxy(value)) {
      return UNKNOWN;
    } else if (Array.isArray(value) || types.isTypedArray(value)) {
      const items = Array.prototype.slice.call(value, 0, MOST_SHOWN);
      return mayHaveItems ? Array.from(items, (item) => held(item, false)) : UNKNOWN;
    } else if (types.isMap(value) || types.isSet(value)) {
      const { values } = types.isMap(value) ? Map.prototype : Set.prototype;
      return mayHaveItems ? { collection: held([...values.call(value)], true), linked: false } : UNKNOWN;
    } else if (!found.includes(value)) {
      found.push(value);
    }
    return { to: id(value) };
  };
  const all = [];
  for (const target of found) {
    const maker = (Object.getPrototypeOf(target) || {}).constructor || Object;
    let code = "";
    for (let owner = maker; typeof owner === "function"; owner = Object.getPrototypeOf(owner)) {
      code += Function.prototype.toString.call(owner);
    }
    const own = Reflect.ownKeys(target).map((key) => ({ key, ...Object.getOwnPropertyDescriptor(target, key) }));
    const fields = [
      ...(Array.isArray(target) ? [["this", target]] : []),
      ...own.filter((field) => "value" in field).map(({ key, value }) => [String(key), value]),
      ...(/\.#\w/.test(code) ? privateFields(target) : []),
      // An older way to hide fields keeps them in a map, with the object as the key.
      ...(/\.get\(this\)/.test(code) ? [["hidden", () => {}]] : []),
    ];
    all.push({ id: id(target), class: maker.name, fields: fields.map(([name, value]) => [name, held(value, true)]) });
    if (all.length === MOST_SHOWN) break;
  }
  return all;
}

/** Another thread pauses this one through the debugger, and so finds its stack. */
async function setAlarm() {
  const code = `
    const session = new (require("inspector").Session)(), files = {};
    session.connectToMainThread();
    session.on("Debugger.scriptParsed", ({ params }) => (files[params.scriptId] = decodeURI(params.url)));
    session.on("Debugger.paused", ({ params }) => {
      const stack = params.callFrames.map(({ location }) => files[location.scriptId] + ":" + (location.lineNumber + 1));
      require("fs").writeSync(1, "\\n@circle:" + JSON.stringify({ stack: stack.join("\\n") }) + "\\n");
      process.kill(process.pid);
    });
    setTimeout(() => ["enable", "pause"].forEach((order) => session.post("Debugger." + order)), ${ALARM_MILLIS});
    setInterval(() => {}, ${ALARM_MILLIS});
    require("worker_threads").parentPort.postMessage("ready");`;
  const worker = new (require("worker_threads").Worker)(code, { eval: true });
  await new Promise((resolve) => worker.once("message", resolve));
  worker.unref();
  reply({});
}

/** @param {string[]} calls */
async function obey(calls) {
  const entry = Reflect.get(globalThis, "circleEntry");
  const [objects, ids] = [new Map(), new Map()];
  for (const [verb, ...words] of calls.map((call) => call.split(" "))) {
    if (verb === "function") {
      await invoke(entry(), words);
    } else if (verb === "new") {
      objects.set(words[0], Reflect.construct(entry(), words.slice(1).map(argument)));
      reply({});
    } else if (verb === "try" || verb === "do") {
      callExactly(objects.get("0"), verb, words);
    } else if (verb === "nodes") {
      reply({ nodes: snapshot(objects.get(words[0]), ids) });
    } else if (verb === "alarm") {
      await setAlarm();
    } else {
      await invoke(method(objects.get(words[0]), verb === "text" ? "toString" : words[1]), words.slice(2));
    }
  }
}

/**
 * Runs the file again, so that its variables start anew.
 * @param {number} count
 */
async function reload(count) {
  process.stdout.write = () => true;
  if (require.cache[require.resolve(path)]) {
    delete require.cache[require.resolve(path)];
    require(path);
  } else {
    await import(`${pathToFileURL(path).href}?${count}`);
  }
  process.stdout.write = write;
}

async function main() {
  let lists = 0;
  Object.assign(globalThis, kind === "function" ? { ListNode } : {});
  // What the file prints as it loads is not part of any answer.
  process.stdout.write = () => true;
  await import(pathToFileURL(path).href);
  process.stdout.write = write;
  process.stderr.write = writer(2);
  write("\n@circle:end");
  for await (const line of createInterface({ input: process.stdin })) {
    // Any list may keep its nodes in a variable of its file.
    if (line.includes("\ttry ") && lists++ > 0) await reload(lists);
    await obey(line.split("\t").slice(1));
    write("\n@circle:end");
  }
}

main().catch((thrown) => {
  if (thrown instanceof Missing) {
    reply({ missing: thrown.message });
  } else {
    // The driver's part of the stack would only confuse.
    const lines = String((thrown && thrown.stack) || thrown).split("\n");
    console.error(lines.filter((line) => !/circle-driver|CircleHolder|\bnode:|[ (]internal\//.test(line)).join("\n"));
  }
  process.exit(1);
});
