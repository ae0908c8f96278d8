// frontend/module_description.h: what linking needs to know about a module: its imports, its exports and its scope.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "frontend/bytecode/function_code.h"

namespace hunch {

struct ImportAttribute {
  std::u16string key;
  std::u16string value;
  bool operator==(const ImportAttribute&) const = default;
};

struct ModuleRequest {
  std::u16string specifier;
  std::vector<ImportAttribute> attributes;  // Sorted by key.
  SourceOffset position{};
};

// A name in another module.
struct ImportedName {
  uint32_t request = 0;                // Into ModuleDescription::requests.
  std::optional<std::u16string> name;  // Empty for the namespace.
  SourceOffset position{};
};

struct ModuleDescription {
  // The linker stores the namespace, or else an ImportBinding, at `scope_index`.
  struct Import {
    ImportedName from;
    uint32_t scope_index = 0;
  };
  struct LocalExport {
    std::u16string name;
    uint32_t scope_index = 0;
    bool is_assigned_once = false;  // In the sense of GetScopedConstant.
  };
  struct IndirectExport {
    std::u16string name;
    ImportedName from;
  };

  std::vector<ModuleRequest> requests;
  std::vector<Import> imports;
  std::vector<LocalExport> local_exports;
  std::vector<IndirectExport> indirect_exports;
  std::vector<uint32_t> star_exports;  // Into `requests`.

  uint32_t scope_size = 0;
  // Run in the module's scope while linking: creates the hoisted functions and sets each `var` to undefined.
  std::shared_ptr<const FunctionOutline> hoisting;
};

}  // namespace hunch
