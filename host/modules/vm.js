// host/modules/vm.js: runs source text, here or in a realm of its own. As in Node, that is no protection against it.

const { isObject, requireArray, requireInteger, requireType } = require("internal/checks");
const { codedError, invalidArgument, unsupported } = require("internal/errors");
const { Sandbox } = require("internal/sandbox");

const constants = Object.freeze({
  USE_MAIN_CONTEXT_DEFAULT_LOADER: Symbol("vm_dynamic_import_main_context_default"),
  DONT_CONTEXTIFY: Symbol("vm_context_no_contextify"),
});
const sandboxes = new WeakMap();

const toOptions = (options = {}) => (typeof options === "string" ? { filename: options } : requireType("options", "object", options));
const isContext = (object) => sandboxes.has(requireType("object", "object", object));

function createContext(object = {}) {
  if (object !== constants.DONT_CONTEXTIFY && isContext(object)) return object;
  const sandbox = new Sandbox(object === constants.DONT_CONTEXTIFY ? null : object);
  const { global } = sandbox.realm;
  sandboxes.set(sandbox.object, sandbox);
  sandbox.run(() => {});
  return object === constants.DONT_CONTEXTIFY ? global : object;
}

function sandboxOf(object) {
  if (!isObject(object) || !sandboxes.has(object)) throw invalidArgument("contextifiedObject", "an vm.Context", object);
  return sandboxes.get(object);
}

// Positions in stacks are moved by putting blank space first.
function withOffsets(code, { lineOffset = 0, columnOffset = 0 }) {
  const lines = Math.max(requireInteger("options.lineOffset", lineOffset), 0);
  const columns = Math.max(requireInteger("options.columnOffset", columnOffset), 0);
  const text = code.startsWith("#!") ? `//${code.slice(2)}` : code;
  return "\n".repeat(lines) + " ".repeat(columns) + text;
}

function runWithin(script, { timeout }) {
  if (timeout === undefined) return script();
  const outcome = native.callWithTimeout(script, requireInteger("options.timeout", timeout, 1, 2 ** 32 - 1));
  if (outcome === undefined) throw codedError(Error, "ERR_SCRIPT_EXECUTION_TIMEOUT", `Script execution timed out after ${timeout}ms`);
  return outcome[0];
}

class Script {
  #compiled;

  constructor(code, givenOptions) {
    const options = toOptions(givenOptions);
    const text = `${code}`;
    this.#compiled = native.compile(withOffsets(text, options), requireType("options.filename", "string", options.filename ?? "evalmachine.<anonymous>"));
    this.sourceMapURL = /^\/\/[#@]\s*sourceMappingURL=(\S+)/.exec(text.slice(Math.max(text.lastIndexOf("\n//"), -1) + 1))?.[1];
    if (options.cachedData !== undefined) this.cachedDataRejected = true;
  }

  runInThisContext(options) { return runWithin(native.instantiate(this.#compiled), toOptions(options)); }
  runInNewContext(object, options) { return this.runInContext(createContext(object), options); }

  runInContext(object, options) {
    const sandbox = sandboxOf(object);
    return sandbox.run(() => runWithin(native.instantiate(this.#compiled, sandbox.realm), toOptions(options)));
  }

  // There is no cache of code, and any that is given is rejected.
  createCachedData() { return require("buffer").Buffer.alloc(0); }
}

function compileFunction(code, parameters = [], givenOptions = undefined) {
  const options = toOptions(givenOptions);
  requireArray("params", parameters).forEach((name, index) => requireType(`params[${index}]`, "string", name));
  const sandbox = options.parsingContext === undefined ? null : sandboxOf(options.parsingContext);
  const body = withOffsets(requireType("code", "string", code), options);
  const compile = (text, names) => native.instantiate(native.compile(text, options.filename ?? "", names), sandbox?.realm);
  sandbox?.run(() => {});
  const plain = compile(body, parameters);
  const extensions = requireArray("options.contextExtensions", options.contextExtensions ?? []);
  if (extensions.length === 0) return plain;
  const scopes = extensions.map((extension, index) => `with (this[${index}]) `).join("");
  return compile(`${scopes}return function (${parameters.join(", ")}) {${body}\n}`, []).call(extensions);
}

module.exports = {
  Script, compileFunction, constants, createContext, isContext,
  createScript: (code, options) => new Script(code, options),
  runInThisContext: (code, options) => new Script(code, options).runInThisContext(options),
  runInContext: (code, object, options) => new Script(code, options).runInContext(object, options),
  runInNewContext: (code, object, options) => new Script(code, options).runInNewContext(object, options),
  async measureMemory() { throw unsupported("vm.measureMemory", "figures for each realm"); },
};
