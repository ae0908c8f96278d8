// host/loading/resolver.h: finds the file that a specifier names, and its format, by Node's rules.
// https://nodejs.org/api/modules.html#all-together and https://nodejs.org/api/esm.html#resolution-algorithm
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace hunch {

enum class Requester : bool { Require, Import };

// A `.js` file outside any package with a `type` is CommonJS, unless only a module could have its syntax.
enum class ModuleFormat : uint8_t { CommonJs, EsModule, Json, DecidedBySyntax };

struct ResolveError {
  std::string code;  // Node's, such as MODULE_NOT_FOUND.
  std::string message;
};

// What a program, or its command line, can change about a search.
struct SearchRules {
  std::vector<std::string> extensions{".js", ".json"};      // That `require` tries.
  std::vector<std::string> conditions;                      // Besides the usual ones.
  std::optional<std::vector<std::string>> package_folders;  // In place of each `node_modules` up to the root.
};

template <class T>
using Resolved = std::variant<T, ResolveError>;

class Resolver {
 public:
  Resolver();
  ~Resolver();

  // A real path, or a built-in module's name as it was written. `directory` is absolute.
  Resolved<std::string> resolve(const std::string& specifier, const std::string& directory, Requester requester,
                                const SearchRules& rules = {});
  Resolved<ModuleFormat> format_of(const std::string& path);

  struct Packages;

 private:
  std::unique_ptr<Packages> packages_;  // Each package.json is read once.
};

}  // namespace hunch
