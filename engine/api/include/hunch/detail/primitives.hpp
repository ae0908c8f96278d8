// hunch/detail/primitives.hpp: the library's functions on which the templates rest. Not for direct use.
#pragma once

#include <typeindex>

namespace HUNCH_API_NAMESPACE::detail {

enum class Element { Byte, Int8, Uint8, Int16, Uint16, Int32, Uint32, Int64, Uint64, Float32, Float64 };

using Callback = std::function<Value(const Value& receiver, std::span<const Value> arguments)>;
using Factory = std::function<std::shared_ptr<void>(std::span<const Value> arguments)>;

using HeldValuesOf = std::function<std::span<const Value>(void* object)>;

// See direct_calls.hpp.
struct DirectEntry {
  static constexpr size_t most_parameters = 8;
  void (*code)() = nullptr;
  void* callable = nullptr;
  std::vector<bool> is_boolean;  // For each parameter.
};

// Without a callback it stands for none.
struct Function {
  size_t length = 0;
  Callback callback;
  DirectEntry direct;
};

struct Member {
  std::type_index type;
  std::string name;
  bool is_static;
};

// Where and how a data member is stored in its object.
struct Storage {
  Element element;
  bool is_boolean;
  ptrdiff_t offset;
};

struct Upcast {
  const std::type_info* base;
  void* (*cast)(void* object);
  std::optional<ptrdiff_t> offset;  // Empty for a virtual base.
};

// Of a polymorphic object: the one of which it is a base.
struct WholeObject {
  const std::type_info* type = nullptr;
  void* address = nullptr;
};

HUNCH_API Value make_null(Engine& engine);
HUNCH_API Value make_boolean(Engine& engine, bool value);
HUNCH_API Value make_number(Engine& engine, double value);
HUNCH_API Value make_signed(Engine& engine, int64_t value);
HUNCH_API Value make_unsigned(Engine& engine, uint64_t value);
HUNCH_API Value make_string(Engine& engine, std::string_view text);
HUNCH_API Value make_array(Engine& engine, std::span<const Value> elements);
HUNCH_API Value make_function(Engine& engine, Function function);
HUNCH_API PromiseParts make_promise(Engine& engine);
HUNCH_API Value make_view(Engine& engine, Element element, std::span<std::byte> bytes, std::shared_ptr<void> owner);
HUNCH_API Value make_instance(Engine& engine, std::type_index type, std::shared_ptr<void> object,
                              WholeObject whole = {});

HUNCH_API bool read_boolean(const Value& value);
HUNCH_API double read_number(const Value& value);
HUNCH_API int64_t read_signed(const Value& value, int64_t lowest, int64_t highest);
HUNCH_API uint64_t read_unsigned(const Value& value, uint64_t highest);
HUNCH_API std::string read_string(const Value& value);
HUNCH_API std::vector<Value> read_array(const Value& value);
HUNCH_API std::span<std::byte> read_view(const Value& value, Element element);
HUNCH_API std::shared_ptr<void> read_instance(const Value& value, std::type_index type);
HUNCH_API void require_function(const Value& value);

// Lasts while a container is copied to the host. A script can put one large value in it many times at no cost, so the
// strings and arrays that are read meanwhile may together be no larger than the heap's limit.
class HUNCH_API CopyInProgress {
 public:
  explicit CopyInProgress(const Value& container);
  CopyInProgress(const CopyInProgress&) = delete;
  ~CopyInProgress();

  void count(size_t bytes) const;

 private:
  Core& core_;
};

HUNCH_API void assign(const Value& object, std::string_view name, const Value& value);
HUNCH_API void assign(const Value& object, size_t index, const Value& value);
// Unlike an assignment, it gives `__proto__` no meaning.
HUNCH_API void define(const Value& object, std::string_view name, const Value& value);
HUNCH_API Value construct(const Value& constructor, std::span<const Value> arguments);
HUNCH_API Value call_with_numbers(const Value& function, std::span<const double> arguments);

HUNCH_API void define_class(Engine& engine, std::type_index type, const std::string& name,
                            std::optional<Upcast> to_base);
HUNCH_API void define_factory(Engine& engine, std::type_index type, Factory factory);
HUNCH_API void define_held_values(Engine& engine, std::type_index type, HeldValuesOf values_of);
HUNCH_API void define_method(Engine& engine, const Member& member, Function method);
HUNCH_API void define_accessor(Engine& engine, const Member& member, Function getter, Function setter,
                               std::optional<Storage> storage = std::nullopt);

// For a direct call. Giving the receiver to the last step keeps it on the stack, and so alive, until then.
struct FunctionRecord;
HUNCH_API Engine& engine_of(FunctionRecord& function);
HUNCH_API void* receiver_of(FunctionRecord& function, uint64_t receiver);
HUNCH_API uint64_t finish_direct_call(FunctionRecord& function, uint64_t receiver, double result);
HUNCH_API uint64_t finish_direct_call(FunctionRecord& function, uint64_t receiver, bool result);
HUNCH_API uint64_t finish_direct_call(FunctionRecord& function, uint64_t receiver, const Value& result);
HUNCH_API uint64_t fail_direct_call(FunctionRecord& function);  // From a `catch`.

}  // namespace HUNCH_API_NAMESPACE::detail
