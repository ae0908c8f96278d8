// feedback/slots.h: what each kind of feedback slot records.
// Invariants: all zero means "never ran"; what a slot knows only widens; only the JavaScript thread touches one.
#pragma once

#include "feedback/handler.h"
#include "frontend/bytecode/operands.h"

namespace hunch {

// A set of types that an operand has had.
struct Seen {
  enum Bit : uint8_t {
    int32 = 1,
    float64 = 2,
    boolean = 4,
    nullish = 8,
    string = 16,
    symbol = 32,
    bigint = 64,
    object = 128
  };
  static constexpr uint8_t number = int32 | float64;
  static constexpr uint8_t number_or_oddball = number | boolean | nullish;

  static uint8_t bit_for(Value value) {
    if (value.is_number()) return value.is_int32() ? int32 : float64;
    if (!value.is_cell()) return value.is_boolean() ? boolean : nullish;
    return value.as_cell()->is_object() ? object : string << (raw(value.as_cell()->kind()) - raw(CellKind::String));
  }
  void add(Value value) { bits |= bit_for(value); }
  bool is_empty() const { return bits == 0; }
  bool only(uint8_t allowed) const { return (bits & ~allowed) == 0; }
  bool has(uint8_t wanted) const { return (bits & wanted) != 0; }
  std::string describe() const;

  uint8_t bits;
};

struct alignas(4) ArithmeticSlot {
  void add(uint8_t left_bits, uint8_t right_bits) { *reinterpret_cast<uint16_t*>(this) |= left_bits | right_bits << 8; }
  Seen both() const { return {static_cast<uint8_t>(left.bits | right.bits)}; }

  Seen left;
  Seen right;
  bool has_left_int32;  // Integers gave a result that is none: too large, a fraction, or -0.
  bool has_seen_long_bigint;
};

struct BranchSlot {
  ArithmeticSlot operands;
  uint32_t outcomes[2];  // How often the test was false, and true.
};

struct CaseSlot {
  uint32_t count;
};

struct LoopSlot {
  Entry osr_entry;  // Takes over the running frame, whose registers it gets as `arguments`.
  uint64_t iterations;
};

struct GlobalSlot {
  PropertyCell* cell;  // One that holds the hole if the variable is not a plain one.
};

enum class CacheState : uint8_t { Uninitialized, Monomorphic, Polymorphic, Megamorphic };
const char* name_of(CacheState state);

struct CacheEntry {
  ShapeId shape;  // Weak.
  uint32_t hits;
  Handler handler;
};

// An inline cache. Uninitialized, then monomorphic, polymorphic with up to four shapes, and megamorphic, when it uses
// the stub cache instead. A keyed site caches either indices, or the one name in `key`.
struct PropertySlot {
  static constexpr uint8_t max_entries = 4;
  enum Event : uint8_t {
    absent_element = 1,  // A hole, or an index out of bounds. For a store: one that it then filled.
    widened_elements = 2,
    index_key = 4,
    name_key = 8,
    double_key = 16,      // An index that came as a double.
    other_receiver = 32,  // Not a plain array.
    uncached = 64,        // Something that no handler covers.
    hash_table = 128,     // A dictionary, at a megamorphic site with a computed name.
  };

  CacheEntry& entry(size_t index) { return index == 0 ? first : more[index - 1]; }
  [[gnu::always_inline]] CacheEntry* find(ShapeId shape) {
    if (first.shape == shape) [[likely]]
      return &first;
    if (!more) return nullptr;
    if (more[0].shape == shape) return &more[0];
    if (more[1].shape == shape) return &more[1];
    return more[2].shape == shape ? &more[2] : nullptr;
  }
  bool has_seen(Event event) const { return (events & event) != 0; }
  void sort_by_hits();

  CacheEntry first;
  CacheEntry* more;  // The other three, once it is polymorphic.
  PropertyKey key;
  CacheState state;
  uint8_t count;
  Access access;
  uint8_t events;
  uint32_t megamorphic_hits;
};

enum class CallState : uint8_t {
  Uninitialized,
  OneTarget,
  OneBody,  // Several closures of one function, which can still be inlined.
  Several,
};

struct CallSlot {
  Cell* only_target() const { return state == CallState::Several ? nullptr : target; }

  // Weak: the function, or its FunctionInfo. With several, null or a CallTargets. For `instanceof`, an InstanceOfCache.
  Cell* target;
  uint32_t count;
  CallState state;
  bool is_forwarded;  // The callee was `call`, `apply` or a generator's `next`, and `target` is what that called.
  bool has_resumed;   // It was a generator's `next`.
  // The last callee's FeedbackVector, which the interpreter starts to fetch before it has the callee. Only a guess:
  // it is not traced, and is used only once it has compared equal to the real one.
  Cell* likely_vector;
};

struct LiteralSlot {
  Shape* shape;
  // For an object, the shapes that describe its fields. For an array, the last one made here, held weakly: if it has
  // since taken a wider kind, the next starts with that kind.
  Cell* detail;
};

template <SlotKind Kind>
struct SlotType;
#define HUNCH_SLOT_TYPE(name, size)                                                           \
  template <>                                                                                 \
  struct SlotType<SlotKind::name> {                                                           \
    using Type = name##Slot;                                                                  \
    static_assert(sizeof(Type) == (size) && alignof(Type) <= slot_alignment(SlotKind::name)); \
  };
HUNCH_SLOT_KINDS(HUNCH_SLOT_TYPE)
#undef HUNCH_SLOT_TYPE

}  // namespace hunch
