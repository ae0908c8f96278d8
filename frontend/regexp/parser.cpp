// frontend/regexp/parser.cpp: recursive descent over alternatives, groups and quantifiers.
#include "frontend/regexp/parser.h"

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <map>

#include "frontend/regexp/pattern_reader.h"
#include "frontend/regexp/tree.h"
#include "frontend/support/text.h"

namespace hunch {
namespace regexp {
namespace {

constexpr uint32_t max_groups = 32767;
constexpr size_t longest_pattern = 1 << 21;

class Parser : PatternReader {
 public:
  Parser(std::u16string_view pattern, Flags flags, Purpose purpose, uintptr_t stack_limit, const MayGoOn& may_go_on)
      : PatternReader(pattern, flags, purpose, stack_limit, may_go_on) {}

  Tree parse() {
    if (pattern_.size() > longest_pattern) fail("Regular expression too large");
    tree_.flags = flags_;
    count_groups();
    tree_.root = parse_disjunction();
    if (!at_end()) fail("Unmatched ')'");
    resolve_named_references();
    return std::move(tree_);
  }

 private:
  struct Bounds {
    double minimum;
    double maximum;
  };
  // The groups in [first, end) lie in earlier alternatives of a disjunction that is still open.
  struct EarlierAlternatives {
    uint32_t first;
    uint32_t end;
  };

  using NodeList = boost::container::small_vector<NodeId, 16>;

  std::vector<NodeId> keep(const NodeList& nodes) const {
    if (purpose_ == Purpose::CheckSyntax) return {};
    return {nodes.begin(), nodes.end()};
  }

  NodeId add(Node node) {
    if (purpose_ == Purpose::CheckSyntax) return {};
    spend(sizeof(Node));
    tree_.nodes.push_back(std::move(node));
    return static_cast<NodeId>(tree_.nodes.size() - 1);
  }

  // What `\3` and `\k` mean depends on groups that may come later.
  void count_groups() {
    int class_depth = 0;
    for (size_t index = 0; index < pattern_.size(); index++) {
      char32_t unit = peek(index);
      if (unit == '\\') index++;
      if (unit == '[' && (class_depth == 0 || flags_.has(Flag::UnicodeSets))) class_depth++;
      if (unit == ']' && class_depth > 0) class_depth--;
      if (unit != '(' || class_depth > 0) continue;
      bool named = peek(index + 1) == '?' && peek(index + 2) == '<' && peek(index + 3) != '=' && peek(index + 3) != '!';
      has_named_groups_ |= named;
      if (named || peek(index + 1) != '?') last_group_++;
    }
    if (last_group_ > max_groups) fail("Too many captures");
  }

  void resolve_named_references() {
    for (const auto& [node, name] : named_references_) {
      auto found = name_indices_.find(name);
      if (found == name_indices_.end()) fail("Invalid named capture referenced");
      if (purpose_ == Purpose::CheckSyntax) continue;
      std::get<BackReferenceNode>(tree_.nodes[static_cast<size_t>(node)]).groups = tree_.names[found->second].groups;
    }
  }

  NodeId parse_disjunction() {
    check_stack();
    open_disjunctions_.push_back({tree_.group_count, tree_.group_count});
    NodeList alternatives;
    do {
      open_disjunctions_.back().end = tree_.group_count;
      alternatives.push_back(parse_alternative());
    } while (accept('|'));
    open_disjunctions_.pop_back();
    return alternatives.size() == 1 ? alternatives[0] : add(ChoiceNode{keep(alternatives)});
  }

  NodeId parse_alternative() {
    NodeList terms;
    while (!at_end() && peek() != '|' && peek() != ')') terms.push_back(parse_term());
    return terms.size() == 1 ? terms[0] : add(SequenceNode{keep(terms)});
  }

  NodeId parse_term() {
    if (std::optional<Assertion> assertion = read_assertion()) return add(AssertionNode{*assertion, case_rule()});
    uint32_t first_group = tree_.group_count;
    if (accept(u"(?<=") || accept(u"(?<!")) return parse_lookaround(Direction::Backward);
    if (accept(u"(?=") || accept(u"(?!")) {
      NodeId lookahead = parse_lookaround(Direction::Forward);
      return is_unicode() ? lookahead : parse_quantifier(lookahead, first_group);
    }
    return parse_quantifier(parse_atom(), first_group);
  }

