// host/modules/module.js: CommonJS: the cache of modules, and the `require` that each one gets.
// Finding and compiling files is native.

const directoryOf = (path) => path.slice(0, path.lastIndexOf("/")) || "/";
let mainModule;

// Where packages are looked for. Changing the list changes nothing.
function packageFolders(directory) {
  const folders = [];
  for (let end = directory.length; end > 1; end = directory.lastIndexOf("/", end - 1)) {
    if (!directory.endsWith("/node_modules", end)) folders.push(`${directory.slice(0, end)}/node_modules`);
  }
  return [...folders, "/node_modules"];
}

function Module(id = "", parent) {
  const path = directoryOf(id);
  Object.assign(this, { id, path, exports: {}, filename: null, loaded: false, children: [], paths: packageFolders(path) });
  Object.defineProperty(this, "parent", { value: parent, writable: true, configurable: true });
}

function resolve(specifier, from) {
  if (typeof specifier !== "string" || specifier === "") {
    throw require("internal/errors").invalidArgument("id", "a string that is not empty", specifier);
  }
  return native.resolveRequire(specifier, from);
}

// Returns the exports of a resolved file or built-in module.
function load(filename, parent, isMain = false) {
  if (filename[0] !== "/") return require(filename.replace(/^node:/, ""));
  const cached = Module._cache[filename];
  if (cached) return cached.exports;
  const module = Object.assign(new Module(filename, parent), { filename });
  if (isMain) mainModule = Object.assign(module, { id: "." });
  Module._cache[filename] = module;
  parent?.children.push(module);
  try {
    (Module._extensions[filename.slice(filename.lastIndexOf("."))] ?? Module._extensions[".js"])(module, filename);
    module.loaded = true;
  } finally {
    if (!module.loaded) delete Module._cache[filename];
  }
  return module.exports;
}

function makeRequire(module) {
  const require = (specifier) => module.require(specifier);
  require.resolve = (specifier, options) => {
    const directories = options?.paths?.map((path) => load("path").resolve(path)) ?? [module.path];
    for (const directory of directories.slice(0, -1)) {
      try {
        return resolve(specifier, directory);
      } catch (error) {
        if (error.code !== "MODULE_NOT_FOUND") throw error;
      }
    }
    return resolve(specifier, directories.at(-1) ?? module.path);
  };
  require.resolve.paths = (specifier) =>
    (native.isSupportedModule(specifier) ? null : specifier.startsWith(".") ? [module.path] : packageFolders(module.path));
  return Object.assign(require, { main: mainModule, cache: Module._cache, extensions: Module._extensions });
}

function run(module, body) {
  return body.call(module.exports, module.exports, makeRequire(module), module, module.filename, module.path);
}

Module.prototype.require = function (specifier) {
  return load(resolve(specifier, this.path), this);
};
Module.prototype._compile = function (source, filename) {
  return run(this, native.compileCommonJs(filename, source));
};

function createRequire(location) {
  const isPath = typeof location === "string" && location[0] === "/";
  const filename = isPath ? location : require("url").fileURLToPath(location);
  return makeRequire(Object.assign(new Module(filename), { filename }));
}

module.exports = Object.assign(Module, {
  Module,
  createRequire,
  builtinModules: native.supportedModules(),
  isBuiltin: native.isSupportedModule,
  _cache: Object.create(null),
  _extensions: {
    __proto__: null,
    ".js"(module, filename) {
      const body = native.compileCommonJs(filename);
      if (body) run(module, body);
      else module.exports = native.requireEsModule(filename);
    },
    ".json"(module, filename) {
      module.exports = native.readJson(filename);
    },
  },
});

native.hooks.loadCommonJs = (filename, isMain) => load(filename, null, isMain);
