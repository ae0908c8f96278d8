#include "codegen/regexp/probes.h"

#include <algorithm>
#include <tuple>

namespace hunch::regexp {
namespace {

constexpr size_t most_ranges = 4;
constexpr size_t most_ranges_in_all = 16;
constexpr uint32_t most_units_of_strict_probe = 16;
constexpr char32_t case_bit = 'a' - 'A';

Probe probe_at(const SearchPlan& plan, uint32_t offset, bool is_wide) {
  auto admits = [&](char32_t symbol) { return (plan.excluded[symbol] & 1 << offset) == 0; };
  Probe probe{.offset = offset, .latin1_count = 0, .ignores_case_bit = true};
  for (char32_t unit = 0; unit <= 0xFF; unit++) {
    probe.latin1_count += admits(unit);
    if (admits(unit) != admits(unit ^ case_bit)) probe.ignores_case_bit = false;
  }
  char32_t needed_bits = probe.ignores_case_bit ? case_bit : 0;
  probe.ranges = latin1_ranges([&](char32_t unit) { return admits(unit) && (unit & needed_bits) == needed_bits; });
  if (is_wide && admits(Filter::wide)) probe.ranges.push_back({0x100, 0xFFFF});
  return probe;
}

}  // namespace

std::vector<CharacterRange> latin1_ranges(const std::function<bool(char32_t)>& contains) {
  std::vector<CharacterRange> ranges;
  for (char32_t unit = 0; unit <= 0xFF; unit++) {
    if (!contains(unit)) continue;
    if (ranges.empty() || ranges.back().last + 1 != unit) ranges.push_back({unit, unit});
    ranges.back().last = unit;
  }
  return ranges;
}

std::vector<Probe> choose_probes(const SearchPlan& plan, bool is_wide) {
  std::vector<Probe> probes;
  for (uint32_t offset = 0; offset < plan.prefix_length; offset++) probes.push_back(probe_at(plan, offset, is_wide));
  if (probes.empty()) return {};
  // In text, neighbours go together. So the two ends of a word rule out more than its first two letters.
  std::ranges::sort(probes, {}, [&](const Probe& probe) {
    bool is_inner = probe.offset != 0 && probe.offset != plan.prefix_length - 1;
    return std::tuple(probe.latin1_count, is_inner, probe.offset);
  });
  uint32_t strict_enough = std::max(probes.front().latin1_count, most_units_of_strict_probe);
  std::erase_if(probes, [](const Probe& probe) { return probe.ranges.size() > most_ranges; });
  if (probes.empty() || probes.front().latin1_count > strict_enough) return {};
  size_t range_count = 0;
  for (const Probe& probe : probes) range_count += probe.ranges.size();
  // A single unit rules out so much that a few are enough.
  constexpr size_t most_single_units = 3;
  if (probes.size() > most_single_units && probes[most_single_units - 1].latin1_count == 1) {
    probes.resize(most_single_units);
    return probes;
  }
  for (; range_count > most_ranges_in_all; probes.pop_back()) range_count -= probes.back().ranges.size();
  return probes;
}

llvm::Value* emit_probes(llvm::IRBuilder<>& out, std::span<const Probe> probes, llvm::FixedVectorType* units_type,
                         llvm::Value* window) {
  auto in_each_lane = [&](char32_t unit) { return llvm::ConstantInt::get(units_type, unit); };
  llvm::Type* answers_type = llvm::CmpInst::makeCmpResultType(units_type);
  llvm::Value* all_pass = llvm::ConstantInt::getTrue(answers_type);
  for (const Probe& probe : probes) {
    llvm::Value* address = out.CreateConstGEP1_32(units_type->getElementType(), window, probe.offset);
    llvm::Value* units = out.CreateAlignedLoad(units_type, address, llvm::Align(1));
    if (probe.ignores_case_bit) units = out.CreateOr(units, in_each_lane(case_bit));
    llvm::Value* passes = llvm::ConstantInt::getFalse(answers_type);
    for (CharacterRange range : probe.ranges) {
      llvm::Value* distances = out.CreateSub(units, in_each_lane(range.first));
      passes = out.CreateOr(out.CreateICmpULE(distances, in_each_lane(range.last - range.first)), passes);
    }
    all_pass = out.CreateAnd(passes, all_pass);
  }
  llvm::Value* bits = out.CreateBitCast(all_pass, out.getIntNTy(units_type->getNumElements()));
  return out.CreateZExt(bits, out.getInt32Ty());
}

}  // namespace hunch::regexp
