// host/modules/internal/url/percents.js: percent escapes. https://url.spec.whatwg.org/#percent-encoded-bytes

// Each also has the control characters, and all beyond ASCII.
const setOf = (characters) => new RegExp(`[^ -~]+|[${characters}]`, "g");

const encodeSets = {
  control: setOf(""),
  fragment: setOf(' "<>`'),
  query: setOf(' "#<>'),
  specialQuery: setOf(" \"#<>'"),
  path: setOf(' "#<>?^`{}'),
  user: setOf(' "#<>?^`{}/:;=@[\\\\\\]|'),
  form: /[^\w*.\- ]+/g, // A space becomes `+` afterwards.
};

const escapeAll = (text) => native.encodeUtf8(text).toHex().toUpperCase().replace(/../g, "%$&");
const percentEncode = (text, set) => text.replace(set, escapeAll);

// What is not UTF-8 becomes U+FFFD, and a lone `%` stays.
function percentDecode(text) {
  return text.replace(/(?:%[\da-f]{2})+/gi, (escapes) => native.decodeUtf8(Uint8Array.fromHex(escapes.replaceAll("%", "")), false));
}

module.exports = { encodeSets, percentDecode, percentEncode };
