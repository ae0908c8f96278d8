#include "engine/api/c/border.h"

#include <atomic>
#include <shared_mutex>

namespace hunch::v1::c {
namespace {

struct Registry {
  HandledEngine& find(hunch_engine* handle) {
    auto found = engines.find(handle);
    if (found == engines.end()) throw std::logic_error("The engine has been destroyed, or is no engine");
    return *found->second;
  }

  std::shared_mutex mutex;
  boost::unordered_flat_map<hunch_engine*, std::unique_ptr<HandledEngine>> engines;
};

[[clang::no_destroy]] Registry registry;

}  // namespace

uintptr_t next_handle_number() {
  static std::atomic<uintptr_t> next = 1;
  return next++;
}

hunch_engine* HandledEngine::create(const Options& options) {
  auto made = std::make_unique<HandledEngine>(options);
  hunch_engine* handle = made->handle;
  std::lock_guard lock(registry.mutex);
  registry.engines.emplace(handle, std::move(made));
  return handle;
}

void HandledEngine::destroy(hunch_engine* handle) {
  std::unique_ptr<HandledEngine> doomed;  // It goes after the locks, as its finalizers may use other engines.
  std::lock_guard lock(registry.mutex);
  HandledEngine& found = registry.find(handle);
  std::unique_lock use(found.mutex_, std::try_to_lock);
  if (!use || found.uses_ != 0) throw std::logic_error("The engine is running, and so cannot be destroyed");
  doomed = std::move(registry.engines[handle]);
  registry.engines.erase(handle);
}

void HandledEngine::interrupt(hunch_engine* handle) {
  std::shared_lock lock(registry.mutex);
  registry.find(handle).engine.interrupt();
}

HandledEngine& HandledEngine::lock(hunch_engine* handle) {
  std::shared_lock lock(registry.mutex);
  HandledEngine& found = registry.find(handle);
  if (!found.mutex_.try_lock()) throw std::logic_error("Another thread is using the engine");
  return found;
}

HandledEngine::Use::Use(hunch_engine* handle) : engine(lock(handle)) { engine.uses_++; }

HandledEngine::Use::~Use() {
  engine.uses_--;
  engine.mutex_.unlock();
}

Value HandledEngine::value_of(hunch_value* value) const {
  if (!value) return {};
  auto found = values_.find(value);
  if (found == values_.end()) throw std::logic_error("The value has been released, or belongs to another engine");
  return found->second;
}

std::vector<Value> HandledEngine::values_of(hunch_value* const* values, size_t count) const {
  if (count == 0) return {};
  std::vector<Value> result;
  for (hunch_value* value : std::span(required(values, "values"), count)) result.push_back(value_of(value));
  return result;
}

hunch_value* HandledEngine::add(Value value) {
  if (value.type() == Value::Type::Undefined) return nullptr;
  auto* made = new_handle<hunch_value>();
  values_.emplace(made, std::move(value));
  return made;
}

std::string_view text_of(const char* text, size_t length) {
  if (length == 0) return {};
  required(text, "text");
  return length == HUNCH_ZERO_ENDED ? std::string_view(text) : std::string_view(text, length);
}

}  // namespace hunch::v1::c
