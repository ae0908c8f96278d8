// engine/api/core.cpp: roots for the host's values, the bounds of a call, and exceptions in both directions.
#include "engine/api/core.h"

#include <cstring>

#include "frontend/support/text.h"
#include "runtime/async/jobs.h"
#include "runtime/builtins/text.h"
#include "runtime/builtins/weak.h"
#include "runtime/evaluate.h"
#include "runtime/objects/function_info.h"
#include "runtime/operations/call_site.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/error_object.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/properties.h"

namespace hunch::v1 {

struct Error::Details {
  std::string name;
  std::string message;
  std::vector<Location> stack;
  Value value;
};

Error::Error(const std::string& name, const std::string& message)
    : runtime_error(name.empty() || message.empty() ? name + message : name + ": " + message),
      details_(std::make_shared<Details>(Details{.name = name, .message = message})) {}

const std::string& Error::name() const { return details_->name; }
const std::string& Error::message() const { return details_->message; }
const std::vector<Location>& Error::stack() const { return details_->stack; }
const Value& Error::value() const { return details_->value; }

static const char* describe(Terminated::Reason reason) {
  switch (reason) {
    case Terminated::Reason::Interrupt: return "The script was interrupted";
    case Terminated::Reason::Timeout: return "The script was stopped at the time limit";
    case Terminated::Reason::HeapLimit: return "The script was stopped at the heap limit";
  }
  unreachable();
}

Terminated::Terminated(Reason reason) : runtime_error(describe(reason)), reason_(reason) {}

namespace detail {
namespace {

constexpr uint32_t stopping_interrupts = raw(Interrupt::Timeout) | raw(Interrupt::HeapLimit) | raw(Interrupt::Stop);

struct CoreLink : CustomCell {
  Core* core = nullptr;
};

Builtin error_prototype_named(std::string_view name) {
  constexpr std::pair<std::string_view, Builtin> prototypes[] = {
      {"EvalError", Builtin::EvalErrorPrototype},           {"RangeError", Builtin::RangeErrorPrototype},
      {"ReferenceError", Builtin::ReferenceErrorPrototype}, {"SyntaxError", Builtin::SyntaxErrorPrototype},
      {"TypeError", Builtin::TypeErrorPrototype},           {"URIError", Builtin::URIErrorPrototype}};
  for (auto [known, prototype] : prototypes) {
    if (name == known) return prototype;
  }
  return Builtin::ErrorPrototype;
}

// The collector takes any word of a frame for a pointer, and a new frame does not overwrite all of an old one. What a
// stopped script left on the stacks could otherwise keep the heap full.
[[gnu::noinline]] void wipe_dead_frames(Vm& vm) {
  constexpr size_t bytes = 32 << 10;
  explicit_bzero(vm.stack_top, bytes);
  if (!vm.is_stack_full()) explicit_bzero(alloca(bytes), bytes);
}

std::vector<Location> stack_of(Vm& vm, RawValue thrown) {
  std::vector<Location> stack;
  if (const SyntaxErrorLocation* place = location_of_syntax_error(vm, thrown)) {
    LineColumn position = place->source->locate(place->error.position);
    stack.push_back({"", place->source->name(), position.line, position.column});
  }
  StackTrace* trace = stack_trace_of(thrown);
  for (const StackFrame& frame : trace ? trace->frames() : std::span<const StackFrame>()) {
    const FunctionOutline& outline = frame.function->outline();
    LineColumn position = locate_frame(frame);
    stack.push_back({to_utf8(outline.display_name.empty() ? outline.name : outline.display_name),
                     outline.source->name(), position.line, position.column});
  }
  return stack;
}

}  // namespace

// A Value never tells the engine that it is gone, so any thread may drop one. The engine notices being the last owner.
class Core::Roots final : public RootSet {
 public:
  explicit Roots(Core& core) : RootSet(core.runtime().vm().heap), shared(std::make_shared<Root>(Root{&core, {}})) {}
  ~Roots() override {
    shared->core = nullptr;
    for (const auto& root : roots_) root->core = nullptr;
  }

