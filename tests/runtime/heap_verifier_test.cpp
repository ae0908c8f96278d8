// The heap verifier: each test plants one fault, or does what looks like one and is not.
#include "tests/runtime/fixture.h"

namespace hunch {
namespace {

// Its field has no barrier.
struct Holder : CustomCell {
  void trace(Tracer& tracer) { tracer.visit(target); }
  Cell* target = nullptr;
};

class HeapVerifierTest : public RuntimeTest {
 protected:
  static constexpr uint32_t large_capacity = 100'000;

  HeapVerifierTest() {
    roots.push_back(kept);
    heap.start_verifying();
  }

  // Only `kept` knows the cell, and is no conservative root, so the cell ends up old and not remembered.
  template <class Make>
  auto* make_old(Make make) {
    without_traces([&] { kept->set(0, make()); });
    without_traces([&] { heap.collect(Collection::Minor); });
    without_traces([&] { heap.collect(Collection::Minor); });
    return kept->at(0).as<std::remove_pointer_t<decltype(make())>>();
  }
  Holder* old_holder() {
    return make_old([&] { return heap.make<Holder>(); });
  }
  ValueArray* old_large_array() {
    return make_old([&] { return ValueArray::create(heap, large_capacity); });
  }
  static void store_without_barrier(ValueArray* array, uint32_t index, Value value) {
    const_cast<Value&>(array->values()[index]) = value;
  }
  void expect_fault(const char* message, Collection collection = Collection::Minor) {
    EXPECT_EXIT(heap.collect(collection), testing::ExitedWithCode(70), message);
  }

  ValueArray* kept = ValueArray::create(heap, 2);
  RootedVector<ValueArray*> roots{heap};
};

TEST_F(HeapVerifierTest, FindsAMissedBarrier) {
  Holder* holder = old_holder();
  holder->target = realm.make_array();
  expect_fault("missed write barrier: an old Holder, at byte 16, points to a young Array");
  expect_fault("missed write barrier", Collection::Full);
}

TEST_F(HeapVerifierTest, AcceptsAStoreWithABarrier) {
  Holder* holder = old_holder();
  holder->target = realm.make_array();
  holder->write_barrier();
  heap.collect(Collection::Minor);
  EXPECT_TRUE(holder->target->is_marked());
}

TEST_F(HeapVerifierTest, ABarrierDuringPruningDoesNotHideLaterStores) {
  struct Pruned : Holder {
    void prune() { write_barrier(); }
  };
  auto holder = [&] { return kept->at(0).as<Pruned>(); };
  without_traces([&] { kept->set(0, heap.make<Pruned>()); });
  without_traces([&] { heap.collect(Collection::Full); });
  without_traces([&] {
    holder()->target = realm.make_array();
    holder()->write_barrier();
  });
  without_traces([&] { heap.collect(Collection::Minor); });
  EXPECT_TRUE(holder()->target->is_marked());
}

TEST_F(HeapVerifierTest, FindsTheOneSlotOfALargeArrayThatIsNotRemembered) {
  ValueArray* large = old_large_array();
  large->set(10, realm.make_array());
  store_without_barrier(large, 11, realm.string("young"));
  large->set(12, realm.make_array());
  expect_fault("missed write barrier: an old ValueArray, at byte 96, points to a young String");
}

TEST_F(HeapVerifierTest, OneRememberedSlotDoesNotCoverAnotherWithTheSameValue) {
  ValueArray* large = old_large_array();
  Array* young = realm.make_array();
  large->set(10, young);
  large->set(10, young);
  store_without_barrier(large, 11, young);
  expect_fault("missed write barrier: an old ValueArray");
}

TEST_F(HeapVerifierTest, AcceptsRememberedSlots) {
  ValueArray* large = old_large_array();
  Array* young = realm.make_array();
  for (uint32_t index : {0U, 500U, large_capacity - 1}) large->set(index, young);
  heap.collect(Collection::Minor);
  EXPECT_TRUE(young->is_marked());
}

// As optimized code does when a collection comes between allocating an object and filling it in.
TEST_F(HeapVerifierTest, AcceptsNoBarrierOnACellThatTheStackHeldDuringTheLastCollection) {
  Holder* volatile holder = heap.make<Holder>();
  heap.collect(Collection::Minor);
  ASSERT_TRUE(holder->is_marked());
  holder->target = realm.make_array();
  heap.collect(Collection::Minor);
  EXPECT_TRUE(holder->target->is_marked());
}

// Stress starts marking in steps every so often. Here an old cell keeps moving to a holder that may have been traced.
class MovingCellTest : public HeapVerifierTest {
 protected:
  static constexpr uint32_t count = 3000;

