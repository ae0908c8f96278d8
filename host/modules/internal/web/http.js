// host/modules/internal/web/http.js: Request and Response, which programs also use without a network. `fetch` rejects.

const { unsupported } = require("internal/errors");
const { defineInterface } = require("internal/properties");
const { AbortSignal } = require("internal/web/abort");
const { Blob } = require("internal/web/blob");
const { FormData, Headers } = require("internal/web/fields");
const { URLSearchParams } = require("internal/web/search_parameters");
const { coreOf } = require("internal/web/streams/shared");
const { URL } = require("internal/web/url");
const consumers = require("stream/consumers");
const { ReadableStream } = require("stream/web");

const formType = "application/x-www-form-urlencoded";

function encodeMultipart(form) {
  const boundary = `----formdata-${require("internal/crypto/random").randomUUID()}`;
  const quote = (text) => `"${text.replace(/["\r\n]/g, encodeURIComponent)}"`;
  const parts = [...form].flatMap(([name, value]) => {
    const fileLines = value instanceof Blob ? `; filename=${quote(value.name)}\r\nContent-Type: ${value.type || "application/octet-stream"}` : "";
    return [`--${boundary}\r\nContent-Disposition: form-data; name=${quote(name)}${fileLines}\r\n\r\n`, value, "\r\n"];
  });
  return [new Blob([...parts, `--${boundary}--\r\n`]).stream(), `multipart/form-data; boundary=${boundary}`];
}

// Gives [stream, media type].
function encodeBody(source) {
  if (source instanceof ReadableStream) return [source];
  if (source instanceof Blob) return [source.stream(), source.type];
  if (source instanceof FormData) return encodeMultipart(source);
  if (source instanceof URLSearchParams) return [new Blob([source]).stream(), `${formType};charset=UTF-8`];
  if (typeof source[Symbol.asyncIterator] === "function") return [ReadableStream.from(source)];
  const isBinary = ArrayBuffer.isView(source) || native.kindOf(source) === "ArrayBuffer";
  return [new Blob([source]).stream(), isBinary ? "" : "text/plain;charset=UTF-8"];
}

class Message {
  #body = null;
  #headers;

  constructor(source, headers) {
    this.#headers = new Headers(headers);
    if (source === undefined || source === null) return;
    const [stream, type] = encodeBody(source);
    this.#body = stream;
    if (type && !this.#headers.has("content-type")) this.#headers.set("content-type", type);
  }

  static copyOfBody(message) {
    if (message.#body === null) return null;
    const [kept, copy] = message.#take().tee();
    message.#body = kept;
    return copy;
  }

  #take() {
    if (this.bodyUsed || this.#body?.locked) throw new TypeError("Body is unusable: Body has already been read");
    return this.#body ?? [];
  }

  get headers() { return this.#headers; }
  get body() { return this.#body; }
  get bodyUsed() { return this.#body !== null && coreOf(this.#body).isDisturbed; }
  async arrayBuffer() { return consumers.arrayBuffer(this.#take()); }
  async bytes() { return consumers.bytes(this.#take()); }
  async text() { return consumers.text(this.#take()); }
  async json() { return consumers.json(this.#take()); }
  async blob() { return new Blob([await this.bytes()], { type: this.#headers.get("content-type") ?? "" }); }

  async formData() {
    if (!this.#headers.get("content-type")?.startsWith(formType)) throw unsupported(`formData() of any type but ${formType}`, "parser for it");
    const form = new FormData();
    for (const [name, value] of new URLSearchParams(await this.text())) form.append(name, value);
    return form;
  }
}

const requestDefaults = { cache: "default", credentials: "same-origin", integrity: "", keepalive: false, mode: "cors", redirect: "follow", referrer: "about:client", referrerPolicy: "" };

class Request extends Message {
  constructor(input, options = {}) {
    const base = input instanceof Request ? input : { ...requestDefaults, url: new URL(input).href, method: "GET" };
    const givenMethod = `${options.method ?? base.method}`;
    const method = /^(delete|get|head|options|post|put)$/i.test(givenMethod) ? givenMethod.toUpperCase() : givenMethod;
    super(options.body ?? base.body, options.headers ?? base.headers);
    if (this.body !== null && (method === "GET" || method === "HEAD")) throw new TypeError("Request with GET/HEAD method cannot have body.");
    Object.assign(this, { method, url: base.url, signal: AbortSignal.any([options.signal ?? base.signal].filter(Boolean)) });
    for (const name of Object.keys(requestDefaults)) this[name] = options[name] ?? base[name];
  }

  get duplex() { return "half"; }
  clone() { return new Request(this, { body: Message.copyOfBody(this) }); }
}

class Response extends Message {
  #details;

  constructor(body = null, options = {}) {
    const { status = 200, statusText = "", headers } = options;
    if (!(status >= 200 && status <= 599)) throw new RangeError('init["status"] must be in the range of 200 to 599, inclusive.');
    if (body !== null && [204, 205, 304].includes(status)) throw new TypeError(`Response constructor: Invalid response status code ${status}`);
    super(body, headers);
    this.#details = { status: Number(status), statusText: `${statusText}`, type: "default" };
  }

  static json(value, options) { return new Response(new Blob([JSON.stringify(value)], { type: "application/json" }), options); }
  static redirect(url, status = 302) { return new Response(null, { status, headers: { location: new URL(url).href } }); }

  static error() {
    const response = new Response();
    Object.assign(response.#details, { status: 0, type: "error" });
    return response;
  }

  get status() { return this.#details.status; }
  get statusText() { return this.#details.statusText; }
  get type() { return this.#details.type; }
  get ok() { return this.status >= 200 && this.status < 300; }
  get redirected() { return false; }
  get url() { return ""; }
  clone() { return new Response(Message.copyOfBody(this), this); }
}

defineInterface(Request, ["method", "url", "headers"]);
defineInterface(Response, ["status", "statusText", "headers", "body", "bodyUsed", "ok"]);

async function fetch() {
  throw unsupported("fetch", "network access");
}

module.exports = { FormData, Headers, Request, Response, fetch };
