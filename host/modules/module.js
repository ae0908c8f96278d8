// host/modules/module.js: CommonJS: the cache of modules, and the `require` that each one gets. Finding and compiling
// files is native. Tools replace the functions whose names begin with `_`, so each is called through `Module`.

const directoryOf = (path) => path.slice(0, path.lastIndexOf("/")) || "/";
const errors = () => require("internal/errors");
const isRelative = (specifier) => /^\.\.?(\/|$)/.test(specifier);
let mainModule;

function Module(id = "", parent = undefined) {
  Object.assign(this, { id, path: directoryOf(id), exports: {}, filename: null, loaded: false, children: [], paths: [] });
  Object.defineProperty(this, "parent", { value: parent, writable: true, configurable: true });
  parent?.children?.push(this);
}

function nodeModulePaths(given) {
  const directory = given[0] === "/" && !/\/\.|\/$/.test(given) ? given : require("path").resolve(given);
  const folders = [];
  for (let end = directory.length; end > 1; end = directory.lastIndexOf("/", end - 1)) {
    if (!directory.endsWith("/node_modules", end)) folders.push(`${directory.slice(0, end)}/node_modules`);
  }
  return [...folders, "/node_modules"];
}

function initPaths() {
  const { NODE_PATH = "", HOME } = native.environment();
  const named = NODE_PATH.split(":").filter(Boolean).map((folder) => require("path").resolve(folder));
  Module.globalPaths = HOME ? [...named, `${HOME}/.node_modules`, `${HOME}/.node_libraries`] : named;
}

const homeOf = (module) => (module?.filename ? directoryOf(module.filename) : require("process").cwd());

function resolveLookupPaths(specifier, parent) {
  if (native.isSupportedModule(specifier)) return null;
  return isRelative(specifier) ? [homeOf(parent)] : [...(parent?.paths ?? []), ...Module.globalPaths];
}

function notFound(specifier, parent) {
  const requireStack = [];
  for (let module = parent; module && requireStack.length < 100; module = module.parent) requireStack.push(module.filename ?? module.id);
  const stack = requireStack.length > 0 ? `\nRequire stack:\n- ${requireStack.join("\n- ")}` : "";
  return Object.assign(new Error(`Cannot find module '${specifier}'${stack}`), { code: "MODULE_NOT_FOUND", requireStack });
}

// False if there is none.
function find(specifier, directory, packageFolders) {
  try {
    return native.resolveRequire(specifier, directory, Object.keys(Module._extensions), packageFolders);
  } catch (error) {
    if (error.code !== "MODULE_NOT_FOUND") throw error;
    return false;
  }
}

function findFromEach(specifier, directories, foldersOf) {
  for (const given of directories) {
    const directory = require("path").resolve(given);
    const found = find(specifier, directory, foldersOf(directory));
    if (found) return found;
  }
  return false;
}

function resolveFilename(specifier, parent, isMain, options) {
  if (native.isSupportedModule(specifier)) return specifier;
  if (options?.paths !== undefined && !Array.isArray(options.paths)) throw errors().invalidValue("options.paths", "is invalid", options.paths);
  const found = options?.paths
    ? findFromEach(specifier, options.paths, (directory) => [...Module._nodeModulePaths(directory), ...Module.globalPaths])
    : find(specifier, homeOf(parent), isRelative(specifier) ? [] : Module._resolveLookupPaths(specifier, parent));
  if (!found) throw notFound(specifier, parent);
  return found;
}

function loadResolved(filename, parent, isMain) {
  const cached = Module._cache[filename];
  if (cached && !filename.startsWith("node:")) {
    if (parent?.children && !parent.children.includes(cached)) parent.children.push(cached);
    return cached.exports;
  }
  if (native.isSupportedModule(filename)) return require(filename);
  const module = new Module(filename, parent);
  if (isMain) mainModule = Object.assign(module, { id: "." });
  Module._cache[filename] = module;
  try {
    module.load(filename);
  } finally {
    if (!module.loaded) {
      delete Module._cache[filename];
      if (parent?.children?.includes(module)) parent.children.splice(parent.children.indexOf(module), 1);
    }
  }
  return module.exports;
}

// The longest that has a loader, so that `.test.js` can have its own.
function extensionOf(filename) {
  const name = filename.slice(filename.lastIndexOf("/") + 1);
  for (let dot = name.indexOf(".", 1); dot >= 0; dot = name.indexOf(".", dot + 1)) {
    if (Module._extensions[name.slice(dot)]) return name.slice(dot);
  }
  return ".js";
}

function requireSpecifier(name, specifier) {
  if (typeof specifier !== "string") throw errors().invalidArgument(name, "of type string", specifier);
  if (specifier === "") throw errors().invalidValue(name, "must be a non-empty string", specifier);
  return specifier;
}

