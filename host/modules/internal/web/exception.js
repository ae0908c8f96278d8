// host/modules/internal/web/exception.js: what the web's interfaces throw.

const { defineHidden, defineInterface } = require("internal/properties");

// Each has the code of its place in this list, from 1. A name is also spelled as a constant, such as `NOT_FOUND_ERR`.
const legacyNames = [
  "IndexSize", "DomstringSize", "HierarchyRequest", "WrongDocument", "InvalidCharacter", "NoDataAllowed", "NoModificationAllowed",
  "NotFound", "NotSupported", "InUseAttribute", "InvalidState", "Syntax", "InvalidModification", "Namespace", "InvalidAccess",
  "Validation", "TypeMismatch", "Security", "Network", "Abort", "URLMismatch", "QuotaExceeded", "Timeout", "InvalidNodeType", "DataClone",
];

class DOMException extends Error {
  #name;

  constructor(message = "", options = "Error") {
    const hasOptions = typeof options === "object" && options !== null;
    super(`${message}`);
    this.#name = `${hasOptions ? options.name ?? "Error" : options}`;
    if (hasOptions && "cause" in options) defineHidden(this, "cause", options.cause);
  }

  get name() { return #name in this ? this.#name : "Error"; }
  get code() { return legacyNames.findIndex((name) => `${name}Error` === this.name) + 1; }
}
defineInterface(DOMException);

legacyNames.forEach((name, index) => {
  const constant = `${name.replace("InUse", "Inuse").replace(/(?<=.)[A-Z](?=[a-z])/g, "_$&").toUpperCase()}_ERR`;
  for (const holder of [DOMException, DOMException.prototype]) Object.defineProperty(holder, constant, { value: index + 1, enumerable: true });
});

module.exports = { DOMException };
