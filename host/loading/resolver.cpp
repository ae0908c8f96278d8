// host/loading/resolver.cpp: the search through directories and package.json files.
// A failure is thrown as a ResolveError, which Resolver's methods catch.
#include "host/loading/resolver.h"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>

#include "host/files.h"

namespace hunch {
namespace {

// The order of conditions matters.
using Json = nlohmann::ordered_json;

// clang-format off
constexpr std::string_view supported[] = {
    "assert", "assert/strict", "buffer", "console", "events", "fs", "module", "os", "path", "path/posix", "perf_hooks",
    "process", "timers", "tty", "url", "util", "util/types"};
constexpr std::string_view unsupported[] = {
    "async_hooks", "child_process", "cluster", "constants", "crypto", "dgram", "diagnostics_channel", "dns",
    "dns/promises", "domain", "fs/promises", "http", "http2", "https", "inspector", "net", "path/win32", "punycode",
    "querystring", "readline", "readline/promises", "repl", "stream", "stream/consumers", "stream/promises",
    "stream/web", "string_decoder", "sys", "timers/promises", "tls", "trace_events", "v8", "vm", "wasi",
    "worker_threads", "zlib"};
// clang-format on

struct Package {
  std::string directory;
  Json fields;

  std::string path() const { return directory + "/package.json"; }
  const Json* field(const char* name) const {
    auto found = fields.find(name);
    return found == fields.end() || found->is_null() ? nullptr : &*found;
  }
  std::string text(const char* name) const {
    const Json* value = field(name);
    return value && value->is_string() ? value->get<std::string>() : "";
  }
};

bool is_path(std::string_view specifier) {
  return specifier.starts_with('/') || specifier.starts_with("./") || specifier.starts_with("../") ||
         specifier == "." || specifier == "..";
}

// The path that a URL's text names: no query or fragment, and no percent escapes.
std::string path_from_url(std::string_view text) {
  text = text.substr(0, text.find_first_of("?#"));
  std::string path;
  for (size_t index = 0; index < text.size(); index++) {
    const char* digits = text.data() + index + 1;
    unsigned char byte = 0;
    bool is_escape = text[index] == '%' && index + 2 < text.size() &&
                     std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    path += is_escape ? static_cast<char>(byte) : text[index];
    if (is_escape) index += 2;
  }
  return path;
}

// In a specifier, `..` cancels the segment before it. The kernel would follow that segment first, if it is a link.
std::string without_dot_segments(const std::string& path) { return std::filesystem::path(path).lexically_normal(); }

bool names_a_directory(std::string_view path) {
  return path.ends_with('/') || path.ends_with("/.") || path.ends_with("/..");
}

// Such a segment would let a package's exports reach outside it.
bool has_forbidden_segment(const std::string& path) {
  std::string padded = "/" + path + "/";
  return std::ranges::any_of(std::array{"/./", "/../", "/node_modules/"},
                             [&](const char* segment) { return padded.find(segment) != std::string::npos; });
}

std::string replace_stars(std::string_view pattern, const std::string& replacement) {
  std::string result;
  for (char unit : pattern) unit == '*' ? result.append(replacement) : result.append(1, unit);
  return result;
}

}  // namespace

struct Resolver::Packages {
  const Package* in(const std::string& directory) {
    auto found = by_directory.find(directory);
    if (found == by_directory.end()) found = by_directory.emplace(directory, read(directory)).first;
    return found->second ? &*found->second : nullptr;
  }

  const Package* around(std::string directory) {
    for (; !directory.ends_with("/node_modules"); directory = directory_of(directory)) {
      if (const Package* package = in(directory)) return package;
      if (directory == directory_of(directory)) break;
    }
    return nullptr;
  }

  static std::optional<Package> read(const std::string& directory) {
    constexpr int deepest = 200;
    std::string path = directory + "/package.json";
    if (!is_file(path)) return std::nullopt;
    TextFile file = TextFile::read(path);
    auto fail = [&](const std::string& why) {
      return ResolveError{"ERR_INVALID_PACKAGE_CONFIG", "Invalid package config " + path + ": " + why};
    };
    if (!file.problem.empty()) throw fail(file.problem);
    try {
      return Package{directory, Json::parse(file.text, [&](int depth, Json::parse_event_t, Json&) {
                       return depth <= deepest ? true : throw fail("it is nested too deeply");
                     })};
    } catch (const Json::exception& error) {
      std::string_view what = error.what();
      throw fail(std::string(what.substr(what.find("] ") + 2)));
    }
  }

