// engine/api/c/errors.cpp: each thread's last error.
#include "engine/api/c/border.h"
#include "engine/api/core.h"

namespace hunch::v1::c {
namespace {

struct LastError {
  std::exception_ptr exception;
  const char* message = "";  // These two lie in the exception.
  const Error* thrown = nullptr;
};

thread_local LastError last_error;

hunch_status status_of(Terminated::Reason reason) {
  switch (reason) {
    case Terminated::Reason::Interrupt: return HUNCH_INTERRUPTED;
    case Terminated::Reason::Timeout: return HUNCH_TIMEOUT;
    case Terminated::Reason::HeapLimit: return HUNCH_HEAP_LIMIT;
  }
  unreachable();
}

hunch_status note(const std::exception& error, hunch_status status) {
  last_error = {std::current_exception(), error.what(), dynamic_cast<const Error*>(&error)};
  return status;
}

}  // namespace

hunch_status note_failure() {
  try {
    throw;
  } catch (const Error& error) {
    return note(error, HUNCH_THROWN);
  } catch (const Terminated& error) {
    return note(error, status_of(error.reason()));
  } catch (const std::logic_error& error) {
    return note(error, HUNCH_MISUSE);
  } catch (const std::exception& error) {
    return note(error, HUNCH_SYSTEM_ERROR);
  }
}

std::exception_ptr take_last_error() { return std::exchange(last_error, {}).exception; }

}  // namespace hunch::v1::c

using namespace hunch::v1;
using namespace hunch::v1::c;

const char* hunch_error_message() { return last_error.message; }

bool hunch_error_frame(size_t index, hunch_frame* frame) {
  if (!frame || !last_error.thrown || index >= last_error.thrown->stack().size()) return false;
  const Location& place = last_error.thrown->stack()[index];
  *frame = {place.function.c_str(), place.file.c_str(), place.line, place.column};
  return true;
}

hunch_status hunch_error_value(hunch_engine* engine, hunch_value** thrown) {
  return give_value(engine, thrown, [](HandledEngine& host) {
    if (!last_error.thrown) throw std::logic_error("The last error was not thrown by a script");
    auto& core = detail::Core::of(host.engine);
    return core.run_for_value(
        [&](hunch::Realm&) -> hunch::Completion<detail::RawValue> { return core.to_script_error(*last_error.thrown); });
  });
}

hunch_status hunch_throw(const char* name, const char* message) {
  return guarded([&] { throw Error(name ? name : "Error", required(message, "message")); });
}

hunch_status hunch_throw_value(hunch_engine* engine, hunch_value* thrown) {
  return with_engine(engine, [&](HandledEngine& host) {
    auto& core = detail::Core::of(host.engine);
    detail::RawValue value = core.unwrap(host.value_of(thrown));
    core.run([&](hunch::Realm& realm) -> hunch::Completion<> { return realm.vm.throw_value(value); });
  });
}
