// host/modules/async_hooks.js: values that follow a chain of callbacks and promises.

const { requireType } = require("internal/checks");
const { currentContext, enterContext, runInContext } = require("internal/context");
const { unsupported } = require("internal/errors");

const withEntry = (key, value) => new Map(currentContext()).set(key, value);

class AsyncLocalStorage {
  #key = {}; // Replaced by `disable`, which so forgets the store of every context.
  #defaultValue;
  #name;

  constructor(options = {}) {
    requireType("options", "object", options);
    this.#defaultValue = options.defaultValue;
    this.#name = `${options.name ?? ""}`;
  }

  static bind(action) { return AsyncResource.bind(action); }

  static snapshot() {
    const context = currentContext();
    return (action, ...values) => runInContext(context, action, undefined, values);
  }

  get name() { return this.#name; }

  getStore() {
    const context = currentContext();
    return context?.has(this.#key) ? context.get(this.#key) : this.#defaultValue;
  }

  run(store, action, ...values) { return runInContext(withEntry(this.#key, store), action, undefined, values); }
  exit(action, ...values) { return this.run(undefined, action, ...values); }
  enterWith(store) { enterContext(withEntry(this.#key, store)); }
  disable() { this.#key = {}; }

  withScope(store) {
    const outer = this.getStore();
    const dispose = () => this.enterWith(outer);
    this.enterWith(store);
    return { dispose, [Symbol.dispose]: dispose };
  }
}

// Only the resources that a program makes have numbers of their own.
const topLevelId = 1;
const topLevelResource = {};
let lastId = topLevelId;
let runningResource = null;

class AsyncResource {
  #context = currentContext();
  #id = ++lastId;
  #triggerId;

  constructor(type, options) {
    requireType("type", "string", type);
    this.#triggerId = (typeof options === "number" ? options : options?.triggerAsyncId) ?? executionAsyncId();
  }

  static bind(action, type, receiver) { return new AsyncResource(type ?? "bound").bind(action, receiver); }

  runInAsyncScope(action, receiver, ...values) {
    const outer = runningResource;
    runningResource = this;
    try {
      return runInContext(this.#context, action, receiver, values);
    } finally {
      runningResource = outer;
    }
  }

  bind(action, receiver) {
    requireType("fn", "function", action);
    const resource = this;
    function bound(...values) {
      return resource.runInAsyncScope(action, receiver === undefined ? this : receiver, ...values);
    }
    return Object.defineProperty(bound, "length", { value: action.length });
  }

  asyncId() { return this.#id; }
  triggerAsyncId() { return this.#triggerId; }
  emitDestroy() { return this; }
}

const executionAsyncId = () => runningResource?.asyncId() ?? topLevelId;

function createHook() {
  const hook = {
    enable() { throw unsupported("async_hooks.createHook", "hooks on the life of each resource"); },
    disable: () => hook,
  };
  return hook;
}

module.exports = {
  AsyncLocalStorage, AsyncResource, createHook, executionAsyncId,
  triggerAsyncId: () => runningResource?.triggerAsyncId() ?? 0,
  executionAsyncResource: () => runningResource ?? topLevelResource,
};
