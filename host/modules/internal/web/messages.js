// host/modules/internal/web/messages.js: ports that pass copies of values to each other, within this one thread.

const { illegalConstructor } = require("internal/errors");
const { defineInterface } = require("internal/properties");
const { Queue } = require("internal/queue");
const { Event, EventTarget, defineHandlerProperty, listenersOf } = require("internal/web/event_target");
const { structuredClone } = require("internal/web/structured_clone");
const { setImmediate, setInterval } = require("timers");

const permission = Symbol();
const mailboxes = new WeakMap();

class MessageEvent extends Event {
  constructor(type, options = undefined) {
    super(type, options);
    const { data = null, origin = "", lastEventId = "", source = null, ports = [] } = options ?? {};
    Object.assign(this, { data, origin, lastEventId, source, ports });
  }
}

// The messages that wait for one port. As in Node, an open port with a listener keeps the program running.
class Mailbox {
  waiting = new Queue();
  isClosed = false;
  isReferenced = true;
  #port;
  #keepAlive = null;

  constructor(port) {
    this.#port = port;
    mailboxes.set(port, this);
  }

  get #isHeard() { return listenersOf(this.#port, "message").length > 0; }
  get keepsAlive() { return this.#keepAlive !== null; }

  put(message) {
    if (this.isClosed) return;
    this.waiting.push(message);
    if (this.waiting.length === 1) this.review();
  }

  // After anything has changed.
  review() {
    const isAlive = this.#isHeard && this.isReferenced && !this.isClosed;
    if (!isAlive) this.#keepAlive?.close();
    this.#keepAlive = isAlive ? this.#keepAlive ?? setInterval(() => {}, 2 ** 30) : null;
    if (this.#isHeard && this.waiting.length > 0) setImmediate(() => this.#deliver());
  }

  #deliver() {
    if (this.#isHeard && this.waiting.length > 0) this.#port.dispatchEvent(new MessageEvent("message", this.waiting.shift()));
    this.review();
  }

  close() {
    if (this.isClosed) return;
    this.isClosed = true;
    setImmediate(() => {
      while (this.#isHeard && this.waiting.length > 0) this.#deliver();
      this.review();
      this.#port.dispatchEvent(new Event("close"));
    });
  }
}

class Receiver extends EventTarget {
  #mailbox = new Mailbox(this);

  addEventListener(...values) {
    super.addEventListener(...values);
    this.#mailbox.review();
  }

  removeEventListener(...values) {
    super.removeEventListener(...values);
    this.#mailbox.review();
  }

  #setReferenced(isReferenced) {
    this.#mailbox.isReferenced = isReferenced;
    this.#mailbox.review();
    return this;
  }

  ref() { return this.#setReferenced(true); }
  unref() { return this.#setReferenced(false); }
  hasRef() { return this.#mailbox.keepsAlive; }
}
defineHandlerProperty(Receiver, "message");
defineHandlerProperty(Receiver, "messageerror");

const partners = new WeakMap();

class MessagePort extends Receiver {
  #wrappers = new WeakMap(); // Node's listeners get the data, and not the event.

  constructor(key) {
    if (key !== permission) throw illegalConstructor();
    super();
  }

  postMessage(value, options) {
    const transfer = [...(options?.transfer ?? (Array.isArray(options) ? options : []))];
    const message = { data: structuredClone(value, { transfer }), ports: transfer.filter((each) => each instanceof MessagePort) };
    mailboxes.get(partners.get(this)).put(message);
  }

  close(callback) {
    if (typeof callback === "function") this.once("close", callback);
    for (const port of [this, partners.get(this)]) mailboxes.get(port).close();
  }

  #listen(type, listener, once) {
    if (!this.#wrappers.has(listener)) this.#wrappers.set(listener, (event) => listener.call(this, event.type === "message" ? event.data : event));
    this.addEventListener(type, this.#wrappers.get(listener), { once });
    return this;
  }

  start() { mailboxes.get(this).review(); }
  on(type, listener) { return this.#listen(type, listener, false); }
  addListener(type, listener) { return this.on(type, listener); }
  once(type, listener) { return this.#listen(type, listener, true); }
  off(type, listener) { return this.removeListener(type, listener); }

  removeListener(type, listener) {
    this.removeEventListener(type, this.#wrappers.get(listener));
    return this;
  }
}

class MessageChannel {
  constructor() {
    this.port1 = new MessagePort(permission);
    this.port2 = new MessagePort(permission);
    partners.set(this.port1, this.port2).set(this.port2, this.port1);
  }
}

const openBroadcasts = new Set();

class BroadcastChannel extends Receiver {
  constructor(name) {
    super();
    Object.defineProperty(this, "name", { value: `${name}`, enumerable: true });
    openBroadcasts.add(this);
  }

  postMessage(value) {
    if (!openBroadcasts.has(this)) throw new (require("internal/web/exception").DOMException)("BroadcastChannel is closed.", "InvalidStateError");
    for (const other of openBroadcasts) {
      if (other !== this && other.name === this.name) mailboxes.get(other).put({ data: structuredClone(value) });
    }
  }

  close() {
    openBroadcasts.delete(this);
    mailboxes.get(this).close();
  }
}

function receiveMessageOnPort(port) {
  const message = mailboxes.get(port).waiting.shift();
  return message && { message: message.data };
}

for (const Type of [BroadcastChannel, MessageChannel, MessageEvent, MessagePort]) defineInterface(Type);

module.exports = { BroadcastChannel, MessageChannel, MessageEvent, MessagePort, receiveMessageOnPort };