function makeRequire(module) {
  const require = (specifier) => module.require(specifier);
  require.resolve = (specifier, options) => Module._resolveFilename(requireSpecifier("request", specifier), module, false, options);
  require.resolve.paths = (specifier) => Module._resolveLookupPaths(requireSpecifier("request", specifier), module);
  return Object.assign(require, { main: mainModule, cache: Module._cache, extensions: Module._extensions });
}

function run(module, body, filename) {
  return body.call(module.exports, module.exports, makeRequire(module), module, filename, directoryOf(filename));
}

function compile(source, filename = "") {
  return run(this, native.compileCommonJs(filename, source), filename);
}

Object.assign(Module.prototype, {
  _compile: compile,
  require(specifier) { return Module._load(requireSpecifier("id", specifier), this, false); },

  load(filename) {
    this.filename = filename;
    this.paths = Module._nodeModulePaths(directoryOf(filename));
    Module._extensions[extensionOf(filename)](this, filename);
    this.loaded = true;
  },
});

function loadJavaScript(module, filename) {
  // A tool that has replaced `_compile` wants the text, which need not be JavaScript yet.
  if (module._compile !== compile && !/\.m[jt]s$/.test(filename)) {
    return void module._compile(require("fs").readFileSync(filename, "utf8").replace(/^\ufeff/, ""), filename);
  }
  const body = native.compileCommonJs(filename);
  if (body) run(module, body, filename);
  else module.exports = native.requireEsModule(filename);
}

function createRequire(location) {
  const isPath = typeof location === "string" && location[0] === "/";
  if (!isPath && !`${location}`.startsWith("file:")) {
    throw errors().invalidValue("filename", "must be a file URL object, file URL string, or absolute path string", location);
  }
  const path = isPath ? location : require("internal/url/files").fileURLToPath(location);
  const filename = path.endsWith("/") ? `${path}noop.js` : path;
  return makeRequire(Object.assign(new Module(filename), { filename, paths: Module._nodeModulePaths(directoryOf(filename)) }));
}

function findPackageJSON(specifier, base = "./") {
  const toPath = (location) => (`${location}`.startsWith("file:") ? require("internal/url/files").fileURLToPath(location) : location);
  const directory = directoryOf(require("path").resolve(toPath(base)));
  const target = toPath(specifier);
  const candidates = isRelative(target) || target[0] === "/"
    ? nodeModulePaths(require("path").resolve(directory, target)).map((folder) => `${directoryOf(folder)}/package.json`)
    : nodeModulePaths(directory).map((folder) => `${folder}/${target}/package.json`);
  return candidates.find(require("fs").existsSync);
}

function refuseHooks() {
  throw errors().unsupported("module.register", "hooks for ES modules");
}

const compileCacheStatus = { FAILED: 0, ENABLED: 1, ALREADY_ENABLED: 2, DISABLED: 3 };
const wrapper = ["(function (exports, require, module, __filename, __dirname) { ", "\n});"];

module.exports = Object.assign(Module, {
  Module, createRequire, findPackageJSON, wrapper,
  wrap: (source) => Module.wrapper[0] + source + Module.wrapper[1],
  builtinModules: native.supportedModules(),
  isBuiltin: (name) => typeof name === "string" && native.isSupportedModule(name),
  runMain: (file = require("process").argv[1]) => Module._load(require("path").resolve(file), null, true),
  register: refuseHooks,
  syncBuiltinESMExports() { throw errors().unsupported("module.syncBuiltinESMExports", "way to rebind what has been imported"); },
  // Hunch compiles each function when it is first called, and keeps no cache.
  constants: { compileCacheStatus },
  enableCompileCache: () => ({ status: compileCacheStatus.DISABLED }),
  getCompileCacheDir: () => undefined,
  flushCompileCache() {},
  // Stacks have been mapped already, so there is no map left to apply.
  findSourceMap: () => undefined,
  _cache: Object.create(null),
  _pathCache: Object.create(null),
  _initPaths: initPaths,
  _nodeModulePaths: nodeModulePaths,
  _resolveLookupPaths: resolveLookupPaths,
  _resolveFilename: resolveFilename,
  _findPath: (specifier, folders) => findFromEach(specifier, specifier[0] === "/" ? ["/"] : folders ?? [], (folder) => [folder]),
  _load: (specifier, parent, isMain) => loadResolved(Module._resolveFilename(specifier, parent, isMain), parent, isMain),
  _preloadModules: (specifiers) => specifiers?.forEach(createRequire(`${require("process").cwd()}/`)),
  _extensions: {
    __proto__: null,
    ".js": loadJavaScript,
    ".json"(module, filename) { module.exports = native.readJson(filename); },
    ".node"(module, filename) { native.compileCommonJs(filename); },
  },
});
initPaths();

native.hooks.loadCommonJs = (filename, isMain) => loadResolved(filename, null, isMain);
native.hooks.mainModule = () => mainModule;