  std::optional<Assertion> read_assertion() {
    bool multiline = flags_.has(Flag::Multiline);
    if (accept('^')) return multiline ? Assertion::LineStart : Assertion::Start;
    if (accept('$')) return multiline ? Assertion::LineEnd : Assertion::End;
    if (accept(u"\\b")) return Assertion::WordBoundary;
    if (accept(u"\\B")) return Assertion::NotWordBoundary;
    return std::nullopt;
  }

  NodeId parse_lookaround(Direction direction) {
    bool negated = pattern_[position_ - 1] == '!';
    return add(LookaroundNode{parse_group_body(), direction, negated});
  }

  NodeId parse_group_body() {
    NodeId body = parse_disjunction();
    if (!accept(')')) fail("Unterminated group");
    return body;
  }

  std::optional<Bounds> read_bounds() {
    constexpr double infinity = __builtin_inf();
    if (accept('*')) return Bounds{0, infinity};
    if (accept('+')) return Bounds{1, infinity};
    if (accept('?')) return Bounds{0, 1};
    size_t start = position_;
    if (std::optional<double> minimum = accept('{') ? read_decimal() : std::nullopt) {
      double maximum = accept(',') ? read_decimal().value_or(infinity) : *minimum;
      if (accept('}')) return Bounds{*minimum, maximum};
    }
    position_ = start;
    return std::nullopt;
  }

  NodeId parse_quantifier(NodeId atom, uint32_t first_group) {
    std::optional<Bounds> bounds = read_bounds();
    if (!bounds) return atom;
    if (bounds->minimum > bounds->maximum) fail("Numbers out of order in {} quantifier");
    auto clamp = [](double count) { return static_cast<uint32_t>(std::min<double>(count, unbounded)); };
    bool greedy = !accept('?');
    return add(
        RepeatNode{atom, clamp(bounds->minimum), clamp(bounds->maximum), greedy, first_group, tree_.group_count});
  }

  NodeId parse_atom() {
    if (read_bounds()) fail("Nothing to repeat");
    if (accept('(')) return parse_group();
    if (accept('[')) return add_class(read_class());
    if (accept('\\')) return parse_escape();
    if (accept('.')) {
      return add(SetNode{(flags_.has(Flag::DotAll) ? CharacterSet() : line_terminator_characters()).complement()});
    }
    if (is_unicode() && (peek() == '{' || peek() == '}' || peek() == ']')) fail("Lone quantifier brackets");
    return add_character(read_character());
  }

  NodeId parse_group() {
    if (accept(u"?<")) {
      declare_name(read_group_name());
    } else if (accept('?')) {
      Flags outer = flags_;
      read_modifiers();
      NodeId body = parse_group_body();
      flags_ = outer;
      return body;
    }
    uint32_t group = tree_.group_count++;
    return add(CaptureNode{parse_group_body(), group});
  }

  uint8_t read_modifier_letters() {
    size_t start = position_;
    while (peek() == 'i' || peek() == 'm' || peek() == 's') position_++;
    std::optional<Flags> letters = Flags::parse(pattern_.substr(start, position_ - start));
    if (!letters) fail("Repeated flag in flag group");
    return letters->bits;
  }

  // Reads `ims-ims:`, of which a plain `(?:` is the empty case.
  void read_modifiers() {
    uint8_t added = read_modifier_letters();
    bool removes = accept('-');
    uint8_t removed = removes ? read_modifier_letters() : 0;
    if (!accept(':') || (removes && (added | removed) == 0)) fail("Invalid group");
    if ((added & removed) != 0) fail("Repeated flag in flag group");
    flags_.bits = (flags_.bits | added) & ~removed;
  }

