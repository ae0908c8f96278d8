// host/modules/internal/unsupported.js: stand-ins for what Hunch does not have.
// A package can import one, inherit from it or promisify it. Using it throws an error that names it.

const { unsupported } = require("internal/errors");

// Gives an object with a stand-in for each of `names`. A name with a capital is a class.
function standIns(moduleName, lack, names) {
  const members = {};
  for (const name of names) {
    function standIn() { throw unsupported(`${moduleName}.${name}`, lack); }
    if (/^[A-Z]/.test(name)) Object.setPrototypeOf(standIn.prototype, require("events").prototype);
    members[name] = Object.defineProperty(standIn, "name", { value: name });
  }
  return members;
}

module.exports = { standIns };
