// host/modules/internal/test/mocks.js: functions and properties that record their uses, and can be put back.

const { isObject, requireInteger, requireType } = require("internal/checks");
const { invalidValue, unsupported } = require("internal/errors");

class MockFunctionContext {
  #calls = [];
  #once = new Map(); // Implementations for single calls, by the call's index.
  #implementation;
  #timesLeft;
  #restore;

  // `putBack` undoes the replacement of a method.
  static wrap(original, implementation, { times = Infinity } = {}, putBack = () => {}) {
    const mock = new MockFunctionContext();
    mock.#implementation = requireType("implementation", "function", implementation ?? original);
    mock.#timesLeft = times === Infinity ? times : requireInteger("options.times", times, 1);
    mock.#restore = () => {
      mock.#implementation = original;
      putBack();
    };
    return new Proxy(original, {
      get: (target, key, receiver) => (key === "mock" ? mock : Reflect.get(target, key, receiver)),
      apply: (target, receiver, values) => mock.#record({ arguments: values, target: undefined, this: receiver }, (body) => Reflect.apply(body, receiver, values)),
      construct: (target, values, newTarget) => mock.#record({ arguments: values, target }, (body) => Reflect.construct(body, values, newTarget)),
    });
  }

  #record(details, run) {
    const body = this.#once.get(this.#calls.length) ?? this.#implementation;
    const call = { ...details, error: undefined, result: undefined, stack: new Error() };
    this.#once.delete(this.#calls.length);
    this.#timesLeft--;
    if (this.#timesLeft === 0) this.restore();
    try {
      call.result = run(body);
      if (call.target) call.this = call.result;
      return call.result;
    } catch (error) {
      call.error = error;
      throw error;
    } finally {
      this.#calls.push(call);
    }
  }

  get calls() { return [...this.#calls]; }
  callCount() { return this.#calls.length; }
  resetCalls() { this.#calls = []; }
  restore() { this.#restore(); }
  mockImplementation(implementation) { this.#implementation = requireType("implementation", "function", implementation); }

  mockImplementationOnce(implementation, index = this.#calls.length) {
    this.#once.set(requireInteger("onCall", index, this.#calls.length), requireType("implementation", "function", implementation));
  }
}

function findDescriptor(object, name) {
  return object === null ? undefined : Object.getOwnPropertyDescriptor(object, name) ?? findDescriptor(Object.getPrototypeOf(object), name);
}

// Returns the function that undoes it.
function replaceProperty(object, name, descriptor) {
  const own = Object.getOwnPropertyDescriptor(object, name);
  Object.defineProperty(object, name, own ? descriptor : { ...descriptor, configurable: true });
  return () => (own ? Object.defineProperty(object, name, own) : delete object[name]);
}

function mockProperty(object, name, givenValues) {
  const descriptor = findDescriptor(object, name);
  if (!descriptor) throw invalidValue("propertyName", "is not a property of the object", name);
  const once = new Map();
  let value = givenValues.length > 0 ? givenValues[0] : object[name];
  let accesses = [];

  function access(type, usual) {
    const result = once.has(accesses.length) ? once.get(accesses.length) : usual;
    once.delete(accesses.length);
    accesses.push({ type, value: result, stack: new Error() });
    return result;
  }

  return {
    get accesses() { return [...accesses]; },
    accessCount: () => accesses.length,
    resetAccesses() { accesses = []; },
    mockImplementation(next) { value = next; },
    mockImplementationOnce: (next, index = accesses.length) => void once.set(index, next),
    restore: replaceProperty(object, name, {
      enumerable: descriptor.enumerable, get: () => access("get", value), set(next) { value = access("set", next); },
    }),
  };
}

class MockTracker {
  #mocks = [];
  #timers = null;

  #keep(mocked) {
    this.#mocks.push(mocked.mock);
    return mocked;
  }

  get timers() {
    this.#timers ??= new (require("internal/test/mock_timers").MockTimers)();
    return this.#timers;
  }

  // fn([original[, implementation]][, options])
  fn(...values) {
    const [original = function () {}, implementation] = values.map((value) => (isObject(value) ? undefined : value));
    return this.#keep(MockFunctionContext.wrap(requireType("original", "function", original), implementation, values.find(isObject)));
  }

  method(object, name, implementation, options = {}) {
    if (isObject(implementation)) return this.method(object, name, undefined, implementation);
    if (typeof object !== "function") requireType("object", "object", object);
    if (options.getter && options.setter) throw invalidValue("options.setter", "cannot be used with 'options.getter'", options.setter);
    const part = options.getter ? "get" : options.setter ? "set" : "value";
    if (part === "value") void object[name]; // A property that is made on first use is an accessor until then.
    const descriptor = findDescriptor(object, name);
    if (typeof descriptor?.[part] !== "function") throw invalidValue("methodName", "must be a method", descriptor?.[part]);
    const mocked = MockFunctionContext.wrap(descriptor[part], implementation, options, () => putBack());
    const putBack = replaceProperty(object, name, { ...descriptor, [part]: mocked });
    return this.#keep(mocked);
  }

  getter(object, name, ...rest) { return this.method(object, name, rest.find((each) => !isObject(each)), { ...rest.find(isObject), getter: true }); }
  setter(object, name, ...rest) { return this.method(object, name, rest.find((each) => !isObject(each)), { ...rest.find(isObject), setter: true }); }

  property(object, name, ...values) {
    const mock = mockProperty(object, name, values);
    return this.#keep(new Proxy(object, { get: (target, key) => (key === "mock" ? mock : target[key]) }));
  }

  module() { throw unsupported("mock.module", "hooks for ES modules"); }

  restoreAll() {
    for (const mock of this.#mocks.toReversed()) mock.restore();
  }

  reset() {
    this.restoreAll();
    this.#timers?.reset();
    this.#mocks = [];
  }
}

module.exports = { MockTracker, replaceProperty };