  void declare_name(const std::u16string& name) {
    auto [entry, is_new] = name_indices_.try_emplace(name, tree_.names.size());
    if (is_new) tree_.names.push_back({name, {}});
    std::vector<uint32_t>& groups = tree_.names[entry->second].groups;
    auto holds_previous = [&](EarlierAlternatives span) {
      return span.first <= groups.back() && groups.back() < span.end;
    };
    if (!is_new && std::ranges::none_of(open_disjunctions_, holds_previous)) fail("Duplicate capture group name");
    groups.push_back(tree_.group_count);
  }

  NodeId parse_escape() {
    size_t start = position_;
    if (std::optional<double> group = peek() == '0' ? std::nullopt : read_decimal()) {
      if (*group <= last_group_) return add(BackReferenceNode{{static_cast<uint32_t>(*group)}, case_rule()});
      position_ = start;
    }
    if ((is_unicode() || has_named_groups_) && accept(u"k<")) {
      NodeId reference = add(BackReferenceNode{{}, case_rule()});
      named_references_.emplace_back(reference, read_group_name());
      return reference;
    }
    if (std::optional<ClassContents> contents = read_class_escape()) return add_class(std::move(*contents));
    return add_character(read_character_escape());
  }

  NodeId add_character(char32_t character) {
    if (case_rule() == CaseRule::Exact) return add(CharacterNode{character});
    return add_set(apply_case(CharacterSet::of(character)));
  }

  NodeId add_set(CharacterSet set) {
    return set.size() == 1 ? add(CharacterNode{set.ranges()[0].first}) : add(SetNode{std::move(set)});
  }

  // A class tries its longest strings first.
  NodeId add_class(ClassContents contents) {
    NodeId characters = add_set(std::move(contents.characters));
    if (contents.strings.empty()) return characters;
    std::vector<std::u32string_view> strings(contents.strings.begin(), contents.strings.end());
    std::ranges::sort(strings, std::greater(), &std::u32string_view::size);
    ChoiceNode choice;
    for (std::u32string_view string : strings) {
      SequenceNode sequence;
      for (char32_t character : string) sequence.terms.push_back(add_character(character));
      choice.alternatives.push_back(add(std::move(sequence)));
    }
    choice.alternatives.insert(choice.alternatives.end() - (strings.back().empty() ? 1 : 0), characters);
    return add(std::move(choice));
  }

  Tree tree_;
  uint32_t last_group_ = 0;
  std::vector<EarlierAlternatives> open_disjunctions_;
  std::map<std::u16string, size_t> name_indices_;
  std::vector<std::pair<NodeId, std::u16string>> named_references_;
};

std::variant<Tree, SyntaxError> parse_for(Purpose purpose, std::u16string_view pattern, Flags flags, uintptr_t limit,
                                          const MayGoOn& may_go_on = {}) {
  try {
    return Parser(pattern, flags, purpose, limit, may_go_on).parse();
  } catch (const SyntaxError& error) {
    return error;
  }
}

}  // namespace

std::string SyntaxError::message(std::u16string_view pattern, Flags flags) const {
  constexpr size_t longest_shown = 200;
  std::string text = "Invalid regular expression: /" + to_utf8(pattern.substr(0, longest_shown));
  text += pattern.size() > longest_shown ? ".../" : "/";
  for (size_t index = 0; index < flag_letters.size(); index++) {
    if (flags.has(static_cast<Flag>(index))) text += static_cast<char>(flag_letters[index]);
  }
  return text + ": " + reason;
}

std::variant<Tree, SyntaxError> parse(std::u16string_view pattern, Flags flags, uintptr_t stack_limit,
                                      const MayGoOn& may_go_on) {
  return parse_for(Purpose::BuildTree, pattern, flags, stack_limit, may_go_on);
}

}  // namespace regexp

std::optional<std::string> check_regexp_syntax(std::u16string_view pattern, std::u16string_view flags,
                                               uintptr_t stack_limit) {
  std::optional<regexp::Flags> parsed = regexp::Flags::parse(flags);
  if (!parsed) return "Invalid regular expression flags '" + to_utf8(flags) + "'";
  auto result = regexp::parse_for(regexp::Purpose::CheckSyntax, pattern, *parsed, stack_limit);
  if (auto* error = std::get_if<regexp::SyntaxError>(&result)) return error->message(pattern, *parsed);
  return std::nullopt;
}

}  // namespace hunch
