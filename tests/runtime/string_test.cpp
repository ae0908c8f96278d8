// Strings: ropes, slices, the two widths, interning and the builder.
#include "runtime/objects/string_builder.h"
#include "tests/runtime/fixture.h"

namespace hunch {
namespace {

using StringTest = RuntimeTest;

TEST_F(StringTest, TextIsNarrowWheneverItCanBe) {
  EXPECT_FALSE(realm.string("café")->is_wide());
  EXPECT_EQ(realm.string("café")->to_utf8(), "café");
  EXPECT_TRUE(realm.string("€")->is_wide());
  EXPECT_EQ(realm.string("😀")->length(), 2U);
}

TEST_F(StringTest, ARopeIsJoinedWhenItIsRead) {
  String* rope = String::concat(vm, realm.string("a narrow left half, "), realm.string("a wide right half: €"));
  EXPECT_TRUE(rope->is_rope());
  EXPECT_EQ(rope->to_utf8(), "a narrow left half, a wide right half: €");
  EXPECT_FALSE(rope->is_rope());
}

TEST_F(StringTest, VeryDeepRopesNeedNoRecursion) {
  String* appended = vm.empty_string;
  String* prepended = vm.empty_string;
  for (int i = 0; i < 500'000; i++) {
    appended = String::concat(vm, appended, vm.latin1_strings['a' + i % 2]);
    prepended = String::concat(vm, vm.latin1_strings['b' - i % 2], prepended);
  }
  heap.collect(Collection::Full);
  EXPECT_EQ(appended->length(), 500'000U);
  EXPECT_TRUE(appended->equals(prepended));
}

TEST_F(StringTest, ASliceKeepsWhatItWasCutFrom) {
  String* slice = nullptr;
  without_traces(
      [&] { slice = realm.string("0123456789abcdefghijklmnopqrstuvwxyz")->substring(2, 34)->substring(8, 28); });
  heap.collect(Collection::Full);
  for (int i = 0; i < 10'000; i++) realm.string("------------------------------------");
  EXPECT_EQ(slice->to_utf8(), "abcdefghijklmnopqrst");
}

TEST_F(StringTest, AWideStringEqualsItsNarrowTwin) {
  String* wide = realm.string("€ and then only Latin-1")->substring(2, 23);
  String* narrow = realm.string("and then only Latin-1");
  ASSERT_TRUE(wide->is_wide());
  EXPECT_TRUE(wide->equals(narrow));
  EXPECT_EQ(wide->hash(), narrow->hash());
  EXPECT_EQ(PropertyKey::from_string(wide), PropertyKey::from_string(narrow));
}

TEST_F(StringTest, OrderIsByCodeUnits) {
  EXPECT_LT(realm.string("Z")->compare(realm.string("a")), 0);
  EXPECT_LT(realm.string("ab")->compare(realm.string("abc")), 0);
  EXPECT_GT(realm.string("\uFF5E")->compare(realm.string("😀")), 0);
}

TEST_F(StringTest, InternedNamesSurviveWhileTheTableGrowsAndIsPruned) {
  RootedVector<PropertyKey> kept(heap);
  for (int i = 0; i < 50'000; i++) {
    kept.push_back(realm.key("kept " + std::to_string(i)));
    realm.key("name " + std::to_string(i));
  }
  heap.collect(Collection::Full);
  for (size_t i = 0; i < kept.size(); i++) ASSERT_EQ(realm.key("kept " + std::to_string(i)), kept[i]);
  EXPECT_EQ(realm.key("name 7").to_utf8(), "name 7");
}

TEST_F(StringTest, TheBuilderWidensAtAnyLength) {
  for (size_t length : {0, 1, 383, 384, 385, 5000}) {
    std::string start(length, 'x');
    StringBuilder builder(realm.vm);
    builder.append_ascii(start);
    builder.append_code_point(U'😀');
    builder.append(realm.string("é"));
    builder.append_ascii(start);
    EXPECT_EQ(MUST(builder.finish(realm))->to_utf8(), start + "😀é" + start);
  }
}

}  // namespace
}  // namespace hunch
