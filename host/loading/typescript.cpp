#include "host/loading/typescript.h"

#include "frontend/typescript/erase.h"
#include "frontend/typescript/erased_source.h"
#include "host/host.h"
#include "runtime/activity.h"
#include "runtime/evaluate.h"
#include "runtime/operations/errors.h"

namespace hunch {

Completion<std::shared_ptr<const Source>> erase_if_typescript(Realm& realm, std::shared_ptr<const Source> source) {
  const std::string& path = source->name();
  if (!path.ends_with(".ts") && !path.ends_with(".mts") && !path.ends_with(".cts")) return source;
  if (path.find("/node_modules/") != std::string::npos) {
    return throw_coded_error(realm, "ERR_UNSUPPORTED_NODE_MODULES_TYPE_STRIPPING",
                             "Stripping types is unsupported for files under node_modules, for \"" + path + "\"");
  }
  auto erase = [&] { return typescript::erase_types(source->text(), stack_limit_of(realm.vm)); };
  typescript::Erased erased = while_parsing(realm.vm, erase);
  TRY(realm.vm.poll_interrupts());
  if (!erased.error) return typescript::make_erased_source(source, std::move(erased.javascript));
  if (erased.error->is_stack_overflow) return throw_stack_overflow(realm);
  const char* code = erased.is_unsupported ? "ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX" : "ERR_INVALID_TYPESCRIPT_SYNTAX";
  Thrown thrown = throw_coded_error(realm, code, erased.error->message, Builtin::SyntaxErrorPrototype);
  locate_pending_error(realm, source, erased.error->position);
  return thrown;
}

}  // namespace hunch
