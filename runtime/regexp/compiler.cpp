// runtime/regexp/compiler.cpp: emits instructions for each node of a pattern's tree.
#include "runtime/regexp/compiler.h"

#include <unicode/utf16.h>

#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include "runtime/regexp/alternatives.h"
#include "runtime/regexp/analysis.h"

namespace hunch::regexp {
namespace {

// How many code units a node consumes.
struct Width {
  bool can_consume() const { return maximum > 0; }

  uint32_t minimum = 0;
  uint32_t maximum = 0;
  bool reaches_end = false;  // Of the subject, whenever it matches.
};

uint32_t saturate(uint64_t count) { return std::min<uint64_t>(count, unbounded); }

// With fewer, trying each in turn is as quick as sorting them by their text.
constexpr size_t fewest_sorted_alternatives = 6;

class Compiler {
 public:
  Compiler(const Tree& tree, uintptr_t stack_limit) : tree_(tree), stack_limit_(stack_limit) {}

  Program compile() {
    for (const Node& node : tree_.nodes) widths_.push_back(std::visit([&](auto& kind) { return measure(kind); }, node));
    program_.flags = tree_.flags;
    program_.group_count = tree_.group_count;
    program_.register_count = 2 * tree_.group_count;
    program_.names = tree_.names;
    program_.search.minimum_length = width(tree_.root).minimum;
    if (width(tree_.root).reaches_end) program_.search.longest_ending_match = width(tree_.root).maximum;
    emit_node(tree_.root);
    emit({Op::Accept});
    analyze(program_);
    return std::move(program_);
  }

 private:
  Width width(NodeId node) const { return widths_[static_cast<size_t>(node)]; }
  Width one_character() const { return {1, tree_.flags.reads_code_points() ? 2U : 1U}; }
  Width measure(const CharacterNode&) const { return one_character(); }
  Width measure(const SetNode&) const { return one_character(); }
  Width measure(const CaptureNode& capture) const { return width(capture.body); }
  Width measure(const AssertionNode& node) const { return {.reaches_end = node.assertion == Assertion::End}; }
  Width measure(const LookaroundNode&) const { return {}; }
  Width measure(const BackReferenceNode&) const { return {0, unbounded}; }
  Width measure(const RepeatNode& repeat) const {
    Width body = width(repeat.body);
    return {saturate(uint64_t{body.minimum} * repeat.minimum), saturate(uint64_t{body.maximum} * repeat.maximum)};
  }
  Width measure(const SequenceNode& sequence) const {
    Width total;
    for (NodeId term : sequence.terms) {
      total.minimum = saturate(uint64_t{total.minimum} + width(term).minimum);
      total.maximum = saturate(uint64_t{total.maximum} + width(term).maximum);
      total.reaches_end |= width(term).reaches_end;
    }
    return total;
  }
  Width measure(const ChoiceNode& choice) const {
    Width any{.minimum = unbounded, .reaches_end = true};
    for (NodeId each : choice.alternatives) {
      any.minimum = std::min(any.minimum, width(each).minimum);
      any.maximum = std::max(any.maximum, width(each).maximum);
      any.reaches_end &= width(each).reaches_end;
    }
    return any;
  }

  uint32_t here() const { return program_.instructions.size(); }
  Instruction& at(uint32_t index) { return program_.instructions[index]; }
  uint32_t emit(Instruction instruction) {
    program_.instructions.push_back(instruction);
    return here() - 1;
  }

  uint32_t class_index(const CharacterSet& set) {
    auto [entry, is_new] = class_indices_.try_emplace(set, program_.classes.size());
    if (!is_new) return entry->second;
    CharacterClass added{.latin1 = {}, .set = set, .first_wide_range = 0};
    for (CharacterRange range : set.ranges()) {
      for (char32_t unit = range.first; unit <= range.last && unit <= 0xFF; unit++) added.latin1[unit] = true;
      if (range.last <= 0xFF) added.first_wide_range++;
    }
    added.reads_pairs =
        tree_.flags.reads_code_points() && (set.overlaps(0xD800, 0xDFFF) || set.overlaps(0x10000, max_code_point));
    program_.classes.push_back(std::move(added));
    return entry->second;
  }

