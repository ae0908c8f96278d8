// tests/runtime/regexp_matcher_test.cpp: compiled patterns find the matches and captures that the language defines.
#include <gtest/gtest.h>

#include <algorithm>

#include "frontend/support/text.h"
#include "runtime/regexp/compiler.h"
#include "runtime/regexp/matcher.h"

namespace hunch::regexp {
namespace {

Program compiled(std::u16string_view pattern, std::u16string_view flags = u"") {
  return std::get<Program>(compile(pattern, *Flags::parse(flags), 0));
}

// The groups joined by commas, with `-` for one that took no part.
template <typename Unit>
std::string groups_of(const Program& program, std::span<const Unit> subject) {
  uint32_t interrupt = 0;
  Matcher matcher;
  if (matcher.match(program, subject, 0, Start::OrLater, {&interrupt, 1}) != Outcome::Match) return "none";
  std::u16string text;
  for (uint32_t group = 0; group < program.group_count; group++) {
    const int32_t* bounds = matcher.captures() + 2 * group;
    if (group > 0) text += ',';
    text += bounds[0] < 0 ? u"-" : std::u16string(subject.begin() + bounds[0], subject.begin() + bounds[1]);
  }
  return to_utf8(text);
}

std::string match(std::u16string_view pattern, std::u16string_view flags, std::u16string_view subject) {
  Program program = compiled(pattern, flags);
  std::string groups = groups_of<char16_t>(program, subject);
  if (std::ranges::all_of(subject, [](char16_t unit) { return unit <= 0xFF; })) {
    EXPECT_EQ(groups_of<uint8_t>(program, std::vector<uint8_t>(subject.begin(), subject.end())), groups);
  }
  return groups;
}

// Realms share patterns, and each has a matcher of its own.
TEST(RegExpMatcher, MachineCodeIsNotRunDirectlyUntilThereAreRegistersForIt) {
  Program program = compiled(u"(a)(b)");
  DirectCode code{[](const SearchState&) { return Outcome::NoMatch; }, program.register_count};
  uint32_t interrupt = 0;
  Matcher matcher;
  auto run_directly = [&] { return matcher.match_directly(code, "", 0, 0, Start::OrLater, {&interrupt, 1}); };
  EXPECT_EQ(run_directly(), Outcome::Interrupted);
  matcher.match<uint8_t>(program, {}, 0, Start::OrLater, {&interrupt, 1});
  EXPECT_EQ(run_directly(), Outcome::NoMatch);
}

TEST(RegExpMatcher, Quantifiers) {
  EXPECT_EQ(match(u"a[a-z]{2,4}", u"", u"abcdefghi"), "abcde");
  EXPECT_EQ(match(u"a[a-z]{2,4}?", u"", u"abcdefghi"), "abc");
  EXPECT_EQ(match(u"(.*)(\\d+)x", u"", u"ab123x"), "ab123x,ab12,3");
  EXPECT_EQ(match(u"(?:ab){2,3}c", u"", u"abc ababababc"), "abababc");
  EXPECT_EQ(match(u"\\w+@", u"", u"aaa bb@"), "bb@");
}

TEST(RegExpMatcher, EachRoundClearsItsCapturesAndMustProgress) {
  EXPECT_EQ(match(u"(?:(a)|(b))+", u"", u"ab"), "ab,-,b");
  EXPECT_EQ(match(u"(a*)*", u"", u"b"), ",-");
  EXPECT_EQ(match(u"(a*)+", u"", u"b"), ",");
}

TEST(RegExpMatcher, LookaroundsAndBackReferences) {
  EXPECT_EQ(match(u"(?=(a+))a*b\\1", u"", u"baaabac"), "aba,a");
  EXPECT_EQ(match(u"(?<=(\\d+)(\\d+))$", u"", u"1053"), ",1,053");
  EXPECT_EQ(match(u"(?<!\\$)\\b\\d+", u"", u"$10 20"), "20");
  EXPECT_EQ(match(u"(?:(?<x>a)|(?<x>b))\\k<x>", u"i", u"abB"), "bB,-,b");
}

TEST(RegExpMatcher, CodePointsAndSets) {
  EXPECT_EQ(match(u"^.$", u"u", u"😀"), "😀");
  EXPECT_EQ(match(u"^.$", u"", u"😀"), "none");
  EXPECT_EQ(match(u"\\ude00", u"u", u"😀"), "none");
  EXPECT_EQ(match(u"(.*)(.)", u"u", u"a😀"), "a😀,a,😀");
  EXPECT_EQ(match(u"[\\p{L}--[a-z]]+", u"v", u"abÉΩc"), "ÉΩ");
  EXPECT_EQ(match(u"[\\q{ab|abc}x]", u"v", u"abc"), "abc");
  EXPECT_EQ(match(u"a(?i:b)c", u"", u"ABc aBc"), "aBc");
}

TEST(RegExpMatcher, ARunThatCannotGiveBackLeavesNoChoice) {
  EXPECT_EQ(compiled(u"\\d+x").instructions[0].op, Op::PossessiveRun);
  EXPECT_EQ(compiled(u"\\d+1").instructions[0].op, Op::GreedyRun);
}

TEST(RegExpMatcher, StopsAtTheStackLimit) {
  uint32_t interrupt = 0;
  std::u16string subject(5000, 'a');
  EXPECT_EQ(Matcher(1000).match(compiled(u"(a|ab)*c"), std::span<const char16_t>(subject), 0, Start::OrLater,
                                {&interrupt, 1}),
            Outcome::StackExhausted);
}

TEST(RegExpMatcher, StopsWhenInterrupted) {
  uint32_t interrupt = 1;
  std::u16string subject(100, 'a');
  EXPECT_EQ(
      Matcher().match(compiled(u"(a+)+b"), std::span<const char16_t>(subject), 0, Start::OrLater, {&interrupt, 1}),
      Outcome::Interrupted);
}

}  // namespace
}  // namespace hunch::regexp
