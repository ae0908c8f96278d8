// The registers of x86-64, and its quick compiler.
#include "codegen/x86/selector.h"

namespace hunch::x86 {
namespace {

constexpr Register integer_registers[] = {rax, rcx, rdx, rsi, rdi, r8, r9, r10, rbx, r12, r13, r14, r15};
constexpr Register float_registers[] = {xmm(0), xmm(1), xmm(2),  xmm(3),  xmm(4),  xmm(5),  xmm(6), xmm(7),
                                        xmm(8), xmm(9), xmm(10), xmm(11), xmm(12), xmm(13), xmm(14)};
constexpr lowered::RegisterFile register_file{register_count, integer_registers, float_registers, float_scratch};

constexpr Register plain_arguments[] = {rdi, rsi, rdx, rcx, r8, r9};
constexpr Register entry_arguments[] = {r12, r13, r14, r15, rdi, rsi, rdx, rcx, r8, r9};

class Compiler final : public QuickCompiler {
  lowered::Encoded encode(const lowered::Code& lowered, lowered::QuickExits& exits, Positions positions) override {
    Assembly assembly(lowered);
    Selector(assembly, exits).run();
    return assembly.encode(*encoder_, positions);
  }

  std::unique_ptr<Encoder> encoder_ = make_encoder();
};

}  // namespace

constexpr lowered::CallRegisters call_registers{.plain_arguments = plain_arguments,
                                                .entry_arguments = entry_arguments,
                                                .float_arguments = std::span(float_registers).first(8),
                                                .integer_result = rax,
                                                .target = rax};

Selector::Selector(Assembly& out, lowered::QuickExits& exits)
    : lowered::Selector(out, exits, register_file, call_registers), out_(out) {}

}  // namespace hunch::x86

std::unique_ptr<hunch::QuickCompiler> hunch::make_quick_compiler() { return std::make_unique<x86::Compiler>(); }
