// host/modules/internal/properties.js: the ways in which host modules put properties on their objects.

const inspectSymbol = Symbol.for("nodejs.util.inspect.custom");
const promisifySymbol = Symbol.for("nodejs.util.promisify.custom");

// Each property is computed when it is first read, so that what it needs is not loaded before.
function defineLazily(object, makers) {
  for (const [name, make] of Object.entries(makers)) {
    const settle = (value) => Reflect.defineProperty(object, name, { value, writable: true, enumerable: true, configurable: true });
    function get() {
      const value = make();
      settle(value);
      return value;
    }
    Object.defineProperty(object, name, { get, set: settle, enumerable: true, configurable: true });
  }
  return object;
}

function defineHidden(object, name, value) {
  return Object.defineProperty(object, name, { value, writable: true, enumerable: false, configurable: true });
}

// Unlike Object.assign, it copies getters as getters, which it keeps from being listed.
function defineMembers(object, members) {
  for (const name of Reflect.ownKeys(members)) {
    const descriptor = Object.getOwnPropertyDescriptor(members, name);
    Object.defineProperty(object, name, { ...descriptor, enumerable: "value" in descriptor });
  }
  return object;
}

// For the constructors that old code calls without `new`, and which therefore cannot be classes.
function inherit(Child, Parent, members = {}) {
  Object.setPrototypeOf(Child, Parent);
  Object.setPrototypeOf(Child.prototype, Parent.prototype);
  defineMembers(Child.prototype, members);
}

// Makes a class look like one of the web's: it gets a tag, and shows the getters that `shown` names.
function defineInterface(Type, shown) {
  Object.defineProperty(Type.prototype, Symbol.toStringTag, { value: Type.name, configurable: true });
  for (const name of Object.getOwnPropertyNames(Type.prototype)) {
    if (name !== "constructor") Object.defineProperty(Type.prototype, name, { enumerable: true });
  }
  if (!shown) return;
  defineHidden(Type.prototype, inspectSymbol, function (depth, options, inspect) {
    if (depth < 0) return `[${this.constructor.name}]`;
    const view = Object.fromEntries(shown.map((name) => [name, this[name]]));
    return `${this.constructor.name} ${inspect(view, options)}`;
  });
}

module.exports = { defineHidden, defineInterface, defineLazily, defineMembers, inherit, inspectSymbol, promisifySymbol };
