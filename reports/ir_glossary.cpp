// reports/ir_glossary.cpp: two tables. A test holds the first to the optimizer's list of operations.
#include "reports/ir_glossary.h"

namespace hunch {
namespace {

struct Entry {
  std::string_view words;
  std::string_view meaning;
};

constexpr Entry notation[] = {
    {"v3:Int32", "Value number 3, and how it is held. Each value is computed in one place."},
    {"Tagged", "Any JavaScript value, in 64 bits. Int32, Float64 and Bool are bare; Word is an address or a count."},
    {"box(v3)", "v3 as a Tagged value. That allocates nothing."},
    {"b2", "Block number 2: instructions that run in a row"},
    {"guard 4: REASON", "If this test fails, the interpreter takes over. `hunch deopts` has the same numbers."},
    {"hoisted", "The guard has been moved out of a loop."},
    {"slow path", "The code makes no bet here, and calls the runtime for the general case."},
    {"quick, thorough", "Code that was made at once, and code from LLVM for what stayed hot"},
};

constexpr Entry operations[] = {
    {"Parameter Argument Constant", "What the function is given, and values that are known in advance"},
    {"Phi", "The value from whichever block came before"},
    {"Box FrameState VirtualObject", "What a failed guard needs: variables, and objects that were never allocated"},
    {"Refine RefineBy InBounds OfFunction", "The same value, of which more is known by now. No code."},
    {"GuardType GuardInt32 GuardNumber", "Bets on a value's type"},
    {"GuardShape", "Bets on an object's properties and prototype, or on an array's kind"},
    {"GuardFunction GuardValue Guard", "Bet on the function that is called, on one value, or on a condition"},
    {"GuardBounds GuardPresent", "Bet that an index is in bounds, and that the element is no hole"},
    {"CheckedAdd CheckedSubtract CheckedMultiply CheckedDivide CheckedRemainder CheckedToInt32",
     "Arithmetic that bets on a 32-bit integer as its result"},
    {"IntAdd IntSubtract IntMultiply IntDivide IntMin IntMax CountLeadingZeros",
     "Integer arithmetic that needs no test"},
    {"BitAnd BitOr BitXor ShiftLeft ShiftRight ShiftRightUnsigned", "& | ^ << >> >>>"},
    {"FloatAdd FloatSubtract FloatMultiply FloatDivide FloatMin FloatMax FloatNegate FloatAbs FloatSqrt",
     "Arithmetic on doubles"},
    {"FloatFloor FloatCeil FloatTrunc FloatRound RoundToFloat32 Truncate ClampToByte", "Ways to round a double"},
    {"UnboxInt32 UnboxNumber Int32ToFloat64 Uint32ToFloat64 BoolToInt32 Int32ToWord WordToInt32 PurifyNaN",
     "The same value, held in another way"},
    {"Equal Less LessEqual UnsignedLess Not Select", "Comparisons of known types, ! and ?:"},
    {"StrictEqual ToBoolean", "=== and truthiness, of values whose types are not known"},
    {"HasType HasShape HasElement IsBoxedInt32 HasThrown", "Tests that choose a branch, and bet on nothing"},
    {"LoadField StoreField", "A property at a fixed offset, or a variable that a closure has captured"},
    {"AddField StoreShape", "Add a property, and give the object its next shape"},
    {"LoadElement StoreElement", "An array's element"},
    {"LoadBytes LoadTyped StoreTyped", "A typed array's memory, and one of its elements"},
    {"Characters LoadCodeUnit FromCodeUnit", "A string's characters, one of them, and a string of one"},
    {"ProbeStubCache", "Looks a property up in the table that all megamorphic sites share"},
    {"Allocate", "Makes an object. One that is missing here has been optimized away."},
    {"Barrier BarrierForAll", "Tell the collector of a store into an old object"},
    {"CallEntry ConstructEntry ValueList", "Call a JavaScript function that was not inlined, and list its arguments"},
    {"Call CallLeaf CallPure", "Call the runtime, which can run JavaScript; cannot; or changes nothing at all"},
    {"CountHotness", "Quick code counts its runs, to ask for thorough code."},
    {"PollInterrupt", "A loop looks for Ctrl-C and for limits."},
    {"Assert", "A test that --verify has added"},
    {"Goto Branch Switch Return Unreachable", "End a block"},
    {"Deoptimize", "Leaves for the interpreter, as on a path that has never run"},
};

// By the name of the function that is called, without its namespace.
constexpr Entry slow_paths[] = {
    {"load_named", "a load that no guard covers"},
    {"load_super", "a load from `super` that no guard covers"},
    {"load_keyed", "a load by a key that is not always an index or one name"},
    {"load_megamorphic", "a load from many shapes"},
    {"load_keyed_megamorphic", "a load by many keys, or from many shapes"},
    {"store_named", "a store that no guard covers"},
    {"store_keyed", "a store by a key that is not always an index or one name"},
    {"store_megamorphic", "a store into many shapes"},
    {"store_element", "a store that may widen or grow the array"},
    {"has_keyed", "`in`, with a lookup"},
    {"instance_of", "`instanceof`, with a lookup"},
    {"binary", "an operator on values of mixed types"},
    {"unary", "an operator on a value of mixed types"},
    {"to_number", "a conversion of any value to a number"},
    {"to_string", "a conversion of any value to a string"},
    {"to_key", "a conversion of any value to a key"},
    {"coerce_this", "a conversion of `this` to an object"},
    {"call", "a call of a target that is not known"},
    {"construct", "`new` with a target that is not known"},
    {"call_with_array", "a call with spread arguments"},
    {"construct_with_array", "`new` with spread arguments"},
    {"apply_arguments", "`apply` with the `arguments` object"},
    {"get_argument", "a load from `arguments`"},
    {"create_arguments", "an `arguments` object is made"},
    {"create_mapped_arguments", "an `arguments` object is made, and tied to the parameters"},
    {"spread_object", "an object is spread"},
    {"CopyDataProperties", "the rest of an object is copied"},
    {"AppendSpread", "an iterable is spread"},
    {"DeleteProperty", "`delete`"},
    {"DirectEval", "a direct `eval`"},
    {"HasObjectBinding", "a name is looked up because of `with` or `eval`"},
};

void write_entries(Text& text, const char* title, std::span<const Entry> entries) {
  constexpr size_t column = 34;
  text.line("{}", paint(Style::Bold, title));
  for (auto [words, meaning] : entries) {
    if (words.size() > column) text.line("  {}", words);
    text.line("  {:{}} {}", words.size() > column ? "" : words, column, paint(Style::Dim, meaning));
  }
}

}  // namespace

std::string describe_slow_path(std::string_view line) {
  bool is_call = line.find(" Call ") != std::string_view::npos || line.find(" CallLeaf ") != std::string_view::npos;
  if (!is_call || !line.ends_with(']')) return {};
  line.remove_suffix(1);
  std::string_view name = line.substr(line.find_last_of("[:") + 1);
  const Entry* entry = std::ranges::find(slow_paths, name, &Entry::words);
  return entry == std::end(slow_paths) ? "" : fmt::format("slow path: {}", entry->meaning);
}

void write_glossary(Text& text) {
  write_entries(text, "Notation", notation);
  text.blank_line();
  write_entries(text, "Operations", operations);
}

}  // namespace hunch
