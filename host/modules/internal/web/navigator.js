// host/modules/internal/web/navigator.js: the global `navigator`.

const { defineInterface } = require("internal/properties");

class Navigator {
  get hardwareConcurrency() { return native.machine().availableParallelism; }
  get language() { return new Intl.DateTimeFormat().resolvedOptions().locale; }
  get languages() { return [this.language]; }
  get platform() { return `linux ${native.machine().machine}`; }
  // Libraries read it to tell Node from a browser.
  get userAgent() { return `Node.js/${parseInt(require("process").versions.node, 10)}`; }
}
defineInterface(Navigator);

module.exports = { navigator: new Navigator() };
