// tests/frontend/typescript_test.cpp: which text is erased from TypeScript, and what is refused.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "frontend/support/text.h"
#include "frontend/typescript/erase.h"

namespace hunch::typescript {
namespace {

using testing::HasSubstr;

Erased erase(const std::u16string& text) {
  constexpr uintptr_t stack_size = 1 << 20;
  return erase_types(text, {reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) - stack_size});
}

std::string javascript_of(const std::string& text) {
  Erased erased = erase(to_utf16(text));
  return erased.error ? "error: " + erased.error->message : to_utf8(erased.javascript);
}

// In each case, just what is between « and » must turn into spaces.
void expect_erasures(std::initializer_list<std::string> cases) {
  for (const std::string& marked : cases) {
    std::u16string written;
    std::u16string expected;
    bool is_type = false;
    for (char16_t unit : to_utf16(marked)) {
      if (unit == u'«' || unit == u'»') {
        is_type = unit == u'«';
        continue;
      }
      written += unit;
      expected += is_type && unit != '\n' && unit != '\r' ? u' ' : unit;
    }
    EXPECT_EQ(javascript_of(to_utf8(written)), to_utf8(expected)) << marked;
  }
}

std::u16string repeat(std::u16string_view text, int count) {
  std::u16string result;
  for (int i = 0; i < count; i++) result += text;
  return result;
}

TEST(TypeScript, Annotations) {
  expect_erasures({"let a«!: T», [b]«: U[]» = c; for (const d«: T» of e«!»); try {} catch (f«: unknown») {}",
                   "function f«<const T extends U = V,>»(«this: T,» a«?: T», ...b«: U»)«: asserts a is T» {}",
                   "«function f(): void;» function f() {} «export function g(a: 1): 2»\nexport function g() {}",
                   "x = {m«<T>»(a«: T»)«: T» {}, get b()«: T» {}, async: c «as T», type}",
                   "x = a«!».b«!»[c]«!» / d «as unknown as T» + (e «satisfies U»); y = a «as number» < b",
                   "let é«: '😀' /* ü */ |\r\n 1» = `${a «as T»}`, r = /<T>: x/"});
}

TEST(TypeScript, Types) {
  expect_erasures({"«type A<in out T> = new <U>({a, b: [c]}: T, ...d) => abstract new () => this is T»",
                   "«type A = {-readonly [K in keyof T as `a${K}`]+?: T[K]}»",
                   "«type A = [a: 1, b?: -2n, ...c: (3)[]] | & typeof import('a', {with: {b: 'c'}}).d<e>»",
                   "«type A = T extends [infer U extends B] ? 1 : T extends (infer U extends B ? 1 : 2) ? 3 : 4»",
                   "«type A = (<V>() => V extends T ? 1 : 2) extends <V>() => V extends U ? 1 : 2 ? true : false»",
                   "«interface A extends B<T>, C.D { a\n[Symbol.b](): 1\n(c): 2\nnew <T>(): 3, get d(): 4; get: 5 }»",
                   "let a«: A<B<C>>»= 1"});
}

TEST(TypeScript, AngleBrackets) {
  expect_erasures({"f«<T>»(x); f«<T>»`a`; f?.«<T>»(); new A«<T>»; f«<<T>() => T>»(x); x = [f«<A<B>>», g«<T>» ?? h]",
                   "a < b > c; a<b>=c; a<b>>c; a < b || c > (d); f(a < b, c > d); a < b > -c", "f(a «< b, c >» (d))",
                   "x = «<T,>»(a«: T») => a; y = async «<T extends U>»(a) => a; z = async < b"});
}

TEST(TypeScript, ArrowsAndConditionals) {
  expect_erasures({"x = (a«?», {b}«: T» = {}, ...c«: U»)«: (() => void)» => d", "x = a ? (b) : c => d",
                   "x = a ? (b)«: c» => d : e", "x = a ? (b) : (c«: T») => d => e «as T»",
                   "x = a ? async (b«: T»)«: P<T>» => d : e", "x = a ? y => (c) : d => e",
                   "switch (a) { case (b): c => d; }"});
}

TEST(TypeScript, Classes) {
  expect_erasures(
      {"«abstract» class A«<T>» extends B«<T> implements C, D» { «abstract m(): T; declare x: T;» }",
       "class A { «private» static «readonly» a«?: T» = 1; «[k: string]: T;» #b«!: T»; «override» m«?<T>»() {} }",
       "class A { «constructor();» constructor(a«?») {} public; readonly()«: T» {} declare\nx; static {} }"});
}

TEST(TypeScript, DeclarationsAndModules) {
  expect_erasures(
      {"«declare const a: 1; declare enum E {a = 1} declare global { var b } declare module 'c' { export = d }»",
       "«namespace A.B { export type T = 1; namespace C {} } export declare class D { m() }»",
       "«import type A from 'a'; import type * as B from 'b'; import type C = require('c');»",
       "import type from 'a'; «import type from from 'b';» import type, {c} from 'c'",
       "import {«type A, type B as C,» type, «type as,» type as as, «type as as as»} from 'a' with {b: 'c'}",
       "«export type {A} from 'a'; export type * from 'b'; export default interface C {}» export {«type D»}",
       "type\na = 1; declare\nlet b; namespace\nc\n{} module.exports = type in x; module «as any»"});
}

TEST(TypeScript, LineBreaksKeepTheirMeaning) {
  EXPECT_EQ(javascript_of("a = b as T\n(c)"), "a = b ;   \n(c)");
  EXPECT_EQ(javascript_of("a\ntype T = 1\n[b]"), "a\n;         \n[b]");
  EXPECT_EQ(javascript_of("if (a) type T = 1\nb"), "if (a) ;         \nb");
  EXPECT_EQ(javascript_of("class A { a = 1\npublic *b() {} }"), "class A { a = 1\n;      *b() {} }");
  EXPECT_EQ(javascript_of("class A { get: T\nb() {} }"), "class A { get;  \nb() {} }");
  EXPECT_EQ(javascript_of("(a):\nT => a"), "(a  \n) => a");
  EXPECT_EQ(javascript_of("return <T>\n(a) => a"), "return (  \n a) => a");
  EXPECT_EQ(javascript_of("async <\nT>(a) => a"), "async (\n   a) => a");
}

TEST(TypeScript, WhatHasAnEffectIsRefusedAtItsPlace) {
  const std::pair<std::u16string, const char*> cases[] = {
      {u"export ^const enum A {}", "enum"},
      {u"^namespace A { let a }", "namespace"},
      {u"class A { constructor(a, ^private b) {} }", "parameter property"},
      {u"class A { ^accessor b }", "accessor"},
      {u"class A { ^@b c }", "Decorators"},
      {u"^import a = require('a')", "import equals"},
      {u"^export = 1", "export assignment"},
      {u"a = 1 + ^<T>b", "angle-bracket"},
      {u"a = ^<T>(b)", "angle-bracket"},
      {u"a + b ^as T * c", "parentheses"}};
  for (auto [text, words] : cases) {
    size_t place = text.find('^');
    Erased erased = erase(text.erase(place, 1));
    ASSERT_TRUE(erased.is_unsupported) << words;
    EXPECT_THAT(erased.error->message, HasSubstr(words));
    EXPECT_EQ(static_cast<size_t>(erased.error->position), place) << words;
  }
}

TEST(TypeScript, BadSyntaxIsAnError) {
  EXPECT_EQ(javascript_of("let a: = 1"), "error: Unexpected token '='");
  EXPECT_EQ(javascript_of("f(a: T)"), "error: An argument cannot have a type");
  EXPECT_EQ(javascript_of("x = (a: T)"), "error: Only the parameters of a function can have types here");
  const std::u16string whole = u"class A<T> { m(a: [b: `${T}`]) { return c ? (d): e => f<g>(/h/) : {i} } }";
  for (size_t length = 1; length < whole.size(); length++) {
    bool is_a_name = length < std::u16string_view(u"class").size();
    EXPECT_EQ(erase(whole.substr(0, length)).error.has_value(), !is_a_name) << length;
  }
}

// If what is ambiguous were read twice at each level, these would never end.
TEST(TypeScript, AmbiguityDoesNotMultiply) {
  for (const std::u16string& text :
       {repeat(u"(a = ", 200) + u"b" + repeat(u")", 200), repeat(u"a ? (b) : c => (", 200) + u"d" + repeat(u")", 200),
        repeat(u"a < ", 200'000) + u"b", repeat(u"a ? b : ", 200'000) + u"c"}) {
    EXPECT_TRUE(erase(text).javascript == text);
  }
}

TEST(TypeScript, DeepNestingIsAnError) {
  for (std::u16string_view layer : {u"(", u"[", u"{", u"a => ", u"class extends ", u"namespace A {", u"if (a) "}) {
    EXPECT_TRUE(erase(repeat(layer, 200'000)).error->is_stack_overflow);
  }
  for (std::u16string_view layer : {u"(", u"[", u"{a: ", u"(() => ", u"A<"}) {
    EXPECT_TRUE(erase(u"let a: " + repeat(layer, 200'000)).error->is_stack_overflow) << to_utf8(layer);
  }
}

}  // namespace
}  // namespace hunch::typescript