  std::map<std::string, std::optional<Package>> by_directory;
};

namespace {

class Search {
 public:
  Search(Resolver::Packages& packages, Requester requester)
      : packages_(packages), is_import_(requester == Requester::Import) {}

  std::string resolve(const std::string& specifier, const std::string& directory) {
    if (is_supported_module(specifier)) return specifier;
    std::string path = locate(specifier, directory);
    if (is_supported_module(path)) return path;
    if (is_file(path)) return real_path(path);
    if (specifier.starts_with("node:") || std::ranges::count(unsupported, specifier) > 0) {
      throw ResolveError{"ERR_UNKNOWN_BUILTIN_MODULE",
                         "Hunch has no built-in module '" + specifier + "'. docs/host.md lists those that it has."};
    }
    if (is_import_ && is_directory(path)) {
      throw ResolveError{"ERR_UNSUPPORTED_DIR_IMPORT",
                         "Cannot import the directory '" + specifier + "' from " + directory + "; name a file in it"};
    }
    std::string message = "Cannot find module '" + specifier + "' from " + directory;
    if (is_import_ && !path.empty() && is_file(path + ".js")) message += ". Did you mean '" + specifier + ".js'?";
    throw ResolveError{is_import_ ? "ERR_MODULE_NOT_FOUND" : "MODULE_NOT_FOUND", message};
  }

 private:
  // These give a path, which may not exist, or nothing.
  std::string locate(const std::string& specifier, const std::string& directory) {
    if (specifier.starts_with("node:") || specifier.empty()) return "";
    if (is_import_ && specifier.starts_with("file://")) return locate_path("", specifier.substr(7));
    if (is_path(specifier)) return locate_path(specifier[0] == '/' ? "" : directory + "/", specifier);
    if (specifier[0] != '#') return locate_package(specifier, directory);
    const Package* package = packages_.around(directory);
    const Json* imports = package ? package->field("imports") : nullptr;
    if (std::string path = imports ? look_up(*package, *imports, specifier) : ""; !path.empty()) return path;
    throw ResolveError{"ERR_PACKAGE_IMPORT_NOT_DEFINED", "Package import specifier \"" + specifier +
                                                             "\" is not defined in " +
                                                             (package ? package->path() : "any package.json")};
  }

  std::string locate_path(const std::string& base, const std::string& relative) {
    if (is_import_) return without_dot_segments(base + path_from_url(relative));
    std::string path = without_dot_segments(base + relative);
    std::string file = names_a_directory(base + relative) ? "" : with_extension(path);
    return file.empty() ? main_file_of(path) : file;
  }

  static std::string with_extension(const std::string& path) {
    for (const char* extension : {"", ".js", ".json"}) {
      if (is_file(path + extension)) return path + extension;
    }
    return "";
  }

  std::string main_file_of(const std::string& directory) {
    const Package* package = is_directory(directory) ? packages_.in(directory) : nullptr;
    std::string main = package ? package->text("main") : "";
    for (const std::string& candidate : {main, main + "/index", std::string("index")}) {
      std::string file = candidate.empty() ? "" : with_extension(without_dot_segments(directory + "/" + candidate));
      if (!file.empty()) return file;
    }
    return "";
  }

  std::string locate_package(const std::string& specifier, std::string directory) {
    size_t slash = specifier.find('/');
    if (specifier[0] == '@' && slash != std::string::npos) slash = specifier.find('/', slash + 1);
    std::string name = specifier.substr(0, slash);
    std::string subpath = "." + specifier.substr(name.size());
    const Package* own = packages_.around(directory);
    if (own && own->field("exports") && own->text("name") == name) return locate_export(*own, subpath);
    for (;; directory = directory_of(directory)) {
      std::string modules = directory + "/node_modules/";
      const Package* package = packages_.in(modules + name);
      if (package && package->field("exports")) return locate_export(*package, subpath);
      if (is_import_ && is_directory(modules + name)) {
        return subpath == "." ? main_file_of(modules + name) : locate_path(modules, specifier);
      }
      if (std::string path = is_import_ ? "" : locate_path(modules, specifier); !path.empty()) return path;
      if (directory == directory_of(directory)) return "";
    }
  }

  std::string locate_export(const Package& package, const std::string& subpath) {
    const Json& exports = *package.field("exports");
    bool has_subpaths = exports.is_object() && !exports.empty() && exports.begin().key().starts_with('.');
    std::string path = has_subpaths     ? look_up(package, exports, subpath)
                       : subpath == "." ? choose_target(package, exports, subpath, "").value_or("")
                                        : "";
    if (!path.empty()) return path;
    throw ResolveError{"ERR_PACKAGE_PATH_NOT_EXPORTED",
                       "Package subpath '" + subpath + "' is not defined by \"exports\" in " + package.path()};
  }

