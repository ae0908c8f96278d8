#include "runtime/vm.h"

#include <sys/mman.h>
#include <sys/random.h>

#include <algorithm>

#include "runtime/activity.h"
#include "runtime/heap/system_memory.h"
#include "runtime/native_stack.h"
#include "runtime/target.h"
#include "runtime/tiers.h"

namespace hunch {

constexpr size_t interpreter_stack_bytes = 4 << 20;
// One call with the most arguments, or one exit, pushes its frames without asking whether there is room.
constexpr size_t interpreter_headroom_bytes = 12 << 20;
constexpr size_t native_headroom_bytes = 256 << 10;
constexpr size_t most_native_stack_bytes = 4 << 20;

static PropertyKey well_known_symbol(Vm& vm, const char* name) {
  return Symbol::create(vm, String::from_utf8(vm, std::string("Symbol.") + name));
}

Vm::Vm() {
  attach_to_thread();
  void* stack = mmap(nullptr, interpreter_stack_bytes + interpreter_headroom_bytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (stack == MAP_FAILED) out_of_memory();
  stack_top = stack_base = static_cast<Value*>(stack);
  stack_limit = stack_base + interpreter_stack_bytes / sizeof(Value);
  HUNCH_CHECK(getrandom(random_state, sizeof(random_state), 0) > 0);
  random_state[0] |= 1;
  state<CurrentActivity>();

  Latin1* characters = nullptr;
  empty_string = interned.intern(String::uninitialized(*this, 0, characters));
  for (int unit = 0; unit <= 0xFF; unit++) {
    String* string = String::uninitialized(*this, 1, characters);
    characters[0] = static_cast<Latin1>(unit);
    latin1_strings[unit] = interned.intern(string);
  }
#define HUNCH_INTERN(name) names.name = PropertyKey::from_utf8(*this, #name);
#define HUNCH_INTERN_KEYWORD(name) names.name##_ = PropertyKey::from_utf8(*this, #name);
#define HUNCH_CREATE_SYMBOL(name) symbols.name = well_known_symbol(*this, #name);
  HUNCH_NAMES(HUNCH_INTERN)
  HUNCH_KEYWORD_NAMES(HUNCH_INTERN_KEYWORD)
  HUNCH_WELL_KNOWN_SYMBOLS(HUNCH_CREATE_SYMBOL)
  no_values = ValueArray::create(heap, 0);
  empty_scope = Scope::create(heap, nullptr, 0);
  null_prototype = heap.make<Watch>(nullptr);
  buffers_unchanged = heap.make<Assumption>();
}

Vm::~Vm() {
  heap.destroy_cells();
  munmap(stack_base, interpreter_stack_bytes + interpreter_headroom_bytes);
}

void Vm::release_memory() {
  heap.collect_and_release_memory();
  constexpr size_t step = 64 << 10;  // A multiple of any page size.
  size_t kept_bytes = ((stack_top - stack_base) * sizeof(Value) / step + 1) * step;
  char* unused = reinterpret_cast<char*>(stack_base) + kept_bytes;
  madvise(unused, interpreter_stack_bytes + interpreter_headroom_bytes - kept_bytes, MADV_DONTNEED);
}

void Vm::attach_to_thread() {
  NativeStack stack = NativeStack::of_this_thread();
  size_t size = stack.base - stack.end;
  size_t headroom = std::min(size / 2, native_headroom_bytes);
  native_stack_base = stack.base;
  native_stack_end = stack.end;
  native_stack_limit = stack.base - std::min(size - headroom, most_native_stack_bytes);
  reset_entry_limit();
  target::notice_published_code();  // Whatever was installed while another thread had this VM.
}

// A request sets its bit before it raises the limit, so none is missed.
void Vm::reset_entry_limit() {
  __atomic_store_n(&entry_limit, native_stack_limit, __ATOMIC_SEQ_CST);
  if (__atomic_load_n(&interrupts, __ATOMIC_SEQ_CST) != 0)
    __atomic_store_n(&entry_limit, UINTPTR_MAX, __ATOMIC_SEQ_CST);
}

Completion<> Vm::handle_interrupts() {
  uint32_t requests = __atomic_exchange_n(&interrupts, 0, __ATOMIC_SEQ_CST);
  reset_entry_limit();
  if (requests & raw(Interrupt::Service)) tiers->service_interrupt();
  termination |= requests & ~raw(Interrupt::Service);
  if (is_terminating()) return throw_value(Value::undefined());
  return {};
}

void Vm::trace(Tracer& tracer) {
  tracer.visit_all(exception_, empty_string, no_values, empty_scope, null_prototype, buffers_unchanged);
  states_.trace(tracer);
  if (!tracer.is_full()) return;  // The rest were born old.
  tracer.visit_range(latin1_strings);
#define HUNCH_TRACE(name) names.name.trace(tracer);
#define HUNCH_TRACE_KEYWORD(name) names.name##_.trace(tracer);
#define HUNCH_TRACE_SYMBOL(name) symbols.name.trace(tracer);
  HUNCH_NAMES(HUNCH_TRACE)
  HUNCH_KEYWORD_NAMES(HUNCH_TRACE_KEYWORD)
  HUNCH_WELL_KNOWN_SYMBOLS(HUNCH_TRACE_SYMBOL)
}

}  // namespace hunch
