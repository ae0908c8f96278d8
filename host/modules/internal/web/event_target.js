// host/modules/internal/web/event_target.js: the web's events, without a tree to pass through.

const { codedError, invalidArgument, missingArguments } = require("internal/errors");
const { defineInterface } = require("internal/properties");
const { nextTick } = require("internal/ticks");

const phases = { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 };
let deliver;
let listenersOf;

function throwLater(error) {
  nextTick(() => { throw error; });
}

// A listener that throws does not keep the event from the others. Its error is uncaught, a moment later.
function callListener({ callback }, target, event) {
  try {
    const result = typeof callback === "function" ? callback.call(target, event) : callback.handleEvent?.(event);
    if (typeof result?.then === "function") result.then(undefined, throwLater);
  } catch (error) {
    throwLater(error);
  }
}

class Event {
  #type;
  #options;
  #target = null;
  #isRunning = false;
  #isPassive = false;
  #isPrevented = false;
  #isStopped = false;
  #staysAtTarget = false;
  #timeStamp = native.now();

  constructor(type, options) {
    if (arguments.length === 0) throw missingArguments("type");
    this.#type = `${type}`;
    this.#options = { bubbles: Boolean(options?.bubbles), cancelable: Boolean(options?.cancelable), composed: Boolean(options?.composed) };
  }

  get type() { return this.#type; }
  get target() { return this.#target; }
  get srcElement() { return this.#target; }
  get currentTarget() { return this.#isRunning ? this.#target : null; }
  get eventPhase() { return this.#isRunning ? phases.AT_TARGET : phases.NONE; }
  get bubbles() { return this.#options.bubbles; }
  get cancelable() { return this.#options.cancelable; }
  get composed() { return this.#options.composed; }
  get defaultPrevented() { return this.#isPrevented; }
  get returnValue() { return !this.#isPrevented; }
  get timeStamp() { return this.#timeStamp; }
  get isTrusted() { return false; }
  get cancelBubble() { return this.#staysAtTarget; }
  set cancelBubble(stays) { this.#staysAtTarget ||= Boolean(stays); }
  composedPath() { return this.#isRunning ? [this.#target] : []; }
  preventDefault() { this.#isPrevented ||= this.cancelable && !this.#isPassive; }
  stopPropagation() { this.#staysAtTarget = true; }

  stopImmediatePropagation() {
    this.#staysAtTarget = true;
    this.#isStopped = true;
  }

  initEvent(type, bubbles = false, cancelable = false) {
    if (this.#isRunning) return;
    this.#type = `${type}`;
    Object.assign(this.#options, { bubbles: Boolean(bubbles), cancelable: Boolean(cancelable) });
  }

  static {
    deliver = (event, target, listeners) => {
      if (event.#isRunning) throw codedError(Error, "ERR_EVENT_RECURSION", `The event "${event.type}" is already being dispatched`);
      event.#target = target;
      event.#isRunning = true;
      for (const listener of listeners) {
        if (event.#isStopped) break;
        if (listener.isRemoved) continue;
        if (listener.once) listener.remove();
        event.#isPassive = listener.passive;
        callListener(listener, target, event);
      }
      event.#isRunning = false;
      event.#isStopped = false;
      event.#isPassive = false;
    };
  }
}
Object.assign(Event, phases);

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
  #byType = new Map(); // Each has its listeners in order, and a map from each callback to its one or two listeners.

  #find(type, callback, options) {
    return this.#byType.get(type)?.byCallback.get(callback)?.find((each) => each.capture === captures(options));
  }

  addEventListener(givenType, callback, options) {
    if (arguments.length < 2) throw missingArguments("type", "listener");
    const type = `${givenType}`;
    if (callback === null || callback === undefined || options?.signal?.aborted || this.#find(type, callback, options)) return;
    if (Object(callback) !== callback) throw invalidArgument("listener", "an instance of EventListener", callback);
    if (!this.#byType.has(type)) this.#byType.set(type, { ordered: new Set(), byCallback: new Map() });
    const { ordered, byCallback } = this.#byType.get(type);
    const signal = options?.signal;

    function remove() {
      listener.isRemoved = true;
      ordered.delete(listener);
      const others = byCallback.get(callback).filter((each) => each !== listener);
      if (others.length === 0) byCallback.delete(callback);
      else byCallback.set(callback, others);
      signal?.removeEventListener("abort", remove);
    }

    const listener = { callback, capture: captures(options), once: options?.once, passive: Boolean(options?.passive), isRemoved: false, remove };
    ordered.add(listener);
    byCallback.set(callback, [...(byCallback.get(callback) ?? []), listener]);
    signal?.addEventListener("abort", remove);
  }

  removeEventListener(type, callback, options) { this.#find(`${type}`, callback, options)?.remove(); }

  dispatchEvent(event) {
    if (!(event instanceof Event)) throw invalidArgument("event", "an instance of Event", event);
    deliver(event, this, [...(this.#byType.get(event.type)?.ordered ?? [])]);
    return !event.defaultPrevented;
  }

  static {
    listenersOf = (target, type) => Array.from(target.#byType.get(type)?.ordered ?? [], ({ callback }) => callback);
  }
}

// Defines a property such as `onabort`.
function defineHandlerProperty(Type, type) {
  const handlers = new WeakMap();
  function runHandler(event) { return handlers.get(this)?.call(this, event); }
  Object.defineProperty(Type.prototype, `on${type}`, {
    get() { return handlers.get(this) ?? null; },
    set(handler) {
      handlers.set(this, typeof handler === "function" ? handler : null);
      if (typeof handler === "function") this.addEventListener(type, runHandler);
      else this.removeEventListener(type, runHandler);
    },
    enumerable: true,
    configurable: true,
  });
}

defineInterface(Event, ["type", "defaultPrevented", "cancelable", "timeStamp"]);
defineInterface(CustomEvent);
defineInterface(EventTarget, []);

module.exports = { CustomEvent, Event, EventTarget, defineHandlerProperty, listenersOf };
