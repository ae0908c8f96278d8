// host/modules/internal/process/warnings.js: `process.emitWarning`.

const { isObject, requireType } = require("internal/checks");
const { nextTick } = require("internal/ticks");
const process = require("process");

function announce(warning) {
  const isSilent = process.execArgv.includes("--no-warnings") || process.env.NODE_NO_WARNINGS === "1";
  const code = warning.code ? `[${warning.code}] ` : "";
  const detail = typeof warning.detail === "string" ? `\n${warning.detail}` : "";
  if (!isSilent) native.error("%s", `(hunch:${process.pid}) ${code}${warning.name}: ${warning.message}${detail}`);
  process.emit("warning", warning);
}

function toWarning(message, { type, code, detail }) {
  const warning = new Error(requireType("warning", "string", message));
  warning.name = typeof type === "string" && type !== "" ? type : "Warning";
  if (typeof code === "string") warning.code = code;
  if (typeof detail === "string") warning.detail = detail;
  return warning;
}

function emitWarning(given, type, code) {
  const isError = Error.isError(given) || given instanceof Error;
  const warning = isError ? given : toWarning(given, isObject(type) ? type : { type, code });
  if (warning.name === "DeprecationWarning") {
    if (process.noDeprecation) return;
    if (process.throwDeprecation) return nextTick(() => { throw warning; });
  }
  nextTick(announce, warning);
}

module.exports = { emitWarning };
