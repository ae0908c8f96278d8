// Shapes: transitions, field types, dictionary mode and the assumptions that rest on them.
#include "tests/runtime/fixture.h"

namespace hunch {
namespace {

class ShapeTest : public RuntimeTest {
 protected:
  Shape* field_of(Object* object, const char* name) { return object->shape()->find_field(realm.key(name)); }
  std::string keys_of(Object* object) {
    RootedVector<PropertyKey> keys(heap);
    object->append_own_keys(keys);
    std::string text;
    for (PropertyKey key : keys) text += key.to_utf8() + " ";
    return text;
  }
};

TEST_F(ShapeTest, TheSamePropertiesInTheSameOrderShareAShape) {
  Shape* shape = object_with({"x", "y"})->shape();
  EXPECT_EQ(object_with({"x", "y"})->shape(), shape);
  EXPECT_EQ(object_with({"x"})->shape(), shape->parent());
  EXPECT_NE(object_with({"y", "x"})->shape(), shape);
  EXPECT_NE(object_with({"x", "y"}, realm.make_object())->shape(), shape);
}

TEST_F(ShapeTest, FieldsSpillOutOfLine) {
  Object* object = object_with({"a", "b", "c", "d", "e", "f", "g", "h", "i", "j"});
  EXPECT_TRUE(field_of(object, "a")->offset().is_in_object);
  EXPECT_FALSE(field_of(object, "j")->offset().is_in_object);
  EXPECT_EQ(read(object, "a"), Value::int32(0));
  EXPECT_EQ(read(object, "j"), Value::int32(9));
}

TEST_F(ShapeTest, InstancesGiveUpTheRoomThatNoneUsed) {
  Object* prototype = realm.make_object();
  Object* first = object_with({"x", "y"}, prototype);
  for (int i = 0; i < 20; i++) object_with({"x", "y"}, prototype);
  EXPECT_EQ(first->shape()->in_object_capacity(), 3U);
  EXPECT_EQ(object_with({"x", "y"}, prototype)->shape(), first->shape());
}

TEST_F(ShapeTest, AFieldsTypeWidensInPlaceAndBreaksItsAssumption) {
  Object* object = object_with({"x"});
  Shape* field = object->shape();
  EXPECT_EQ(field->field_type().representation, Representation::Int32);
  Assumption* assumption = field->field_type_assumption();
  object->put_own(realm.key("x"), Value::int32(5));
  EXPECT_TRUE(assumption->holds());
  object->put_own(realm.key("x"), Value::float64(0.5));
  EXPECT_FALSE(assumption->holds());
  EXPECT_EQ(field->field_type().representation, Representation::Number);
  object->put_own(realm.key("x"), Value::null());
  EXPECT_EQ(field->field_type().representation, Representation::Any);
  EXPECT_EQ(object->shape(), field);
}

TEST_F(ShapeTest, ADoubleFieldStoresIntegersAsDoubles) {
  Object* object = realm.make_object();
  object->put_own(realm.key("x"), Value::float64(0.5));
  object->put_own(realm.key("x"), Value::int32(2));
  EXPECT_EQ(read(object, "x"), Value::float64(2));
}

TEST_F(ShapeTest, AnObjectFieldRemembersOneShape) {
  Object* holder = realm.make_object();
  holder->put_own(realm.key("inner"), object_with({"a"}));
  EXPECT_EQ(holder->shape()->field_type(), (FieldType{Representation::Object, object_with({"a"})->shape_id()}));
  holder->put_own(realm.key("inner"), object_with({"b"}));
  EXPECT_EQ(holder->shape()->field_type(), FieldType{Representation::Object});
}

TEST_F(ShapeTest, OverwritingOrDeletingEndsConstness) {
  Object* object = object_with({"x", "y"});
  Assumption* x_is_constant = field_of(object, "x")->field_constant_assumption();
  Assumption* y_is_constant = field_of(object, "y")->field_constant_assumption();
  object_with({"x", "y"});
  EXPECT_TRUE(x_is_constant->holds());
  object->put_own(realm.key("x"), Value::int32(9));
  EXPECT_FALSE(x_is_constant->holds());
  EXPECT_TRUE(y_is_constant->holds());
  object->remove_own(realm.key("y"));
  EXPECT_FALSE(y_is_constant->holds());
}

TEST_F(ShapeTest, AShapeIsStableUntilAnObjectLeavesIt) {
  Object* object = object_with({"x"});
  Assumption* stability = object->shape()->stability_assumption();
  EXPECT_TRUE(object->shape()->is_stable());
  object_with({"x", "y"});
  EXPECT_FALSE(stability->holds());
}

TEST_F(ShapeTest, DeletingTheLastPropertyGoesBackUpTheTree) {
  Object* object = object_with({"x", "y"});
  object->remove_own(realm.key("y"));
  EXPECT_EQ(object->shape(), object_with({"x"})->shape());
}

TEST_F(ShapeTest, DeletingAnotherPropertyMakesADictionaryThatKeepsOrder) {
  Object* object = object_with({"x", "y", "z"});
  object->remove_own(realm.key("x"));
  object->put_own(realm.key("x"), Value::null());
  object->put_own(realm.key("7"), Value::null());
  EXPECT_EQ(object->shape()->mode(), ShapeMode::Dictionary);
  EXPECT_EQ(keys_of(object), "7 y z x ");
  EXPECT_EQ(read(object, "z"), Value::int32(2));
}

TEST_F(ShapeTest, OnePropertyTooManyMakesADictionary) {
  Object* object = realm.make_object();
  for (uint32_t i = 0; i <= Shape::max_properties; i++) {
    ASSERT_EQ(object->shape()->mode(), ShapeMode::Shared);
    object->put_own(realm.key("p" + std::to_string(i)), Value::integer(i));
  }
  EXPECT_EQ(object->shape()->mode(), ShapeMode::Dictionary);
  EXPECT_EQ(read(object, "p100"), Value::int32(100));
}

TEST_F(ShapeTest, FreezingAndChangingThePrototypeChangeTheShapeButNotTheValues) {
  Object* frozen = object_with({"x", "y"});
  Object* moved = object_with({"x", "y"});
  Shape* before = frozen->shape();
  frozen->lock_properties(Integrity::Frozen);
  moved->set_prototype(nullptr);
  for (Object* object : {frozen, moved}) {
    EXPECT_NE(object->shape(), before);
    EXPECT_EQ(read(object, "y"), Value::int32(1));
  }
  EXPECT_FALSE(frozen->find_own(realm.key("x")).attributes.is_writable());
}

TEST_F(ShapeTest, AChangeAnywhereAboveBreaksAChainsValidity) {
  Object* top = realm.make_object();
  Object* middle = realm.make_object(top);
  Object* bottom = realm.make_object(middle);
  bottom->become_watched();
  Assumption* of_top = top->chain_validity();
  Assumption* of_bottom = bottom->chain_validity();
  middle->put_own(realm.key("added"), Value::null());
  EXPECT_FALSE(of_bottom->holds());
  EXPECT_TRUE(of_top->holds());

  of_bottom = bottom->chain_validity();
  EXPECT_TRUE(of_bottom->holds());
  top->set_prototype(nullptr);
  EXPECT_FALSE(of_bottom->holds());
}

TEST_F(ShapeTest, OverwritingAPrototypesPropertyBreaksOnlyItsCell) {
  Object* prototype = object_with({"method"});
  prototype->become_watched();
  PropertyCell* cell = prototype->find_cell(realm.key("method"));
  Assumption* is_constant = cell->assumption();
  Assumption* validity = prototype->chain_validity();
  prototype->put_own(realm.key("method"), Value::int32(1));
  EXPECT_FALSE(is_constant->holds());
  EXPECT_TRUE(validity->holds());
  prototype->remove_own(realm.key("method"));
  EXPECT_TRUE(cell->value().is_hole());
  EXPECT_FALSE(validity->holds());
}

TEST_F(ShapeTest, TransitionsThatNoObjectUsesAreCollected) {
  Object* kept = object_with({"start"});
  without_traces([&] {
    for (int i = 0; i < 100; i++) object_with({"start", std::to_string(i).append("th").c_str()});
  });
  EXPECT_EQ(kept->shape()->transition_count(), 100U);
  heap.collect(Collection::Full);
  EXPECT_LE(kept->shape()->transition_count(), 5U);
}

}  // namespace
}  // namespace hunch
