// host/modules/internal/sandbox.js: a realm whose globals are the properties of a program's object, for `vm`.
// Each property of the object has an accessor on the global object. Those that either side adds are matched up before
// and after each run. In between, the global object's prototype passes unknown names on.

// As in Node, a realm's own console prints nothing.
const silentConsole = () => Object.fromEntries(Object.keys(native.console()).map((name) => [name, () => {}]));

class Sandbox {
  #object;
  #builtins; // The descriptors that the global object began with.
  #accessors = new Map(); // A getter for each key that is passed on.

  constructor(object) {
    this.realm = native.createRealm();
    const { global } = this.realm;
    this.#object = object ?? global;
    Object.defineProperty(global, "console", { value: silentConsole(), writable: true, configurable: true });
    if (object === null) return;
    this.#builtins = Object.getOwnPropertyDescriptors(global);
    Object.setPrototypeOf(global, new Proxy(Object.create(Object.getPrototypeOf(global)), {
      has: (inherited, key) => key in object || key in inherited,
      get: (inherited, key) => (key in object && !(key in Object.prototype) ? this.#read(key) : Reflect.get(inherited, key, global)),
      set: (inherited, key, value, receiver) => {
        if (receiver !== global) return Reflect.set(inherited, key, value, receiver);
        const isSet = Reflect.set(object, key, value);
        this.#passOn(key);
        return isSet;
      },
    }));
  }

  get object() { return this.#object; }

  #read(key) {
    const value = this.#object[key];
    return value === this.#object ? this.realm.global : value;
  }

  #passOn(key) {
    const object = this.#object;
    const get = () => this.#read(key);
    const set = (value) => void Reflect.set(object, key, value);
    native.redirectGlobal(this.realm, key, get, set, Object.prototype.propertyIsEnumerable.call(object, key));
    this.#accessors.set(key, get);
  }

  #isUntouched(key, descriptor) {
    if (this.#accessors.has(key)) return descriptor.get === this.#accessors.get(key);
    const original = Object.hasOwn(this.#builtins, key) ? this.#builtins[key] : null;
    return original !== null && Object.is(original.value, descriptor.value) && original.get === descriptor.get;
  }

  // What code in the realm has declared, defined or deleted.
  #takeChanges() {
    const { global } = this.realm;
    for (const key of this.#accessors.keys()) {
      if (Object.hasOwn(global, key)) continue;
      Reflect.deleteProperty(this.#object, key);
      this.#accessors.delete(key);
    }
    for (const key of Reflect.ownKeys(global)) {
      const descriptor = Object.getOwnPropertyDescriptor(global, key);
      // A builtin that is made on first use turns from an accessor into a value.
      const isBuiltinMadeLate = !this.#accessors.has(key) && Object.hasOwn(this.#builtins, key) && this.#builtins[key].get !== undefined;
      if (isBuiltinMadeLate || this.#isUntouched(key, descriptor)) continue;
      const isDeclaration = descriptor.writable && descriptor.enumerable;
      if (isDeclaration) Reflect.set(this.#object, key, descriptor.value);
      else Reflect.defineProperty(this.#object, key, descriptor);
      if (descriptor.configurable || descriptor.writable) this.#passOn(key);
      else this.#builtins[key] = descriptor;
    }
  }

  // What the program has added to its object, or deleted from it.
  #giveChanges() {
    const { global } = this.realm;
    for (const key of this.#accessors.keys()) {
      if (key in this.#object) continue;
      this.#accessors.delete(key);
      if (Object.hasOwn(this.#builtins, key)) Reflect.defineProperty(global, key, this.#builtins[key]);
      else delete global[key];
    }
    for (const key of Reflect.ownKeys(this.#object)) {
      const isFixed = Object.getOwnPropertyDescriptor(global, key)?.configurable === false;
      if (!this.#accessors.has(key) && !isFixed) this.#passOn(key);
    }
  }

  run(action) {
    if (this.#builtins === undefined) return action();
    this.#takeChanges();
    this.#giveChanges();
    try {
      return action();
    } finally {
      this.#takeChanges();
    }
  }
}

module.exports = { Sandbox };
