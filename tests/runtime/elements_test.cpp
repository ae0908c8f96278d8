// Elements kinds: how indexed properties widen, go sparse and come back.
#include "tests/runtime/fixture.h"

namespace hunch {
namespace {

class ElementsTest : public RuntimeTest {
 protected:
  Array* counting(int32_t length) {
    Array* array = realm.make_array();
    for (int32_t i = 0; i < length; i++) array->push(Value::int32(i));
    return array;
  }
  static Value at(Object* object, uint32_t index) { return object->find_own(PropertyKey::from_index(index)).value; }
  static void put(Object* object, uint32_t index, Value value) {
    object->put_own(PropertyKey::from_index(index), value);
  }
};

TEST_F(ElementsTest, KindsOnlyWiden) {
  Array* array = counting(3);
  EXPECT_EQ(array->elements_kind(), ElementsKind::PackedInt32);
  array->push(Value::float64(0.5));
  EXPECT_EQ(array->elements_kind(), ElementsKind::PackedDouble);
  EXPECT_EQ(at(array, 2), Value::float64(2));
  array->push(Value::null());
  EXPECT_EQ(array->elements_kind(), ElementsKind::PackedAny);
  array->set_length(1);
  EXPECT_EQ(array->elements_kind(), ElementsKind::PackedAny);
}

TEST_F(ElementsTest, AGapADeleteOrALongerLengthMakesHoles) {
  Array* arrays[] = {counting(3), counting(3), counting(3)};
  put(arrays[0], 4, Value::int32(4));
  arrays[1]->remove_own(PropertyKey::from_index(1));
  arrays[2]->set_length(4);
  for (Array* array : arrays) EXPECT_EQ(array->elements_kind(), ElementsKind::HoleyInt32);
  EXPECT_TRUE(at(arrays[0], 3).is_hole());
  EXPECT_EQ(arrays[0]->length(), 5U);
}

TEST_F(ElementsTest, AFarIndexGoesSparse) {
  Array* array = counting(3);
  put(array, PropertyKey::max_index, Value::null());
  EXPECT_EQ(array->elements_kind(), ElementsKind::Sparse);
  EXPECT_EQ(array->length(), UINT32_MAX);
  EXPECT_EQ(at(array, 2), Value::int32(2));
}

TEST_F(ElementsTest, FillingFromTheEndBecomesDenseAgain) {
  Array* array = realm.make_array();
  for (int32_t i = 10'000; i >= 0; i--) put(array, i, Value::int32(i));
  EXPECT_TRUE(is_dense(array->elements_kind()));
  EXPECT_EQ(at(array, 9999).as_number(), 9999);
}

TEST_F(ElementsTest, TruncationStopsAtAnElementThatCannotBeDeleted) {
  Array* array = counting(10);
  array->put_own(PropertyKey::from_index(4), Value::null(), Attributes::none());
  EXPECT_FALSE(array->set_length(0));
  EXPECT_EQ(array->length(), 5U);
}

TEST_F(ElementsTest, FrozenElementsStayDense) {
  Array* array = counting(3);
  array->lock_properties(Integrity::Frozen);
  EXPECT_EQ(array->elements_kind(), ElementsKind::PackedInt32);
  EXPECT_FALSE(array->find_own(PropertyKey::from_index(0)).attributes.is_writable());
  EXPECT_FALSE(realm.is_plain_array(array));
}

TEST_F(ElementsTest, AQueueSurvivesShiftingAndCollections) {
  Array* queue = realm.make_array();
  for (int i = 0; i < 2000; i++) queue->push(realm.string("item " + std::to_string(i)));
  for (int i = 0; i < 6000; i++) {
    if (i % 500 == 0) heap.collect(i % 1500 == 0 ? Collection::Full : Collection::Minor);
    ASSERT_EQ(queue->shift().as_string()->to_utf8(), "item " + std::to_string(i));
    queue->push(realm.string("item " + std::to_string(i + 2000)));
  }
}

TEST_F(ElementsTest, AnElementOnAPrototypeEndsPlainIteration) {
  Assumption* untouched = realm.untouched_array_iteration();
  ASSERT_NE(untouched, nullptr);
  put(realm.builtin(Builtin::ObjectPrototype), 0, Value::null());
  EXPECT_FALSE(untouched->holds());
  EXPECT_EQ(realm.untouched_array_iteration(), nullptr);
}

}  // namespace
}  // namespace hunch
