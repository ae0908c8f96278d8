// host/modules/domain.js: sends the uncaught errors of a chain of callbacks to one place. Task runners still use it.

const { AsyncLocalStorage } = require("async_hooks");
const EventEmitter = require("events");
const process = require("process");

const activeDomain = new AsyncLocalStorage();

class Domain extends EventEmitter {
  members = [];
  #outer = [];
  #onMemberError = (error) => this.#report(error, { domainThrown: false });

  #report(error, details) {
    if (Object(error) === error) Object.defineProperty(Object.assign(error, details), "domain", { value: this, writable: true, configurable: true });
    activeDomain.exit(() => this.emit("error", error));
  }

  enter() {
    this.#outer.push(activeDomain.getStore());
    activeDomain.enterWith(this);
  }

  exit() {
    if (this.#outer.length > 0) activeDomain.enterWith(this.#outer.pop());
  }

  // After a throw it is still the active one, and so gets the error if nothing catches that.
  run(action, ...values) {
    this.enter();
    const result = Reflect.apply(action, this, values);
    this.exit();
    return result;
  }

  bind(callback) {
    const domain = this;
    return function bound(...values) { return domain.run(() => Reflect.apply(callback, this, values)); };
  }

  intercept(callback) {
    const bound = this.bind(callback);
    return (error, ...values) => (error instanceof Error ? this.#report(error, { domainBound: callback, domainThrown: false }) : bound(...values));
  }

  add(emitter) {
    if (this.members.includes(emitter)) return;
    this.members.push(emitter);
    emitter.on?.("error", this.#onMemberError);
  }

  remove(emitter) {
    this.members = this.members.filter((member) => member !== emitter);
    emitter.removeListener?.("error", this.#onMemberError);
  }

  static {
    native.hooks.offerToDomain = (error) => {
      const domain = activeDomain.getStore();
      if (!domain || domain.listenerCount("error") === 0) return false;
      domain.#report(error, { domainThrown: true });
      return true;
    };
  }
}

const create = () => new Domain();
const active = { get: () => activeDomain.getStore() ?? null, enumerable: true, configurable: true };
Object.defineProperty(process, "domain", active);

module.exports = Object.defineProperty({ Domain, create, createDomain: create }, "active", active);
