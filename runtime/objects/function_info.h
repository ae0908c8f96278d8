// runtime/objects/function_info.h: brings what the front end made into the heap.
#pragma once

#include <memory>

#include "frontend/bytecode/function_code.h"
#include "runtime/objects/function.h"

namespace hunch {

class MemoryCharge;

struct FunctionInfo::Owned {
  std::shared_ptr<const FunctionOutline> outline;
  std::shared_ptr<const FunctionCode> code;
  std::shared_ptr<MemoryCharge> source_charge;  // Shared by all the functions of one source.
};

// Without `code`, the function is compiled at its first call.
FunctionInfo* create_function_info(Realm& realm, std::shared_ptr<const FunctionOutline> outline,
                                   std::shared_ptr<const FunctionCode> code = nullptr, Cell* referrer = nullptr);

}  // namespace hunch
