// The registers of AArch64, and its quick compiler. x18 is left alone, as a platform may claim it.
#include "codegen/aarch64/selector.h"

namespace hunch::aarch64 {
namespace {

// The first seven are kept by the helpers that cold code calls most.
constexpr Register integer_registers[] = {x(9),  x(10), x(11), x(12), x(13), x(14), x(15), x(0),  x(1),
                                          x(2),  x(3),  x(4),  x(5),  x(6),  x(7),  x(8),  x(19), x(20),
                                          x(21), x(22), x(23), x(24), x(25), x(26), x(27), x(28)};
constexpr Register float_registers[] = {d(0),  d(1),  d(2),  d(3),  d(4),  d(5),  d(6),  d(7),  d(16), d(17), d(18),
                                        d(19), d(20), d(21), d(22), d(23), d(24), d(25), d(26), d(27), d(28), d(29),
                                        d(30), d(8),  d(9),  d(10), d(11), d(12), d(13), d(14), d(15)};
constexpr lowered::RegisterFile register_file{register_count, integer_registers, float_registers, float_scratch};

constexpr Register plain_arguments[] = {x(0), x(1), x(2), x(3), x(4), x(5), x(6), x(7)};
// `preserve_none` begins with the registers that a plain call keeps.
constexpr Register entry_arguments[] = {x(20), x(21), x(22), x(23), x(24), x(25), x(26), x(27), x(28), x(0)};

class Compiler final : public QuickCompiler {
  lowered::Encoded encode(const lowered::Code& lowered, lowered::QuickExits& exits, Positions positions) override {
    Assembly assembly(lowered);
    Selector(assembly, exits).run();
    return assembly.encode(encoder_, positions);
  }

  Encoder encoder_;
};

}  // namespace

constexpr lowered::CallRegisters call_registers{.plain_arguments = plain_arguments,
                                                .entry_arguments = entry_arguments,
                                                .float_arguments = std::span(float_registers).first(8),
                                                .integer_result = x(0),
                                                .target = x(8)};

Selector::Selector(Assembly& out, lowered::QuickExits& exits)
    : lowered::Selector(out, exits, register_file, call_registers), out_(out) {}

}  // namespace hunch::aarch64

std::unique_ptr<hunch::QuickCompiler> hunch::make_quick_compiler() { return std::make_unique<aarch64::Compiler>(); }
