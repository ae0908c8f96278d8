// tests/frontend/regexp_parser_test.cpp: which patterns are accepted, and the sets that they name.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "frontend/regexp/parser.h"
#include "frontend/regexp/unicode.h"

namespace hunch::regexp {
namespace {

using testing::HasSubstr;

std::string error_of(std::u16string_view pattern, std::u16string_view flags = u"") {
  return check_regexp_syntax(pattern, flags, 0).value_or("");
}

TEST(RegExpSyntax, AnnexBIsLenientOnlyWithoutUnicodeFlags) {
  for (auto pattern : {u"]", u"{", u"a{1", u"\\8", u"\\c", u"\\k", u"\\u12", u"(?=a)*", u"[\\d-x]", u"\\p{Nope}"}) {
    EXPECT_EQ(error_of(pattern), "");
    EXPECT_NE(error_of(pattern, u"u"), "");
  }
}

TEST(RegExpSyntax, ErrorsNameTheirCause) {
  EXPECT_EQ(error_of(u"(a", u"g"), "Invalid regular expression: /(a/g: Unterminated group");
  EXPECT_THAT(error_of(u"a**"), HasSubstr("Nothing to repeat"));
  EXPECT_THAT(error_of(u"[z-a]"), HasSubstr("Range out of order"));
  EXPECT_THAT(error_of(u"a{2,1}"), HasSubstr("out of order"));
  EXPECT_THAT(error_of(u"(?<a>.)\\k<b>"), HasSubstr("Invalid named capture"));
  EXPECT_THAT(error_of(u"(?i-i:a)"), HasSubstr("Repeated flag"));
  EXPECT_THAT(error_of(u"[^\\q{ab}]", u"v"), HasSubstr("may contain strings"));
  EXPECT_THAT(error_of(u"a", u"uv"), HasSubstr("flags"));
}

TEST(RegExpSyntax, NamesRepeatOnlyInDifferentAlternatives) {
  EXPECT_EQ(error_of(u"(?<a>x)|(?:(?<a>y)|(?<a>z))"), "");
  EXPECT_THAT(error_of(u"(?:(?<a>x)|y)(?<a>z)"), HasSubstr("Duplicate"));
}

TEST(RegExpSyntax, PropertyNamesAreExact) {
  for (auto pattern : {u"\\p{Lu}", u"\\p{Script=Greek}", u"\\p{scx=Zinh}", u"\\p{sc=Han}", u"\\p{space}"}) {
    EXPECT_EQ(error_of(pattern, u"u"), "");
  }
  for (auto pattern : {u"\\p{lu}", u"\\p{Greek}", u"\\p{sc=Jpan}", u"\\p{Hyphen}", u"\\p{RGI_Emoji}"}) {
    EXPECT_NE(error_of(pattern, u"u"), "");
  }
}

TEST(RegExpSyntax, DeepNestingIsAnError) {
  uintptr_t limit = reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) - 200'000;
  EXPECT_THAT(check_regexp_syntax(std::u16string(30'000, '('), u"", limit).value_or(""), HasSubstr("too deeply"));
  EXPECT_THAT(check_regexp_syntax(std::u16string(30'000, '['), u"v", limit).value_or(""), HasSubstr("too deeply"));
}

TEST(RegExpCase, OnlyFoldingCrossesIntoAscii) {
  EXPECT_TRUE(close_over_case(CharacterSet::of('k'), CaseRule::Fold).contains(0x212A));
  EXPECT_FALSE(close_over_case(CharacterSet::of('k'), CaseRule::Uppercase).contains(0x212A));
  EXPECT_EQ(close_over_case(CharacterSet::of(0x3C3), CaseRule::Uppercase).size(), 3U);
}

}  // namespace
}  // namespace hunch::regexp
