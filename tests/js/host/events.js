// EventTarget and abort signals.
const heard = [];
const target = new EventTarget();
const controller = new AbortController();
const plain = (event) => heard.push(event.detail);
target.addEventListener("ping", plain, { signal: controller.signal });
target.addEventListener("ping", plain);
target.addEventListener("ping", { handleEvent: (event) => event.preventDefault() }, { once: true });
assertEqual([1, 2].map((detail) => target.dispatchEvent(new CustomEvent("ping", { detail, cancelable: true }))), [false, true]);

const either = AbortSignal.any([new AbortController().signal, controller.signal]);
either.onabort = (event) => heard.push(event.target.reason.name);
controller.abort();
controller.abort("again");
target.dispatchEvent(new CustomEvent("ping", { detail: 3 }));
assertEqual(heard, [1, 2, "AbortError"]);
assertEqual(assertThrows(DOMException, () => either.throwIfAborted()), controller.signal.reason);
assertEqual(AbortSignal.abort(null).reason, null);
assertThrows(TypeError, () => new AbortSignal());
assertThrows(TypeError, () => target.dispatchEvent({ type: "ping" }));