  // An exact key wins; otherwise the pattern with the most text before its `*`, and then after it.
  std::string look_up(const Package& package, const Json& table, const std::string& key) {
    if (!table.is_object()) return "";
    if (auto exact = table.find(key); exact != table.end()) return choose_target(package, *exact, key, "").value_or("");
    const Json* best = nullptr;
    std::pair<size_t, size_t> best_lengths;
    for (const auto& [pattern, target] : table.get_ref<const Json::object_t&>()) {
      size_t star = pattern.find('*');
      if (star == std::string::npos || key.size() < pattern.size()) continue;
      if (!key.starts_with(pattern.substr(0, star)) || !key.ends_with(pattern.substr(star + 1))) continue;
      if (std::pair lengths(star, pattern.size() - star - 1); !best || lengths > best_lengths) {
        best = &target;
        best_lengths = lengths;
      }
    }
    if (!best) return "";
    std::string match = key.substr(best_lengths.first, key.size() - best_lengths.first - best_lengths.second);
    if (has_forbidden_segment(match))
      throw ResolveError{"ERR_INVALID_MODULE_SPECIFIER", "Invalid module \"" + key + "\" for " + package.path()};
    return choose_target(package, *best, key, match).value_or("");
  }

  // Empty if no condition applies; an empty path if the package says `null`.
  std::optional<std::string> choose_target(const Package& package, const Json& target, const std::string& key,
                                           const std::string& match) {
    if (target.is_null()) return "";
    if (target.is_array()) return choose_fallback(package, target, key, match);
    if (target.is_object()) {
      for (const auto& [condition, inner] : target.get_ref<const Json::object_t&>()) {
        bool applies = condition == "default" || condition == "node" || condition == "module-sync" ||
                       condition == (is_import_ ? "import" : "require");
        if (auto path = applies ? choose_target(package, inner, key, match) : std::nullopt) return path;
      }
      return std::nullopt;
    }
    std::string text = target.is_string() ? target.get<std::string>() : "";
    if (text.starts_with("./") && !has_forbidden_segment(text.substr(2)))
      return package.directory + path_from_url(replace_stars(text.substr(1), match));
    if (key[0] == '#' && !text.empty() && text[0] != '#' && !is_path(text))
      return resolve(replace_stars(text, match), package.directory);
    throw ResolveError{"ERR_INVALID_PACKAGE_TARGET",
                       "Invalid target " + target.dump() + " for '" + key + "' in " + package.path()};
  }

  std::optional<std::string> choose_fallback(const Package& package, const Json& targets, const std::string& key,
                                             const std::string& match) {
    for (const Json& target : targets) {
      try {
        if (auto path = choose_target(package, target, key, match); path && !path->empty()) return path;
      } catch (const ResolveError& error) {
        if (error.code != "ERR_INVALID_PACKAGE_TARGET" || &target == &targets.back()) throw;
      }
    }
    return std::nullopt;
  }

  Resolver::Packages& packages_;
  bool is_import_;
};

}  // namespace

Resolver::Resolver() : packages_(std::make_unique<Packages>()) {}
Resolver::~Resolver() = default;

Resolved<std::string> Resolver::resolve(const std::string& specifier, const std::string& directory,
                                        Requester requester) {
  try {
    return Search(*packages_, requester).resolve(specifier, directory);
  } catch (const ResolveError& error) {
    return error;
  }
}

Resolved<ModuleFormat> Resolver::format_of(const std::string& path) {
  if (path.ends_with(".mjs") || path.ends_with(".mts")) return ModuleFormat::EsModule;
  if (path.ends_with(".cjs") || path.ends_with(".cts")) return ModuleFormat::CommonJs;
  if (path.ends_with(".json")) return ModuleFormat::Json;
  try {
    const Package* package = packages_->around(directory_of(path));
    std::string type = package ? package->text("type") : "";
    return type == "module"     ? ModuleFormat::EsModule
           : type == "commonjs" ? ModuleFormat::CommonJs
                                : ModuleFormat::DecidedBySyntax;
  } catch (const ResolveError& error) {
    return error;
  }
}

std::span<const std::string_view> supported_modules() { return supported; }

bool is_supported_module(std::string_view specifier) {
  return std::ranges::count(supported, specifier.substr(specifier.starts_with("node:") ? 5 : 0)) > 0;
}

}  // namespace hunch
