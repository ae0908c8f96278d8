// The collector: roots, the write barrier, weak references and destructors.
#include <algorithm>

#include "runtime/heap/collector.h"
#include "runtime/objects/ordered_table.h"
#include "tests/runtime/fixture.h"

namespace hunch {
namespace {

// Counts its own death. A stale pointer may keep the odd one alive, so tests of death make many.
struct Probe : CustomCell {
  explicit Probe(int& deaths) : deaths(deaths) {}
  ~Probe() { deaths++; }
  void trace(Tracer& tracer) { tracer.visit(next); }
  int& deaths;
  HeapField<Cell*> next;
};

struct WeakHolder : CustomCell {
  explicit WeakHolder(Cell* target) : target(target) {}
  void trace(Tracer& tracer) { tracer.visit_weak(target); }
  void prune() {
    if (target && !target->is_marked()) target = nullptr;
  }
  Cell* target;
};

// A base, so that it outlives the heap.
struct DeathCount {
  int deaths = 0;
};

class HeapTest : public DeathCount, public RuntimeTest {
 protected:
  static constexpr int many = 100;
  static constexpr int most = 95;
  Probe* probe() { return heap.make<Probe>(deaths); }
  template <class T>
  T* keep(T* cell) {
    roots.push_back(cell);
    return cell;
  }
  // Twice, because a cell that the stack pointed to is traced again by the next collection, barrier or not.
  void age() {
    heap.collect(Collection::Minor);
    heap.collect(Collection::Minor);
  }

  RootedVector<Cell*> roots{heap};
};

TEST_F(HeapTest, UnreachableCellsDieInAMinorCollection) {
  without_traces([&] {
    for (int i = 0; i < many; i++) probe();
  });
  heap.collect(Collection::Minor);
  EXPECT_GE(deaths, most);
}

// Large enough for other threads to be called in. Its leaves are probes.
class LargeHeapTest : public HeapTest {
 protected:
  static constexpr int depth = 18;
  Cell* tree(int levels) {
    if (levels == 0) return probe();
    Value halves[] = {tree(levels - 1), tree(levels - 1), heap.make<WeakHolder>(weak_target)};
    return ValueArray::create(heap, halves, 3);
  }
  static int count_holders_with_target(Cell* cell) {
    auto* node = cell->try_as<ValueArray>();
    if (!node) return 0;
    return (node->at(2).as<WeakHolder>()->target != nullptr) + count_holders_with_target(node->at(0).as_cell()) +
           count_holders_with_target(node->at(1).as_cell());
  }