  template <class Store>
  void move_while_marking(Store store) {
    without_traces([&] {
      ValueArray* holders = ValueArray::create(heap, count);
      kept->set(0, holders);
      for (uint32_t i = 0; i < count; i++) holders->set(i, heap.make<Holder>());
      for (uint32_t i = 0; i < count; i += 2) holder_at(i)->target = realm.make_array();
      for (uint32_t i = 0; i < count; i++) holder_at(i)->write_barrier();
    });
    for (int i = 0; i < 2; i++) without_traces([&] { heap.collect(Collection::Minor); });
    heap.set_stress_interval(40);
    for (uint32_t round = 0; round < 12000; round++) {
      uint32_t from = round * 7 % count;
      Holder* left = holder_at(from);
      Holder* right = holder_at(count - 1 - from);
      Cell* moved = left->target;
      store(left, right->target);
      store(right, moved);
      realm.make_array();
    }
  }
  Holder* holder_at(uint32_t index) { return kept->at(0).as<ValueArray>()->at(index).as<Holder>(); }
};

TEST_F(MovingCellTest, SurvivesWithABarrier) {
  move_while_marking([](Holder* holder, Cell* target) {
    holder->target = target;
    holder->write_barrier();
  });
  EXPECT_GE(heap.statistics().full_collections, 3U);
  uint32_t survivors = 0;
  for (uint32_t i = 0; i < count; i++) survivors += holder_at(i)->target && holder_at(i)->target->is_marked();
  EXPECT_EQ(survivors, count / 2);
}

TEST_F(MovingCellTest, IsMissedWithout) {
  auto store = [](Holder* holder, Cell* target) { holder->target = target; };
  EXPECT_EXIT(move_while_marking(store), testing::ExitedWithCode(70),
              "missed write barrier.*Holder.*points to an old Array");
}

TEST_F(HeapVerifierTest, FindsAPointerToADeadCell) {
  std::vector<Cell*> hidden;
  without_traces([&] {
    for (int i = 0; i < 100; i++) hidden.push_back(realm.make_array());
  });
  heap.collect(Collection::Minor);
  ASSERT_FALSE(hidden[50]->is_marked());
  kept->set(1, hidden[50]);
  expect_fault("dangling pointer: an old ValueArray, at byte 16, points to 0x[0-9a-f]+, where no live cell begins");
}

TEST_F(HeapVerifierTest, FindsAPointerIntoACell) {
  heap.make<Holder>()->target = reinterpret_cast<Cell*>(realm.make_array()) + 2;
  expect_fault("dangling pointer: a young Holder");
}

TEST_F(HeapVerifierTest, FindsAPointerToUnmappedMemory) {
  old_holder()->target = Value::from_bits(0x1230).as_cell();
  expect_fault("dangling pointer: an old Holder, at byte 16, points to 0x1230");
}

TEST_F(HeapVerifierTest, StillChecksTheOldCellsOfALargeHeap) {
  kept->set(1, ValueArray::create(heap, 3'000'000));
  ValueArray* large = old_large_array();
  auto keep_missing_barriers = [&] {
    for (int i = 0; i < 1'000'000; i++) store_without_barrier(large, 0, realm.make_array());
  };
  EXPECT_EXIT(keep_missing_barriers(), testing::ExitedWithCode(70), "missed write barrier");
}

}  // namespace
}  // namespace hunch
