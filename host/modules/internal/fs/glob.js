// host/modules/internal/fs/glob.js: finds the paths that match patterns. `**` does not follow links.

const { requireType } = require("internal/checks");
const { textOf, toPath } = require("internal/fs/arguments");
const { statDirectory } = require("internal/fs/directories");
const { Dirent, toStats } = require("internal/fs/entries");
const { attempt, hasFailed } = require("internal/fs/steps");
const { anyDepth, compileGlob, matchesGlob } = require("internal/glob_pattern");
const path = require("path");

class Search {
  found = new Map(); // A Dirent for each path.

  constructor({ cwd = ".", exclude, withFileTypes = false }) {
    this.root = path.resolve(textOf(toPath(cwd, "options.cwd")));
    this.exclude = exclude;
    this.withFileTypes = withFileTypes;
  }

  isExcluded(place, entry) {
    if (typeof this.exclude === "function") return this.exclude(this.withFileTypes ? entry : place);
    return this.exclude?.some((pattern) => matchesGlob(place, pattern) || matchesGlob(path.resolve(this.root, place), pattern));
  }

  *list(place) {
    const directory = path.resolve(this.root, place);
    const result = yield attempt("scandir", directory, true);
    const entries = hasFailed(result) ? [] : result.map(({ name, mode }) => new Dirent(name, mode, directory));
    return entries.filter((entry) => !this.isExcluded(path.join(place, entry.name), entry));
  }

  *add(place) {
    const absolute = path.resolve(this.root, place);
    const result = yield attempt("lstat", absolute);
    if (hasFailed(result)) return;
    const entry = new Dirent(path.basename(absolute), toStats(result).mode, path.dirname(absolute));
    if (!this.isExcluded(place, entry)) this.found.set(place, entry);
  }

  *visit(place, [segment, ...rest]) {
    if (segment === undefined) return yield* this.add(place);
    if (segment === "" && !(yield* statDirectory(path.resolve(this.root, place)))) return;
    if (typeof segment === "string") return yield* this.visit(path.join(place, segment), rest);
    if (segment === anyDepth) yield* this.visit(place, rest);
    for (const entry of yield* this.list(place)) {
      const inner = path.join(place, entry.name);
      if (segment !== anyDepth) {
        if (segment.test(entry.name)) yield* this.visit(inner, rest);
      } else if (!entry.name.startsWith(".")) {
        if (entry.isDirectory()) yield* this.visit(inner, [anyDepth, ...rest]);
        else if (rest.length === 0) this.found.set(inner, entry);
      }
    }
  }
}

function* glob(patterns, options = {}) {
  const search = new Search(requireType("options", "object", options));
  for (const pattern of [patterns].flat().map((each) => requireType("pattern", "string", each))) {
    for (const segments of compileGlob(pattern)) yield* search.visit(pattern.startsWith("/") ? "/" : ".", segments);
  }
  return [...(search.withFileTypes ? search.found.values() : search.found.keys())];
}

module.exports = { glob };
