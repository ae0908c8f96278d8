// host/modules/path.js: POSIX paths as text. Nothing here reads the disk.

const { requireType } = require("internal/checks");
const { defineLazily } = require("internal/properties");

const checked = (path) => requireType("path", "string", path);
const isAbsolute = (path) => checked(path).startsWith("/");

function withoutTrailingSlashes(path) {
  let end = checked(path).length;
  while (path[end - 1] === "/") end--;
  return path.slice(0, end);
}

function segmentsOf(path) {
  const segments = [];
  for (const segment of path.split("/")) {
    if (segment === "" || segment === ".") continue;
    if (segment === ".." && segments.length > 0 && segments.at(-1) !== "..") segments.pop();
    else if (segment !== ".." || path[0] !== "/") segments.push(segment);
  }
  return segments;
}

function normalize(path) {
  const body = segmentsOf(checked(path)).join("/");
  if (path[0] === "/" && body === "") return "/";
  return (path[0] === "/" ? "/" : "") + (body || ".") + (path.endsWith("/") ? "/" : "");
}

function resolve(...paths) {
  const start = paths.findLastIndex(isAbsolute);
  return "/" + segmentsOf((start < 0 ? [require("process").cwd(), ...paths] : paths.slice(start)).join("/")).join("/");
}

function relative(from, to) {
  const [source, target] = [segmentsOf(resolve(from)), segmentsOf(resolve(to))];
  let shared = 0;
  while (shared < source.length && source[shared] === target[shared]) shared++;
  return [...source.slice(shared).fill(".."), ...target.slice(shared)].join("/");
}

function dirname(path) {
  const slash = withoutTrailingSlashes(path).lastIndexOf("/");
  if (slash === 1 && path[0] === "/") return "//";
  return slash > 0 ? path.slice(0, slash) : path[0] === "/" ? "/" : ".";
}

function basename(path, suffix) {
  if (suffix !== undefined) requireType("suffix", "string", suffix);
  const trimmed = withoutTrailingSlashes(path);
  const name = trimmed.slice(trimmed.lastIndexOf("/") + 1);
  return suffix && name.endsWith(suffix) && (name !== suffix || path === suffix) ? name.slice(0, -suffix.length) : name;
}

function extname(path) {
  const name = basename(path);
  const dot = name.lastIndexOf(".");
  return dot <= 0 || name === ".." ? "" : name.slice(dot);
}

function parse(path) {
  const [root, base, ext] = [isAbsolute(path) ? "/" : "", basename(path), extname(path)];
  const dir = withoutTrailingSlashes(path).includes("/") ? dirname(path) : root;
  return { root, dir, base, ext, name: base.slice(0, base.length - ext.length) };
}

function format(parts) {
  const { root = "", dir, base, name = "", ext } = requireType("pathObject", "object", parts);
  const file = base || name + (!ext ? "" : ext[0] === "." ? ext : `.${ext}`);
  return dir && dir !== root ? `${dir}/${file}` : root + file;
}

module.exports = {
  sep: "/", delimiter: ":", normalize, resolve, relative, isAbsolute, dirname, basename, extname, parse, format,
  join: (...paths) => normalize(paths.filter(checked).join("/")),
  toNamespacedPath: (path) => path,
  matchesGlob: (path, pattern) => require("internal/glob_pattern").matchesGlob(checked(path), requireType("pattern", "string", pattern)),
};
module.exports.posix = module.exports;
defineLazily(module.exports, { win32: () => require("path/win32") });