  std::shared_ptr<Root> add(RawValue cell) {
    if (roots_.size() >= 2 * live_count_ + 64) drop_unused();
    return roots_.emplace_back(std::make_shared<Root>(Root{shared->core, cell}));
  }
  void trace(Tracer& tracer) override {
    drop_unused();
    for (const auto& root : roots_) tracer.visit(root->value);
  }

  const std::shared_ptr<Root> shared;

 private:
  void drop_unused() {
    std::erase_if(roots_, [](const auto& root) { return root.use_count() == 1; });
    live_count_ = roots_.size();
  }

  std::vector<std::shared_ptr<Root>> roots_;
  size_t live_count_ = 0;
};

HostData::~HostData() { core.discard(std::move(data)); }

Core::Core(Engine& engine, const Options& options)
    : engine(engine),
      runtime_(std::make_unique<Runtime>(EngineOptions{
          .has_jit = options.jit, .is_deterministic = options.deterministic, .max_heap_bytes = options.max_heap})),
      roots_(std::make_unique<Roots>(*this)) {
  runtime_->vm().state<CoreLink>().core = this;
  if (options.timeout.count() > 0) alarm_ = std::make_unique<Alarm>(runtime_->vm(), options.timeout);
}

Core::~Core() {
  alarm_.reset();
  roots_.reset();
  events.reset();
  modules.reset();
  runtime_.reset();
}

Core& Core::of(const Value& value) {
  if (!value.root_) throw Error("TypeError", "The value is undefined");
  if (!value.root_->core) throw std::logic_error("hunch::Value: its engine has been destroyed");
  return *value.root_->core;
}

Core& Core::of(Realm& realm) { return *realm.vm.state<CoreLink>().core; }

Value Core::wrap(RawValue value) {
  Value result;
  result.root_ = value.is_cell() ? roots_->add(value) : roots_->shared;
  result.bits_ = value.bits();
  return result;
}

RawValue Core::peek(const Value& value) {
  if (!value.root_) return RawValue::undefined();
  of(value);
  return RawValue::from_bits(value.bits_);
}

RawValue Core::unwrap(const Value& value) const {
  RawValue raw_value = peek(value);
  if (raw_value.is_cell() && value.root_->core != this)
    throw std::logic_error("hunch::Value: it belongs to another engine");
  return raw_value;
}

Core::Visit::Visit(Core& core) : core_(core) {
  if (core.is_in_listener_) throw std::logic_error("hunch::Engine: an event listener cannot use the engine");
  if (!core.runtime_) throw std::logic_error("hunch::Engine: it is being destroyed");
  if (core.depth_ > 0) {
    if (core.is_stopping()) core.throw_to_host();
    core.depth_++;
    return;
  }
  Vm& vm = core.runtime_->vm();
  // A thread's id can be used again, with another stack.
  auto here = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  if (core.thread_ != std::this_thread::get_id() || here > vm.native_stack_base || here < vm.native_stack_limit) {
    vm.attach_to_thread();
    core.thread_ = std::this_thread::get_id();
  }
  __atomic_fetch_and(&vm.interrupts, ~stopping_interrupts, __ATOMIC_SEQ_CST);
  if (core.alarm_) core.alarm_->start();
  core.depth_ = 1;
}

Core::Visit::~Visit() {
  if (--core_.depth_ > 0) return;
  Vm& vm = core_.runtime_->vm();
  if (core_.alarm_) core_.alarm_->cancel();
  clear_kept_objects(vm);
  if (uint32_t reasons = std::exchange(vm.termination, 0)) {
    vm.take_exception();
    drop_jobs(vm);
    if (reasons & raw(Interrupt::HeapLimit)) {
      wipe_dead_frames(vm);
      vm.heap.collect(Collection::Full);
    }
  }
  core_.release_garbage();
}

// A short call may be over before anything has looked for an interrupt. It may also have let go of much since.
void Core::stop_if_heap_is_full() {
  Vm& vm = runtime_->vm();
  uint32_t pending = __atomic_load_n(&vm.interrupts, __ATOMIC_RELAXED);
  if (is_stopping() || !(pending & raw(Interrupt::HeapLimit))) return;
  if (!vm.heap.has_room_for(0)) vm.termination |= raw(Interrupt::HeapLimit);
}

void Core::release_garbage() {
  while (!garbage_.empty()) std::exchange(garbage_, {}).clear();
}

void Core::call_listener(const std::function<void()>& listener) {
  if (listener_failure_) return;
  is_in_listener_ = true;
  try {
    listener();
  } catch (...) {
    listener_failure_ = std::current_exception();
    runtime_->vm().termination |= raw(Interrupt::Stop);
    runtime_->vm().request_interrupt(Interrupt::Stop);
  }
  is_in_listener_ = false;
}

Completion<> Core::describe_error(RawValue thrown, Error::Details& details) {
  Realm& realm = runtime_->realm();
  if (!thrown.is_object()) {
    details.message = thrown.is_string() ? thrown.as_string()->to_utf8() : describe_value(thrown);
    return {};
  }
  RawValue message = TRY(get(realm, thrown.as_object(), realm.names.message));
  details.message = message.is_string() ? message.as_string()->to_utf8() : describe_value(thrown);
  RawValue name = TRY(get(realm, thrown.as_object(), realm.names.name));
  if (name.is_string() && message.is_string()) details.name = name.as_string()->to_utf8();
  return {};
}

void Core::throw_to_host() {
  Vm& vm = runtime_->vm();
  if (!is_stopping()) {
    RawValue thrown = vm.take_exception();
    Error::Details details{.message = describe_value(thrown), .stack = stack_of(vm, thrown), .value = wrap(thrown)};
    // If a getter throws in its turn, the first error is still the one to report.
    if (describe_error(thrown, details).is_throw()) vm.take_exception();
    Error error(details.name, details.message);
    *error.details_ = std::move(details);
    if (!is_stopping()) throw error;
  }
  if (listener_failure_ && is_outermost()) std::rethrow_exception(std::exchange(listener_failure_, nullptr));
  using enum Terminated::Reason;
  throw Terminated(vm.termination & raw(hunch::Interrupt::HeapLimit) ? HeapLimit
                   : vm.termination & raw(hunch::Interrupt::Timeout) ? Timeout
                                                                     : Interrupt);
}

Thrown Core::throw_to_script() {
  Realm& realm = runtime_->realm();
  if (is_stopping()) return realm.vm.throw_value(RawValue::undefined());
  try {
    throw;
  } catch (const Error& error) {
    const Value& value = error.value();
    if (value.root_ && value.root_->core == this) return realm.vm.throw_value(unwrap(value));
    Builtin prototype = error_prototype_named(error.name());
    Object* thrown = make_error(realm, prototype, error.message());
    if (prototype == Builtin::ErrorPrototype && !error.name().empty() && error.name() != "Error")
      thrown->put_own(realm.names.name, realm.string(error.name()), Attributes::method());
    return realm.vm.throw_value(thrown);
  } catch (const std::exception& error) {
    return realm.vm.throw_value(make_error(realm, Builtin::ErrorPrototype, error.what()));
  } catch (...) {
    return realm.vm.throw_value(
        make_error(realm, Builtin::ErrorPrototype, "A C++ function threw an unknown exception"));
  }
}

Completion<String*> make_text(Realm& realm, std::string_view utf8) {
  TRY(check_string_length(realm, static_cast<double>(utf8.size())));
  // A short text may be the name or the command that frees a full heap.
  constexpr size_t longest_unchecked = 256;
  if (utf8.size() > longest_unchecked && !realm.heap.has_room_for(utf8.size())) {
    realm.vm.request_interrupt(Interrupt::HeapLimit);
    TRY(realm.vm.handle_interrupts());
  }
  return realm.string(utf8);
}

Completion<std::shared_ptr<const Source>> make_source(Realm& realm, const std::string& name, std::string_view utf8) {
  if (utf8.size() > String::max_length) return throw_range_error(realm, name + " is larger than 512 MiB");
  if (utf8.starts_with("\xEF\xBB\xBF")) utf8.remove_prefix(3);
  return std::make_shared<const Source>(name, to_utf16(utf8));
}

}  // namespace detail
}  // namespace hunch::v1