  // The set that a node matches, if it always consumes exactly one character and captures nothing.
  std::optional<CharacterSet> as_set(NodeId id) const {
    if (auto* character = std::get_if<CharacterNode>(&tree_[id])) return CharacterSet::of(character->character);
    if (auto* set = std::get_if<SetNode>(&tree_[id])) return set->set;
    auto* choice = std::get_if<ChoiceNode>(&tree_[id]);
    if (choice == nullptr) return std::nullopt;
    std::vector<CharacterRange> ranges;
    for (NodeId alternative : choice->alternatives) {
      if (std::holds_alternative<ChoiceNode>(tree_[alternative])) return std::nullopt;
      std::optional<CharacterSet> set = as_set(alternative);
      if (!set) return std::nullopt;
      ranges.insert(ranges.end(), set->ranges().begin(), set->ranges().end());
    }
    return CharacterSet(std::move(ranges));
  }

  // The character of a node that can be compared unit by unit. A lone surrogate must not match half of a pair.
  std::optional<char32_t> as_literal(NodeId id) const {
    auto* node = std::get_if<CharacterNode>(&tree_[id]);
    if (node == nullptr || direction_ == Direction::Backward) return std::nullopt;
    if (tree_.flags.reads_code_points() && U_IS_SURROGATE(node->character)) return std::nullopt;
    return node->character;
  }

  void emit_node(NodeId id) {
    check_stack();
    if (as_literal(id)) return emit_terms({&id, 1});
    if (std::optional<CharacterSet> set = as_set(id)) return emit_set(*set);
    std::visit([&](auto& node) { emit_kind(node); }, tree_[id]);
  }

  void emit_set(const CharacterSet& set) {
    emit({.op = direction_ == Direction::Forward ? Op::Class : Op::ClassBackward, .operand = class_index(set)});
  }

  void emit_literal(const std::u16string& text) {
    if (text.size() == 1) emit({.op = Op::Unit, .operand = text[0]});
    if (text.size() <= 1) return;
    emit({.op = Op::Literal, .operand = saturate(program_.literals.size()), .minimum = saturate(text.size())});
    program_.literals += text;
  }

  Alternative split_off_text(std::span<const NodeId> terms) const {
    Alternative split{.rest = terms};
    for (; !split.rest.empty(); split.rest = split.rest.subspan(1)) {
      std::optional<char32_t> character = as_literal(split.rest.front());
      if (!character) break;
      if (*character > 0xFFFF) split.text += U16_LEAD(*character);
      split.text += *character > 0xFFFF ? U16_TRAIL(*character) : static_cast<char16_t>(*character);
    }
    return split;
  }

  void emit_terms(std::span<const NodeId> terms) {
    while (!terms.empty()) {
      Alternative split = split_off_text(terms);
      emit_literal(split.text);
      if (split.rest.empty()) return;
      emit_node(split.rest.front());
      terms = split.rest.subspan(1);
    }
  }

  void check_stack() const {
    if (reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) < stack_limit_) throw SyntaxError{"Nested too deeply"};
  }

  // The first `depth` units of each have been consumed. Each one ends in a jump, which is added to `exits`.
  void emit_in_turn(Alternatives alternatives, size_t depth, std::vector<uint32_t>& exits) {
    while (true) {
      size_t count = count_leading_literals(alternatives, depth);
      if (count == alternatives.size()) break;
      uint32_t fork = emit({.op = Op::Fork, .target = here() + 1});
      emit_by_text(alternatives.first(count), depth, exits);
      at(fork).alternative = here();
      alternatives = alternatives.subspan(count);
    }
    emit_by_text(alternatives, depth, exits);
  }