  Cell* weak_target = nullptr;
};

TEST_F(LargeHeapTest, SeveralThreadsMarkAndPruneAllOfIt) {
  without_traces([&] {
    weak_target = keep(probe());
    roots[0] = tree(depth);
    weak_target = nullptr;
  });
  heap.collect(Collection::Minor);
  without_traces([&] { EXPECT_EQ(count_holders_with_target(roots[0]), (1 << depth) - 1); });
  heap.collect(Collection::Full);
  EXPECT_EQ(deaths, 1);
  EXPECT_EQ(count_holders_with_target(roots[0]), 0);
}

TEST_F(LargeHeapTest, AFullCollectionGivesUpForAStopAndLosesNothing) {
  auto* old = keep(probe());
  keep(tree(depth));
  age();
  without_traces([&] { old->next.set(old, probe()); });
  vm.request_interrupt(Interrupt::Stop);
  EXPECT_EQ(Collector(heap, Heap::Plan::Full).run(Marker::OnStop::GiveUp), Collection::Minor);
  EXPECT_EQ(deaths, 0);
  EXPECT_TRUE(old->next->is_marked());
  EXPECT_EQ(Collector(heap, Heap::Plan::Full).run(Marker::OnStop::Finish), Collection::Full);
  EXPECT_EQ(deaths, 0);
}

TEST_F(LargeHeapTest, GradualMarkingGoesOnIfAYoungCellHidMuchOfTheHeap) {
  auto run = [&](Heap::Plan plan) { return Collector(heap, plan).run(Marker::OnStop::Finish); };
  heap.may_mark_in_background = false;
  auto* old = keep(probe());
  without_traces([&] { old->next.set(old, tree(depth)); });
  heap.collect(Collection::Full);
  run(Heap::Plan::StartMarking);
  without_traces([&] {
    Probe* young = probe();
    young->next.set(young, old->next);
    old->next.set(old, young);
  });
  EXPECT_EQ(run(Heap::Plan::TryToFinishMarking), Collection::Minor);
  constexpr int most_tries = 10;
  int tries = 1;
  while (tries < most_tries && run(Heap::Plan::TryToFinishMarking) == Collection::Minor) tries++;
  EXPECT_LT(tries, most_tries);
  EXPECT_EQ(deaths, 0);
}

TEST_F(HeapTest, CellsThatGetOldDuringGradualMarkingKeepWhatTheyPointTo) {
  auto run = [&](Heap::Plan plan) { return Collector(heap, plan).run(Marker::OnStop::Finish); };
  constexpr uint32_t large_capacity = Block::largest_small_cell / sizeof(Value);
  heap.may_mark_in_background = false;
  ValueArray* old = keep(ValueArray::create(heap, many));
  without_traces([&] {
    for (uint32_t i = 0; i < many; i++) old->set(i, probe());
  });
  age();
  run(Heap::Plan::StartMarking);
  without_traces([&] {
    for (uint32_t i = 0; i < many; i++) {
      ValueArray* young = ValueArray::create(heap, i % 25 == 0 ? large_capacity : 1);
      young->set(0, old->at(i));
      old->set(i, young);
      if (i == many / 2) run(Heap::Plan::KeepAll);
    }
  });
  EXPECT_EQ(run(Heap::Plan::FinishMarking), Collection::Full);
  EXPECT_EQ(deaths, 0);

  roots.clear();
  without_traces([&] { std::fill_n(old->edit(), many, Value::undefined()); });
  run(Heap::Plan::StartMarking);
  run(Heap::Plan::FinishMarking);
  EXPECT_GE(deaths, most);
}

TEST_F(HeapTest, GradualMarkingScansLargeTablesAndKeepsWeakOnesWeak) {
  auto run = [&](Heap::Plan plan) { return Collector(heap, plan).run(Marker::OnStop::Finish); };
  constexpr uint32_t count = 2000;
  Dictionary* dictionary = keep(Dictionary::create(heap, count));
  OrderedTable* strong = keep(OrderedTable::create(heap, OrderedTable::Strength::Strong, count));
  OrderedTable* weak = keep(OrderedTable::create(heap, OrderedTable::Strength::WeakKeys, count));
  without_traces([&] {
    for (uint32_t i = 0; i < count; i++) {
      ASSERT_EQ(dictionary->add(PropertyKey::from_index(i), probe(), Attributes::all()), dictionary);
      ASSERT_EQ(strong->set(realm.make_object(), probe()), strong);
      ASSERT_EQ(weak->set(realm.make_object(), Value::null()), weak);
    }
  });
  age();
  run(Heap::Plan::StartMarking);
  run(Heap::Plan::FinishMarking);
  EXPECT_EQ(deaths, 0);
  EXPECT_TRUE(strong->entries().back().key.as_cell()->is_marked());
  EXPECT_LT(weak->count(), many);
}

TEST_F(HeapTest, OldCellsDieOnlyInAFullCollection) {
  without_traces([&] {
    for (int i = 0; i < many; i++) keep(probe());
    age();
    roots.clear();
  });
  heap.collect(Collection::Minor);
  EXPECT_EQ(deaths, 0);
  heap.collect(Collection::Full);
  EXPECT_GE(deaths, most);
}

TEST_F(HeapTest, AnInteriorPointerOnTheStackKeepsACell) {
  char* volatile inside = nullptr;
  without_traces([&] { inside = reinterpret_cast<char*>(probe()) + 12; });
  heap.collect(Collection::Full);
  EXPECT_EQ(deaths, 0);
  EXPECT_TRUE(reinterpret_cast<Cell*>(inside - 12)->is_marked());
}

TEST_F(HeapTest, TheBarrierKeepsYoungCellsThatOnlyOldOnesKnow) {
  ValueArray* holders = keep(ValueArray::create(heap, many));
  without_traces([&] {
    for (int i = 0; i < many; i++) holders->set(i, probe());
  });
  age();
  without_traces([&] {
    for (Value holder : holders->values()) holder.as<Probe>()->next.set(holder.as_cell(), probe());
  });
  heap.collect(Collection::Minor);
  EXPECT_EQ(deaths, 0);
}

TEST_F(HeapTest, TheBarrierRemembersSingleSlotsOfALargeArray) {
  ValueArray* large = keep(ValueArray::create(heap, 100'000));
  age();
  without_traces([&] {
    for (int i = 0; i < many; i++) large->set(i * 1000, probe());
  });
  heap.collect(Collection::Minor);
  EXPECT_EQ(deaths, 0);
}

TEST_F(HeapTest, ALongChainIsMarkedWithoutRecursion) {
  without_traces([&] {
    Probe* last = keep(probe());
    for (int i = 0; i < 1'000'000; i++) {
      last->next.set(last, probe());
      last = static_cast<Probe*>(last->next.get());
    }
  });
  heap.collect(Collection::Full);
  EXPECT_EQ(deaths, 0);
}

TEST_F(HeapTest, CellsThatAreKeptUntracedGetBarriersAndDieInAFullCollection) {
  Probe* holder = keep(probe());
  without_traces([&] {
    for (int i = 0; i < many; i++) holder->next.set(holder, probe());
  });
  Collector(heap, Heap::Plan::KeepAll).run(Marker::OnStop::Finish);
  age();
  EXPECT_EQ(deaths, 0);
  without_traces([&] { holder->next.get()->try_as<Probe>()->next.set(holder->next, probe()); });
  heap.collect(Collection::Minor);
  EXPECT_EQ(deaths, 0);
  heap.collect(Collection::Full);
  EXPECT_GE(deaths, most);
  EXPECT_LT(deaths, many);
}

TEST_F(HeapTest, OnlyAFullCollectionBreaksWeakReferences) {
  WeakHolder* to_live = heap.make<WeakHolder>(keep(probe()));
  std::vector<WeakHolder*> to_dead;
  without_traces([&] {
    for (int i = 0; i < many; i++) to_dead.push_back(keep(heap.make<WeakHolder>(probe())));
  });
  heap.collect(Collection::Minor);
  EXPECT_EQ(deaths, 0);
  heap.collect(Collection::Full);
  EXPECT_GE(deaths, most);
  EXPECT_EQ(std::ranges::count(to_dead, nullptr, &WeakHolder::target), deaths);
  EXPECT_NE(to_live->target, nullptr);
}

TEST_F(HeapTest, AnEphemeronsValueLivesExactlyAsLongAsItsKey) {
  OrderedTable* table = keep(OrderedTable::create(heap, OrderedTable::Strength::WeakKeys, 4 * many));
  without_traces([&] {
    // A chain from a live key, added last link first; and entries whose values refer to their own keys.
    Probe* value = probe();
    for (int i = 0; i < many; i++) {
      Probe* key = probe();
      ASSERT_EQ(table->set(key, value), table);
      value = key;
    }
    keep(value);
    for (int i = 0; i < many; i++) {
      Probe* key = probe();
      ASSERT_EQ(table->set(key, key), table);
    }
  });
  heap.collect(Collection::Full);
  EXPECT_GE(deaths, most);
  EXPECT_LE(deaths, many);
  EXPECT_EQ(table->count(), 2 * many - deaths);
}

TEST_F(HeapTest, ReusedMemoryIsZero) {
  for (int round = 0; round < 20'000; round++) {
    ValueArray* array = ValueArray::create(heap, 1 + round % 2000);
    ASSERT_TRUE(std::ranges::all_of(array->values(), &Value::is_hole));
    std::fill_n(array->edit(), array->capacity(), Value::int32(-1));
  }
  EXPECT_GT(heap.statistics().minor_collections, 0U);
}

TEST_F(HeapTest, ExternalBytesCountTowardsTheLimit) {
  heap.set_limit(64 << 20);
  EXPECT_TRUE(heap.has_room_for(40 << 20));
  heap.add_external(40 << 20);
  EXPECT_FALSE(heap.has_room_for(40 << 20));
  heap.remove_external(40 << 20);
  EXPECT_TRUE(heap.has_room_for(40 << 20));
}

}  // namespace
}  // namespace hunch
