// host/loading/resolver.cpp: the search through directories and package.json files.
// A failure is thrown as a ResolveError, which Resolver's methods catch.
#include "host/loading/resolver.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <ranges>

#include "host/builtin_modules.h"
#include "host/files.h"
#include "host/loading/json_text.h"
#include "host/loading/urls.h"

namespace hunch {
namespace {

// The order of conditions matters. nlohmann's own ordered map searches at each insertion, which is slow for a large
// `exports`. This one only appends, and the last of two equal keys is found.
template <class Key, class Mapped, class... Rest>
struct AppendingMap : nlohmann::ordered_map<Key, Mapped, Rest...> {
  using nlohmann::ordered_map<Key, Mapped, Rest...>::ordered_map;
  Mapped& operator[](const Key& key) { return this->emplace_back(key, Mapped()).second; }
};
using Json = nlohmann::basic_json<AppendingMap>;

const Json* find_member(const Json& object, const std::string& key) {
  if (!object.is_object()) return nullptr;
  for (const auto& [name, value] : object.get_ref<const Json::object_t&>() | std::views::reverse) {
    if (name == key) return &value;
  }
  return nullptr;
}

struct Package {
  std::string directory;
  Json fields;

  std::string path() const { return directory + "/package.json"; }
  const Json* field(const char* name) const {
    const Json* value = find_member(fields, name);
    return value && !value->is_null() ? value : nullptr;
  }
  const Json* exports() const {
    const Json* value = field("exports");
    return value && (value->is_string() || value->is_structured()) ? value : nullptr;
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

// In a specifier, `..` cancels the segment before it. The kernel would follow that segment first, if it is a link.
std::string without_dot_segments(const std::string& path) { return std::filesystem::path(path).lexically_normal(); }

bool names_a_directory(std::string_view path) {
  return path.ends_with('/') || path.ends_with("/.") || path.ends_with("/..");
}

// Such a segment would let a package's exports reach outside it.
bool has_forbidden_segment(const std::string& path) {
  std::string padded = "/" + decode_percents(path) + "/";
  std::ranges::replace(padded, '\\', '/');
  for (char& unit : padded) unit = static_cast<char>(std::tolower(static_cast<unsigned char>(unit)));
  return std::ranges::any_of(std::array{"/./", "/../", "/node_modules/"},
                             [&](const char* segment) { return padded.find(segment) != std::string::npos; });
}

bool has_escaped_slash(std::string_view specifier) {
  std::string_view path = specifier.substr(0, specifier.find_first_of("?#", 1));
  return std::ranges::any_of(std::array{"%2f", "%2F"},
                             [&](const char* escape) { return path.find(escape) != path.npos; });
}

ResolveError invalid_specifier(const std::string& specifier, const std::string& why) {
  return {"ERR_INVALID_MODULE_SPECIFIER", "Invalid module \"" + specifier + "\": " + why};
}

bool are_keys_alike(const Json& exports, bool are_subpaths) {
  auto is_alike = [&](const auto& member) { return member.first.starts_with('.') == are_subpaths; };
  return std::ranges::all_of(exports.get_ref<const Json::object_t&>(), is_alike);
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
    if (found != by_directory.end()) return &found->second;
    // That there is none is not remembered, as a program may install a package and then load it.
    std::optional<Package> package = read(directory);
    return package ? &by_directory.emplace(directory, std::move(*package)).first->second : nullptr;
  }

  const Package* around(std::string directory) {
    for (; !directory.ends_with("/node_modules"); directory = directory_of(directory)) {
      if (const Package* package = in(directory)) return package;
      if (directory == directory_of(directory)) break;
    }
    return nullptr;
  }

  static std::optional<Package> read(const std::string& directory) {
    constexpr size_t deepest = 200;
    std::string path = directory + "/package.json";
    if (!is_file(path)) return std::nullopt;
    TextFile file = TextFile::read(path);
    auto fail = [&](const std::string& why) {
      return ResolveError{"ERR_INVALID_PACKAGE_CONFIG", "Invalid package config " + path + ": " + why};
    };
    if (!file.problem.empty()) throw fail(file.problem);
    try {
      if (nesting_depth_of(file.text) > deepest) throw fail("it is nested too deeply");
      return Package{directory, Json::parse(without_lone_surrogates(std::move(file.text)))};
    } catch (const Json::exception& error) {
      std::string_view what = error.what();
      throw fail(std::string(what.substr(what.find("] ") + 2)));
    }
  }

  std::map<std::string, Package> by_directory;
};

namespace {

class Search {
 public:
  Search(Resolver::Packages& packages, Requester requester, const SearchRules& rules)
      : packages_(packages), rules_(rules), is_import_(requester == Requester::Import) {}