  // Likewise, for one alternative, or several that all have more text.
  void emit_by_text(Alternatives alternatives, size_t depth, std::vector<uint32_t>& exits) {
    check_stack();
    size_t shared = count_shared_units(alternatives, depth);
    emit_literal(alternatives.front().text.substr(depth, shared));
    if (alternatives.size() == 1) {
      emit_terms(alternatives.front().rest);
      exits.push_back(emit({Op::Jump}));
      return;
    }
    if (shared > 0) return emit_in_turn(alternatives, depth + shared, exits);
    sort_by_next_unit(alternatives, depth);
    size_t middle = find_middle(alternatives, depth);
    uint32_t branch = emit({.op = Op::BranchOnUnit, .operand = alternatives[middle].text[depth], .target = here() + 1});
    emit_by_text(alternatives.first(middle), depth, exits);
    at(branch).alternative = here();
    emit_by_text(alternatives.subspan(middle), depth, exits);
  }

  void emit_sorted_choice(const ChoiceNode& choice) {
    std::vector<Alternative> alternatives;
    for (const NodeId& each : choice.alternatives) {
      auto* sequence = std::get_if<SequenceNode>(&tree_[each]);
      alternatives.push_back(split_off_text(sequence ? std::span(sequence->terms) : std::span(&each, 1)));
      alternatives.back().priority = alternatives.size();
    }
    std::vector<uint32_t> exits;
    emit_in_turn(alternatives, 0, exits);
    for (uint32_t exit : exits) at(exit).target = here();
  }

  void emit_kind(const CharacterNode& node) { emit_set(CharacterSet::of(node.character)); }
  void emit_kind(const SetNode& node) { emit_set(node.set); }

  void emit_kind(const SequenceNode& sequence) {
    if (direction_ == Direction::Forward) return emit_terms(sequence.terms);
    for (size_t index = sequence.terms.size(); index-- > 0;) emit_node(sequence.terms[index]);
  }

  void emit_kind(const ChoiceNode& choice) {
    if (direction_ == Direction::Forward && choice.alternatives.size() >= fewest_sorted_alternatives)
      return emit_sorted_choice(choice);
    std::vector<uint32_t> exits;
    for (NodeId alternative : std::span(choice.alternatives).first(choice.alternatives.size() - 1)) {
      uint32_t fork = emit({.op = Op::Fork, .target = here() + 1});
      emit_node(alternative);
      exits.push_back(emit({Op::Jump}));
      at(fork).alternative = here();
    }
    emit_node(choice.alternatives.back());
    for (uint32_t exit : exits) at(exit).target = here();
  }

  void emit_kind(const CaptureNode& capture) {
    uint32_t first = 2 * capture.group + (direction_ == Direction::Forward ? 0 : 1);
    emit({.op = Op::SavePosition, .operand = first});
    emit_node(capture.body);
    emit({.op = Op::SavePosition, .operand = first ^ 1});
  }

  void emit_kind(const AssertionNode& node) {
    emit({.op = Op::Assert, .case_rule = node.case_rule, .operand = static_cast<uint32_t>(node.assertion)});
  }

  void emit_kind(const BackReferenceNode& node) {
    for (uint32_t group : node.groups) {
      emit({.op = Op::BackReference, .direction = direction_, .case_rule = node.case_rule, .operand = group});
    }
  }

  void emit_kind(const LookaroundNode& node) {
    uint32_t mark = program_.register_count++;
    uint32_t enter =
        emit({.op = Op::EnterLookaround, .direction = node.direction, .negated = node.negated, .operand = mark});
    Direction outer = std::exchange(direction_, node.direction);
    emit_node(node.body);
    direction_ = outer;
    emit({.op = Op::LeaveLookaround, .negated = node.negated, .operand = mark});
    at(enter).target = here();
  }

