// host/modules/diagnostics_channel.js: named channels on which libraries publish what they do.

const { requireType } = require("internal/checks");
const { nextTick } = require("internal/ticks");

const channels = new Map();
const stages = ["start", "end", "asyncStart", "asyncEnd", "error"];

class Channel {
  #subscribers = []; // Never changed, so that one may leave during a message.
  #stores = new Map();

  constructor(name) { this.name = name; }

  get hasSubscribers() { return this.#subscribers.length > 0 || this.#stores.size > 0; }
  subscribe(listener) { this.#subscribers = [...this.#subscribers, requireType("subscription", "function", listener)]; }
  bindStore(store, transform = (message) => message) { this.#stores.set(store, transform); }
  unbindStore(store) { return this.#stores.delete(store); }

  unsubscribe(listener) {
    const index = this.#subscribers.indexOf(listener);
    if (index >= 0) this.#subscribers = this.#subscribers.toSpliced(index, 1);
    return index >= 0;
  }

  publish(message) {
    for (const listener of this.#subscribers) {
      try {
        listener(message, this.name);
      } catch (error) {
        nextTick(() => { throw error; });
      }
    }
  }

  runStores(message, action, receiver, ...values) {
    const innermost = () => {
      this.publish(message);
      return Reflect.apply(action, receiver, values);
    };
    return [...this.#stores].reduce((inner, [store, transform]) => () => store.run(transform(message), inner), innermost)();
  }
}

function channel(name) {
  if (typeof name !== "symbol") requireType("channel", "string", name);
  if (!channels.has(name)) channels.set(name, new Channel(name));
  return channels.get(name);
}

class TracingChannel {
  constructor(source) {
    for (const stage of stages) this[stage] = typeof source === "string" ? channel(`tracing:${source}:${stage}`) : source[stage];
  }

  get hasSubscribers() { return stages.some((stage) => this[stage].hasSubscribers); }
  subscribe(listeners) { stages.filter((stage) => listeners[stage]).forEach((stage) => this[stage].subscribe(listeners[stage])); }
  unsubscribe(listeners) { return stages.filter((stage) => listeners[stage]).map((stage) => this[stage].unsubscribe(listeners[stage])).every(Boolean); }

  #fail(context, error) {
    context.error = error;
    this.error.publish(context);
  }

  #trace(context, action) {
    return this.start.runStores(context, () => {
      try {
        return action();
      } catch (error) {
        this.#fail(context, error);
        throw error;
      } finally {
        this.end.publish(context);
      }
    });
  }

  #continueWith(context, action) {
    try {
      return this.asyncStart.runStores(context, action);
    } finally {
      this.asyncEnd.publish(context);
    }
  }

  traceSync(action, context = {}, receiver = undefined, ...values) {
    return this.#trace(context, () => {
      context.result = Reflect.apply(action, receiver, values);
      return context.result;
    });
  }

  tracePromise(action, context = {}, receiver = undefined, ...values) {
    const onResult = (result) => this.#continueWith(Object.assign(context, { result }), () => result);
    const onError = (error) => {
      this.#fail(context, error);
      return this.#continueWith(context, () => Promise.reject(error));
    };
    return this.#trace(context, () => Promise.resolve(Reflect.apply(action, receiver, values)).then(onResult, onError));
  }

  traceCallback(action, position = -1, context = {}, receiver = undefined, ...values) {
    const callback = requireType("callback", "function", values.at(position));
    const traced = (error, ...results) => {
      if (error) this.#fail(context, error);
      else context.result = results[0];
      return this.#continueWith(context, () => callback(error, ...results));
    };
    return this.#trace(context, () => Reflect.apply(action, receiver, values.with(position, traced)));
  }
}

module.exports = {
  Channel, channel,
  hasSubscribers: (name) => channels.get(name)?.hasSubscribers ?? false,
  subscribe: (name, listener) => channel(name).subscribe(listener),
  unsubscribe: (name, listener) => channel(name).unsubscribe(listener),
  tracingChannel: (source) => new TracingChannel(source),
};