  std::string resolve(const std::string& specifier, const std::string& directory) {
    if (is_public_module(specifier)) return specifier;
    std::string path = locate(specifier, directory);
    if (is_public_module(path)) return path;
    if (is_file(path)) return real_path(path);
    if (specifier.starts_with("node:")) {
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
    if (is_import_ && has_escaped_slash(specifier)) throw invalid_specifier(specifier, "it has an encoded \"/\"");
    if (is_import_ && specifier.starts_with("file:")) return without_dot_segments(path_of_file_url(specifier));
    if (is_import_ && specifier.find("://") < specifier.find('/')) {
      throw ResolveError{"ERR_UNSUPPORTED_ESM_URL_SCHEME",
                         "Only file:, data: and node: URLs can be imported. Received '" + specifier + "'"};
    }
    if (is_path(specifier)) return locate_path(specifier[0] == '/' ? "" : directory + "/", specifier);
    if (specifier[0] != '#') return locate_package(specifier, directory);
    const Package* package = packages_.around(directory);
    const Json* imports = package ? package->field("imports") : nullptr;
    if (!imports && !is_import_) return locate_package(specifier, directory);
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

  std::string with_extension(const std::string& path) const {
    if (is_file(path)) return path;
    for (const std::string& extension : rules_.extensions) {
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

  std::string locate_package(const std::string& specifier, const std::string& directory) {
    size_t slash = specifier.find('/');
    if (is_import_ && specifier[0] == '@' && slash == std::string::npos)
      throw invalid_specifier(specifier, "a scope is no package");
    if (specifier[0] == '@' && slash != std::string::npos) slash = specifier.find('/', slash + 1);
    std::string name = specifier.substr(0, slash);
    std::string subpath = "." + specifier.substr(name.size());
    const Package* own = packages_.around(directory);
    if (own && own->exports() && own->text("name") == name) return locate_export(*own, subpath);
    for (const std::string& folder : package_folders(directory)) {
      std::string modules = folder + "/";
      const Package* package = packages_.in(modules + name);
      if (package && package->exports()) return locate_export(*package, subpath);
      if (is_import_ && is_directory(modules + name)) {
        return subpath == "." ? main_file_of(modules + name) : locate_path(modules, specifier);
      }
      if (std::string path = is_import_ ? "" : locate_path(modules, specifier); !path.empty()) return path;
    }
    return "";
  }

  std::vector<std::string> package_folders(std::string directory) const {
    if (rules_.package_folders) return *rules_.package_folders;
    std::vector<std::string> folders;
    for (;; directory = directory_of(directory)) {
      folders.push_back(directory + "/node_modules");
      if (directory == directory_of(directory)) return folders;
    }
  }

  std::string locate_export(const Package& package, const std::string& subpath) {
    const Json& exports = *package.exports();
    bool has_subpaths = exports.is_object() && !exports.empty() && exports.begin().key().starts_with('.');
    if (exports.is_object() && !are_keys_alike(exports, has_subpaths)) {
      throw ResolveError{"ERR_INVALID_PACKAGE_CONFIG",
                         "Invalid package config " + package.path() + ": \"exports\" mixes subpaths with conditions"};
    }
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
    if (const Json* exact = find_member(table, key)) return choose_target(package, *exact, key, "").value_or("");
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
                       condition == (is_import_ ? "import" : "require") ||
                       std::ranges::count(rules_.conditions, condition) > 0;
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
    bool has_null = targets.empty();
    for (const Json& target : targets) {
      try {
        std::optional<std::string> path = choose_target(package, target, key, match);
        if (path && !path->empty()) return path;
        has_null |= path.has_value();
      } catch (const ResolveError& error) {
        if (error.code != "ERR_INVALID_PACKAGE_TARGET" || &target == &targets.back()) throw;
      }
    }
    return has_null ? std::optional<std::string>("") : std::nullopt;
  }

  Resolver::Packages& packages_;
  const SearchRules& rules_;
  bool is_import_;
};

}  // namespace

Resolver::Resolver() : packages_(std::make_unique<Packages>()) {}
Resolver::~Resolver() = default;

Resolved<std::string> Resolver::resolve(const std::string& specifier, const std::string& directory, Requester requester,
                                        const SearchRules& rules) {
  try {
    return Search(*packages_, requester, rules).resolve(specifier, directory);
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

}  // namespace hunch
