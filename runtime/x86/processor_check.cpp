// Ends the process with a message if the processor is below x86-64-v2, for which all else is compiled.
// Invariant: this file calls no inline function, as the linker might pick a copy that has such instructions.
#include <cpuid.h>
#include <unistd.h>

#include <cstdio>

#define FOR_ANY_PROCESSOR gnu::target("arch=x86-64")

namespace {

constexpr unsigned basic_features = 1;
constexpr unsigned extended_features = 0x8000'0001;
constexpr int unusable_status = 126;  // A shell's, for a program that is there but cannot be run.

// A bit of ECX, after CPUID has been asked for that leaf.
struct Feature {
  const char* name;
  unsigned leaf;
  unsigned bit;
};

constexpr Feature needed_features[] = {
    {"SSE3", basic_features, bit_SSE3},      {"SSSE3", basic_features, bit_SSSE3},
    {"SSE4.1", basic_features, bit_SSE4_1},  {"SSE4.2", basic_features, bit_SSE4_2},
    {"POPCNT", basic_features, bit_POPCNT},  {"CMPXCHG16B", basic_features, bit_CMPXCHG16B},
    {"LAHF", extended_features, bit_LAHF_LM}};

[[FOR_ANY_PROCESSOR]] unsigned ask_for(unsigned leaf) {
  unsigned eax = 0;
  unsigned ebx = 0;
  unsigned ecx = 0;
  unsigned edx = 0;
  __cpuid(leaf, eax, ebx, ecx, edx);
  return ecx;
}

}  // namespace

// Its priority puts it before all other constructors of the program, or of the library as that is loaded.
extern "C" [[FOR_ANY_PROCESSOR, gnu::constructor(101)]] void hunch_check_processor() {
  // Once for each leaf: a virtual machine takes long to answer.
  unsigned basic = ask_for(basic_features);
  unsigned extended = ask_for(extended_features);
  bool lacks_some = false;
  for (const Feature& feature : needed_features) {
    unsigned present = feature.leaf == basic_features ? basic : extended;
    if ((present & feature.bit) != 0) continue;
    std::fputs(lacks_some ? ", " : "hunch: needs an x86-64-v2 processor, and this one lacks ", stderr);
    std::fputs(feature.name, stderr);
    lacks_some = true;
  }
  if (!lacks_some) return;
  std::fputs("\n", stderr);
  _exit(unusable_status);
}
