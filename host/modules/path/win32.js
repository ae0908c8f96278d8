// host/modules/path/win32.js: Windows paths as text. After its root, such a path follows the rules of `path`.

const { requireType } = require("internal/checks");
const posix = require("path");

const forward = (path) => requireType("path", "string", path).replaceAll("\\", "/");
const backward = (path) => path.replaceAll("/", "\\");

// `device` is such as `C:` or `//server/share`, or empty.
function split(path) {
  const text = forward(path);
  const device = /^(?:[a-z]:|\/\/[^/]+\/+[^/]+)?/i.exec(text)[0];
  const isShare = device.length > 2;
  return { device: isShare ? `/${device.replace(/\/+/g, "/")}` : device, rest: text.slice(device.length) || (isShare ? "/" : ""), length: device.length };
}

const isAbsolute = (path) => split(path).rest.startsWith("/");

function normalize(path) {
  const { device, rest } = split(path);
  return backward(device + posix.normalize(rest));
}

function join(...paths) {
  const [first = "", ...others] = paths.map(forward).filter((path) => path !== "");
  return normalize([others.length > 0 ? first.replace(/\/+$/, "") : first, ...others.map((path) => path.replace(/^\/+/, ""))].join("/"));
}

function resolve(...paths) {
  const parts = paths.map(split);
  const device = parts.findLast((part) => part.device !== "")?.device ?? "";
  const relevant = parts.filter((part) => part.device === "" || part.device.toLowerCase() === device.toLowerCase());
  return backward(device + posix.resolve(...relevant.map((part) => part.rest)));
}

function relative(from, to) {
  const [source, target] = [from, to].map((path) => resolve(path).split("\\").filter((segment) => segment !== ""));
  let shared = 0;
  while (shared < source.length && source[shared].toLowerCase() === target[shared]?.toLowerCase()) shared++;
  if (split(resolve(from)).device.toLowerCase() !== split(resolve(to)).device.toLowerCase()) return resolve(to);
  return [...source.slice(shared).fill(".."), ...target.slice(shared)].join("\\");
}

// These keep the slashes as they were written.
function parse(path) {
  const { rest, length } = split(path);
  const parts = posix.parse(rest);
  return { ...parts, root: path.slice(0, length + parts.root.length), dir: path.slice(0, length + parts.dir.length) };
}

function format(parts) {
  const { root = "", dir } = requireType("pathObject", "object", parts);
  const file = posix.format({ ...parts, root: "", dir: "" });
  return dir && dir !== root ? `${dir}\\${file}` : root + file;
}

function toNamespacedPath(path) {
  if (typeof path !== "string" || path === "") return path;
  const absolute = resolve(path);
  if (/^\\\\[^?.]/.test(absolute)) return `\\\\?\\UNC\\${absolute.slice(2)}`;
  return /^[a-z]:\\/i.test(absolute) ? `\\\\?\\${absolute}` : path;
}

module.exports = {
  sep: "\\", delimiter: ";", posix, format, isAbsolute, join, normalize, parse, relative, resolve, toNamespacedPath,
  dirname: (path) => parse(path).dir || ".",
  basename: (path, suffix) => posix.basename(forward(path).replace(/^[a-z]:/i, ""), suffix),
  extname: (path) => posix.extname(forward(path).replace(/^[a-z]:/i, "")),
  matchesGlob: (path, pattern) => posix.matchesGlob(forward(path), forward(pattern)),
};
module.exports.win32 = module.exports;
