// engine/api/c/calls.cpp: calls from C to JavaScript, and back.
#include "engine/api/c/border.h"

using namespace hunch::v1;
using namespace hunch::v1::c;

namespace {

// The handles of one call to C: those that it is lent, and those that it gives back.
class CallHandles {
 public:
  explicit CallHandles(HandledEngine& host) : host_(host) {}
  CallHandles(const CallHandles&) = delete;
  ~CallHandles() {
    for (hunch_value* handle : lent) host_.release(handle);
    for (hunch_value* handle : results) host_.release(handle);
  }

  std::vector<hunch_value*> lent;
  hunch_value* results[2] = {};

 private:
  HandledEngine& host_;
};

template <class Call>
void call_c(Call call) {
  take_last_error();
  if (call() == HUNCH_OK) return;
  if (std::exception_ptr error = take_last_error()) std::rethrow_exception(error);
  throw Error("Error", "A C function failed, and did not say why");
}

Value call_callback(HandledEngine& host, hunch_callback callback, void* data, const Value& receiver,
                    std::span<const Value> arguments) {
  CallHandles handles(host);
  for (const Value& argument : arguments) handles.lent.push_back(host.add(argument));
  hunch_value* self = handles.lent.emplace_back(host.add(receiver));
  hunch_value*& result = handles.results[0];
  call_c([&] { return callback(host.handle, data, self, handles.lent.data(), arguments.size(), &result); });
  return host.value_of(result);
}

std::optional<ModuleSource> call_loader(HandledEngine& host, hunch_module_loader loader, void* data,
                                        const std::string& specifier, const std::string& referrer) {
  CallHandles handles(host);
  hunch_value*& name = handles.results[0];
  hunch_value*& source = handles.results[1];
  call_c([&] { return loader(host.handle, data, specifier.c_str(), referrer.c_str(), &name, &source); });
  if (!source) return std::nullopt;
  return ModuleSource{name ? host.value_of(name).as<std::string>() : specifier,
                      host.value_of(source).as<std::string>()};
}

}  // namespace

hunch_status hunch_call(hunch_engine* engine, hunch_value* function, hunch_value* receiver,
                        hunch_value* const* arguments, size_t count, hunch_value** result) {
  return give_value(engine, result, [&](HandledEngine& host) {
    return host.value_of(function).apply(host.value_of(receiver), host.values_of(arguments, count));
  });
}

hunch_status hunch_construct(hunch_engine* engine, hunch_value* constructor, hunch_value* const* arguments,
                             size_t count, hunch_value** result) {
  return give_value(engine, result, [&](HandledEngine& host) {
    return detail::construct(host.value_of(constructor), host.values_of(arguments, count));
  });
}

hunch_status hunch_make_function(hunch_engine* engine, hunch_callback callback, void* data, hunch_finalizer finalizer,
                                 hunch_value** result) {
  return give_value_owning(engine, data, finalizer, result, [&](HandledEngine& host, const auto& owned) {
    required(callback, "callback");
    auto call = [&host, callback, owned](const Value& receiver, std::span<const Value> arguments) {
      return call_callback(host, callback, owned.get(), receiver, arguments);
    };
    return detail::make_function(host.engine, {.callback = call});
  });
}

hunch_status hunch_set_module_loader(hunch_engine* engine, hunch_module_loader loader, void* data,
                                     hunch_finalizer finalizer) {
  return give_value_owning(engine, data, finalizer, nullptr, [&](HandledEngine& host, const auto& owned) {
    auto load = [&host, loader, owned](const std::string& specifier, const std::string& referrer) {
      return call_loader(host, loader, owned.get(), specifier, referrer);
    };
    host.engine.set_module_loader(loader ? ModuleLoader(load) : nullptr);
    return Value();
  });
}
