// host/modules/internal/web/abort.js: signals that ask for work to stop. https://dom.spec.whatwg.org/#aborting-ongoing-activities

const { requireInteger, requireSignal } = require("internal/checks");
const { illegalConstructor } = require("internal/errors");
const { defineInterface } = require("internal/properties");
const { Event, EventTarget, defineHandlerProperty } = require("internal/web/event_target");
const { DOMException } = require("internal/web/exception");

const permission = Symbol();
let abort;

class AbortSignal extends EventTarget {
  #reason; // Undefined until it is aborted.
  #sources = null; // Of a signal from `any`: those that it follows, none of which follows another.
  #followers = new Set();

  constructor(key) {
    if (key !== permission) throw illegalConstructor();
    super();
  }

  get aborted() { return this.#reason !== undefined; }
  get reason() { return this.#reason; }

  throwIfAborted() {
    if (this.aborted) throw this.#reason;
  }

  static abort(reason) { return abort(new AbortSignal(permission), reason); }

  static timeout(delay) {
    const signal = new AbortSignal(permission);
    const expire = () => abort(signal, new DOMException("The operation was aborted due to timeout", "TimeoutError"));
    require("timers").setTimeout(expire, requireInteger("delay", delay, 0, 2 ** 32 - 1)).unref();
    return signal;
  }

  static any(iterable) {
    const signals = Array.from(iterable, (signal, index) => requireSignal(signal ?? null, `signals[${index}]`));
    const aborted = signals.find((signal) => signal.aborted);
    if (aborted) return AbortSignal.abort(aborted.reason);
    const follower = new AbortSignal(permission);
    follower.#sources = signals.flatMap((signal) => signal.#sources ?? signal);
    for (const source of follower.#sources) source.#followers.add(follower);
    return follower;
  }

  static {
    // All are marked before any listener runs.
    abort = (signal, reason = new DOMException("This operation was aborted", "AbortError")) => {
      if (signal.aborted) return signal;
      const affected = [signal, ...signal.#followers];
      for (const each of affected) {
        each.#reason = reason;
        for (const source of each.#sources ?? []) source.#followers.delete(each);
      }
      for (const each of affected) each.dispatchEvent(new Event("abort"));
      return signal;
    };
  }
}

class AbortController {
  #signal = new AbortSignal(permission);
  get signal() { return this.#signal; }
  abort(reason) { abort(this.#signal, reason); }
}

defineInterface(AbortSignal, ["aborted"]);
defineInterface(AbortController, ["signal"]);
defineHandlerProperty(AbortSignal, "abort");

module.exports = { AbortController, AbortSignal };