  void emit_kind(const RepeatNode& repeat) {
    if (repeat.maximum == 0) return;
    if (!width(repeat.body).can_consume()) {
      // An optional round that consumes nothing is rejected, and required rounds all do the same.
      if (repeat.minimum > 0) emit_node(repeat.body);
      return;
    }
    if (std::optional<CharacterSet> set = direction_ == Direction::Forward ? as_set(repeat.body) : std::nullopt) {
      emit({.op = repeat.greedy ? Op::GreedyRun : Op::LazyRun,
            .operand = class_index(*set),
            .minimum = repeat.minimum,
            .maximum = repeat.maximum});
    } else if (repeat.minimum == 0 && (repeat.maximum == 1 || repeat.maximum == unbounded)) {
      emit_optional_rounds(repeat);
    } else if (repeat.minimum == 1 && repeat.maximum == unbounded && width(repeat.body).minimum > 0) {
      uint32_t body = here();
      emit_round(repeat);
      link_fork(emit({Op::Fork}), repeat, body);
    } else {
      emit_counted_rounds(repeat);
    }
  }

  // Makes `fork` choose between another round at `body` and leaving the loop, which ends here.
  void link_fork(uint32_t fork, const RepeatNode& repeat, uint32_t body) {
    at(fork).target = repeat.greedy ? body : here();
    at(fork).alternative = repeat.greedy ? here() : body;
  }

  void emit_round(const RepeatNode& repeat, std::optional<uint32_t> counter = std::nullopt) {
    bool may_be_empty = width(repeat.body).minimum == 0;
    uint32_t start = may_be_empty ? program_.register_count++ : 0;
    if (may_be_empty) emit({.op = Op::SavePosition, .operand = start});
    if (repeat.maximum > 1 && repeat.first_group < repeat.end_group) {
      emit({.op = Op::ClearRegisters, .minimum = 2 * repeat.first_group, .maximum = 2 * repeat.end_group});
    }
    emit_node(repeat.body);
    if (!may_be_empty) return;
    if (counter) {
      // A required round may be empty.
      emit({.op = Op::BranchOnCounter,
            .operand = *counter,
            .minimum = repeat.minimum,
            .maximum = unbounded,
            .target = here() + 2,
            .alternative = here() + 1});
    }
    emit({.op = Op::RequireProgress, .operand = start});
  }

  void emit_optional_rounds(const RepeatNode& repeat) {
    uint32_t fork = emit({Op::Fork});
    emit_round(repeat);
    if (repeat.maximum == unbounded) link_fork(emit({Op::Fork}), repeat, fork + 1);
    link_fork(fork, repeat, fork + 1);
  }

  void emit_counted_rounds(const RepeatNode& repeat) {
    uint32_t counter = program_.register_count++;
    emit({.op = Op::ResetCounter, .operand = counter});
    uint32_t branch = emit({.op = Op::BranchOnCounter,
                            .operand = counter,
                            .minimum = repeat.minimum,
                            .maximum = repeat.maximum,
                            .target = here() + 2});
    uint32_t fork = emit({Op::Fork});
    emit_round(repeat, counter);
    emit({.op = Op::IncrementCounter, .operand = counter});
    emit({.op = Op::Jump, .target = branch});
    at(branch).alternative = here();
    link_fork(fork, repeat, fork + 1);
  }

  const Tree& tree_;
  uintptr_t stack_limit_;
  Program program_;
  Direction direction_ = Direction::Forward;
  std::vector<Width> widths_;
  std::map<CharacterSet, uint32_t> class_indices_;
};

}  // namespace

std::variant<Program, SyntaxError> compile(std::u16string_view pattern, Flags flags, uintptr_t stack_limit,
                                           const MayGoOn& may_go_on) {
  std::variant<Tree, SyntaxError> parsed = parse(pattern, flags, stack_limit, may_go_on);
  if (auto* error = std::get_if<SyntaxError>(&parsed)) return *error;
  try {
    return Compiler(std::get<Tree>(parsed), stack_limit).compile();
  } catch (const SyntaxError& error) {
    return error;
  }
}

}  // namespace hunch::regexp
