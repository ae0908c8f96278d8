// host/modules/event_target.js: the web's events, without a tree to pass through, and the abort signals on them.

const { codedError, invalidArgument, DOMException } = require("internal/errors");

let deliver;

class Event {
  #type;
  #options;
  #target = null;
  #isRunning = false;
  #isPrevented = false;
  #isStopped = false;
  #timeStamp = performance.now();

  constructor(type, options) {
    if (arguments.length === 0) throw codedError(TypeError, "ERR_MISSING_ARGS", 'The "type" argument must be specified');
    this.#type = `${type}`;
    this.#options = { ...options };
  }

  get type() { return this.#type; }
  get target() { return this.#target; }
  get currentTarget() { return this.#isRunning ? this.#target : null; }
  get bubbles() { return Boolean(this.#options.bubbles); }
  get cancelable() { return Boolean(this.#options.cancelable); }
  get defaultPrevented() { return this.#isPrevented; }
  get timeStamp() { return this.#timeStamp; }
  preventDefault() { this.#isPrevented ||= this.cancelable; }
  stopPropagation() {}
  stopImmediatePropagation() { this.#isStopped = true; }

  static {
    // A listener that throws does not keep the event from the others. Its error is uncaught, a moment later.
    deliver = (event, target, listeners) => {
      if (event.#isRunning) throw codedError(Error, "ERR_EVENT_RECURSION", `The event "${event.type}" is already being dispatched`);
      event.#target = target;
      event.#isRunning = true;
      for (const listener of listeners) {
        if (event.#isStopped) break;
        if (listener.isRemoved) continue;
        if (listener.once) listener.remove();
        try {
          typeof listener.callback === "function" ? listener.callback.call(target, event) : listener.callback.handleEvent(event);
        } catch (error) {
          process.nextTick(() => { throw error; });
        }
      }
      event.#isRunning = event.#isStopped = false;
    };
  }
}

class CustomEvent extends Event {
  #detail;
  constructor(type, options) {
    super(...arguments);
    this.#detail = options?.detail ?? null;
  }
  get detail() { return this.#detail; }
}

const captures = (options) => Boolean(typeof options === "object" ? options?.capture : options);

class EventTarget {
  #listeners = new Set();

  #find(type, callback, options) {
    return [...this.#listeners].find((each) => each.type === `${type}` && each.callback === callback && each.capture === captures(options));
  }

  addEventListener(type, callback, options) {
    if (callback === null || callback === undefined || options?.signal?.aborted || this.#find(type, callback, options)) return;
    if (Object(callback) !== callback) throw invalidArgument("listener", "an instance of EventListener", callback);
    const remove = () => {
      listener.isRemoved = true;
      this.#listeners.delete(listener);
    };
    const listener = { type: `${type}`, callback, capture: captures(options), once: options?.once, isRemoved: false, remove };
    this.#listeners.add(listener);
    options?.signal?.addEventListener("abort", remove);
  }

  removeEventListener(type, callback, options) {
    this.#find(type, callback, options)?.remove();
  }

  dispatchEvent(event) {
    if (!(event instanceof Event)) throw invalidArgument("event", "an instance of Event", event);
    deliver(event, this, [...this.#listeners].filter((each) => each.type === event.type));
    return !event.defaultPrevented;
  }
}

const permission = Symbol();
let abort;

class AbortSignal extends EventTarget {
  #reason; // Undefined until it is aborted.
  #handler = null;
  #runHandler = (event) => this.#handler?.(event);
  #followers = [];

  constructor(key) {
    if (key !== permission) throw codedError(TypeError, "ERR_ILLEGAL_CONSTRUCTOR", "Illegal constructor");
    super();
  }

  get aborted() { return this.#reason !== undefined; }
  get reason() { return this.#reason; }
  get onabort() { return this.#handler; }
  set onabort(handler) {
    this.#handler = typeof handler === "function" ? handler : null;
    this.addEventListener("abort", this.#runHandler);
  }
  throwIfAborted() {
    if (this.aborted) throw this.#reason;
  }

  static abort(reason) {
    return abort(new AbortSignal(permission), reason);
  }

  static timeout(delay) {
    const signal = new AbortSignal(permission);
    const expire = () => abort(signal, new DOMException("The operation was aborted due to timeout", "TimeoutError"));
    require("timers").setTimeout(expire, delay).unref();
    return signal;
  }

  static any(signals) {
    const follower = new AbortSignal(permission);
    for (const signal of signals) {
      if (signal.aborted) return abort(follower, signal.reason);
      signal.#followers.push(follower);
    }
    return follower;
  }

  static {
    abort = (signal, reason = new DOMException("This operation was aborted", "AbortError")) => {
      if (signal.aborted) return signal;
      signal.#reason = reason;
      signal.dispatchEvent(new Event("abort"));
      for (const follower of signal.#followers.splice(0)) abort(follower, reason);
      return signal;
    };
  }
}

class AbortController {
  #signal = new AbortSignal(permission);
  get signal() { return this.#signal; }
  abort(reason) { abort(this.#signal, reason); }
}

module.exports = { Event, CustomEvent, EventTarget, AbortSignal, AbortController };
