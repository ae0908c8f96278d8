// tests/feedback/slots_test.cpp: each transition of each kind of feedback slot.
#include "feedback/call_cache.h"
#include "feedback/stub_cache.h"
#include "tests/feedback/interpreted_engine.h"

namespace hunch {
namespace {

using namespace bytecode;
using enum CacheState;

class Slots : public InterpretedEngine {
 protected:
  // `definition` declares `f(object, runs)`. Each new shape moves its cache on.
  template <class Instruction>
  void expect_all_states(const std::string& definition) {
    PropertySlot& slot =
        slot_after<Instruction>(definition + "; var make = (i) => ({['p' + i]: 0, x: 0}); f({}, false)");
    EXPECT_EQ(slot.state, Uninitialized);
    const CacheState states[] = {Monomorphic, Polymorphic, Polymorphic, Polymorphic, Megamorphic, Megamorphic};
    for (size_t shapes = 1; CacheState state : states) {
      run("for (var i = 0; i < 3; i++) f(make(" + std::to_string(shapes) + "), true)");
      EXPECT_EQ(slot.state, state) << shapes;
      EXPECT_EQ(slot.count, state == Megamorphic ? 0 : shapes);
      shapes++;
    }
  }

  template <class Instruction>
  std::string handler_for(const std::string& body, const std::string& object) {
    std::string text = "var f = function (o) {" + body + "}; for (var i = 0; i < 3; i++) f(" + object + ")";
    return slot_after<Instruction>(text).first.handler.describe();
  }
};

TEST_F(Slots, LoadsGoThroughAllStates) { expect_all_states<GetProperty>("function f(o, runs) { if (runs) o.x; }"); }
TEST_F(Slots, StoresGoThroughAllStates) {
  expect_all_states<SetProperty>("function f(o, runs) { if (runs) o.x = 1; }");
}
TEST_F(Slots, TransitionsGoThroughAllStates) {
  expect_all_states<SetProperty>("function f(o, runs) { if (runs) o.y = 1; }");
}
TEST_F(Slots, KeyedLoadsGoThroughAllStates) {
  expect_all_states<GetKeyed>("function f(o, runs, k = 'x') { if (runs) o[k]; }");
}
TEST_F(Slots, KeyedStoresGoThroughAllStates) {
  expect_all_states<SetKeyed>("function f(o, runs, k = 'x') { if (runs) o[k] = 1; }");
}
TEST_F(Slots, InGoesThroughAllStates) { expect_all_states<HasKeyed>("function f(o, runs) { if (runs) 'x' in o; }"); }
TEST_F(Slots, PrivateLoadsGoThroughAllStates) {
  expect_all_states<GetPrivate>(R"(
    class Stamp extends function (o) { return o; } { #x; static f(o, runs) { if (runs) new Stamp(o).#x; } }
    var f = Stamp.f)");
}

TEST_F(Slots, LoadHandlers) {
  run("class A { m() {} get g() {} }; function table() { let o = {x: 1, y: 2, z: 3}; delete o.y; return o; }");
  EXPECT_EQ(handler_for<GetProperty>("o.x", "{x: 1}"), "in-object field");
  EXPECT_EQ(handler_for<GetProperty>("o.x", "Object.assign([], {x: 1})"), "out-of-line field");
  EXPECT_EQ(handler_for<GetProperty>("o.x", "{get x() {}}"), "own accessor");
  EXPECT_EQ(handler_for<GetProperty>("o.m", "new A"), "property cell");
  EXPECT_EQ(handler_for<GetProperty>("o.g", "new A"), "accessor");
  EXPECT_EQ(handler_for<GetProperty>("o.x", "new A"), "missing");
  EXPECT_EQ(handler_for<GetProperty>("o.x", "table()"), "hash lookup");
  EXPECT_EQ(handler_for<GetProperty>("o.x", "new Proxy({}, {})"), "uncached");
  for (const char* list : {"[1]", "'ab'", "new Int8Array"})
    EXPECT_EQ(handler_for<GetProperty>("o.length", list), "length");
  EXPECT_EQ(handler_for<GetKeyed>("o[0]", "[1]"), "element");
  EXPECT_EQ(handler_for<GetKeyed>("o[0]", "new Int8Array(1)"), "typed element");
  EXPECT_EQ(handler_for<GetKeyed>("o[0]", "'ab'"), "character");
}

TEST_F(Slots, StoreHandlers) {
  run("class A { set s(value) {} }");
  EXPECT_EQ(handler_for<SetProperty>("o.x = 2", "{x: 1}"), "in-object field");
  EXPECT_EQ(handler_for<SetProperty>("o.y = 2", "{x: 1}"), "transition");
  EXPECT_EQ(handler_for<SetProperty>("o.y = 2", "() => {}"), "transition");
  EXPECT_EQ(handler_for<SetProperty>("o.s = 2", "new A"), "accessor");
  EXPECT_EQ(handler_for<SetProperty>("o.x = 2", "Object.freeze({x: 1})"), "uncached");
}

TEST_F(Slots, EntriesAreOrderedByHits) {
  PropertySlot& slot = slot_after<GetProperty>(R"(
    function f(o) { return o.x; }
    f({a: 1, x: 1}); for (var i = 0; i < 9; i++) f({b: 1, x: 1}); f({c: 1, x: 1}))");
  EXPECT_EQ(describe_shape(runtime.vm(), slot.first.shape), "Object{b, x}");
  EXPECT_EQ(slot.first.hits, 9);
}

TEST_F(Slots, AStaleHandlerIsReplacedInPlace) {
  PropertySlot& slot = slot_after<GetProperty>("class A {}; var a = new A; function f(o) { return o.x; } f(a); f(a)");
  EXPECT_EQ(run("Object.prototype.x = 1; f(a)"), "1");
  EXPECT_EQ(slot.state, Monomorphic);
  EXPECT_STREQ(slot.first.handler.describe(), "property cell");
}

TEST_F(Slots, ASecondNameGoesToTheStubCache) {
  PropertySlot& slot = slot_after<GetKeyed>("var o = {a: 1, b: 2}; function f(k) { return o[k]; } f('a')");
  ShapeId shape = slot.first.shape;
  EXPECT_EQ(run("f('b') + f('b')"), "4");
  EXPECT_EQ(slot.state, Megamorphic);
  EXPECT_NE(vector().stub_cache.find(shape, runtime.realm().key("b"), Access::Load), nullptr);
  EXPECT_EQ(vector().stub_cache.find(shape, runtime.realm().key("b"), Access::Store), nullptr);
}

TEST_F(Slots, DeadShapesAreDroppedButTheStateStays) {
  PropertySlot& slot = slot_after<GetProperty>("function f(o) { o.x; } for (var i = 0; i < 4; i++) f(new class {})");
  run("$hunch.gc()");
  EXPECT_LT(slot.count, 4);  // The stack scan may keep one or two.
  EXPECT_EQ(slot.state, Polymorphic);
}

TEST_F(Slots, ElementEventsAreRecorded) {
  PropertySlot& slot = slot_after<SetKeyed>("function f(a, i, v) { a[i] = v; } f([1], 0, 1); f([1], 0, 1)");
  EXPECT_EQ(slot.events, PropertySlot::index_key);
  const std::pair<const char*, PropertySlot::Event> steps[] = {{"f([1], 1, 1)", PropertySlot::absent_element},
                                                               {"f([1], 0, 'a')", PropertySlot::widened_elements},
                                                               {"f([1], i = 0.5 - i, 1)", PropertySlot::double_key},
                                                               {"f({0: 1}, 0, 1)", PropertySlot::other_receiver},
                                                               {"f([1], 'a', 1)", PropertySlot::name_key}};
  run("var i = 0.5");
  for (const auto& [text, event] : steps) {
    EXPECT_FALSE(slot.has_seen(event)) << text;
    run(text);
    EXPECT_TRUE(slot.has_seen(event)) << text;
  }
}

TEST_F(Slots, CallsGoFromOneTargetToOneBodyToSeveral) {
  CallSlot& slot = slot_after<Call>("function f(g) { if (g) g(); } var make = () => () => {}, g = make(); f()");
  EXPECT_EQ(slot.state, CallState::Uninitialized);
  EXPECT_EQ(slot_after<Call>("f(g); f(g); f(g)").state, CallState::OneTarget);
  EXPECT_EQ(slot_after<Call>("f(make()); f(g)").state, CallState::OneBody);
  EXPECT_EQ(slot_after<Call>("f(Math.abs); f(g)").state, CallState::Several);
  EXPECT_EQ(slot.count, 7);
}

TEST_F(Slots, ConstructsDoToo) {
  run("function f(C) { new C; } var make = () => class {}, C = make()");
  EXPECT_EQ(slot_after<Construct>("f(C); f(C); f(C)").state, CallState::OneTarget);
  EXPECT_EQ(slot_after<Construct>("f(make())").state, CallState::OneBody);
  EXPECT_EQ(slot_after<Construct>("f(Object)").state, CallState::Several);
}

TEST_F(Slots, CallIsSeenThrough) {
  CallSlot& slot = slot_after<CallMethod>("function f(h) { h.call(0); } function g() {} f(g); f(g); f(g)");
  EXPECT_TRUE(slot.is_forwarded);
  EXPECT_EQ(describe_target(slot), "g");
  EXPECT_EQ(slot_after<CallMethod>("f(Math.abs)").state, CallState::Several);
}

TEST_F(Slots, SoIsTheNextOfAGenerator) {
  CallSlot& slot = slot_after<CallMethod>("function f(it) { it.next(); } function* g() {} f(g()); f(g()); f(g())");
  EXPECT_TRUE(slot.has_resumed);
  EXPECT_EQ(describe_target(slot), "g");
}

TEST_F(Slots, AFrequentTargetDisplacesRareOnesFromTheSample) {
  CallSlot& slot = slot_after<Call>(
      "function f(g) { g(); } function often() {}"
      "f(() => 0); f(() => 1); f(() => 2); f(() => 3); f(() => 4); for (var i = 0; i < 8; i++) f(often);");
  const auto& targets = *slot.target->try_as<CallTargets>();
  CallTargets::Entry first = targets.entries().front();
  EXPECT_EQ(first.body->display_name(), "often");
  EXPECT_GT(targets.share_of(first), 0.5);
}

TEST_F(Slots, InstanceOfCachesOneConstructor) {
  run("function f(C) { return [] instanceof C; }");
  EXPECT_EQ(slot_after<InstanceOf>("f(Array); f(Array)").state, CallState::OneTarget);
  EXPECT_EQ(slot_after<InstanceOf>("f(Object)").state, CallState::Several);
}

TEST_F(Slots, ArithmeticOnlyWidens) {
  ArithmeticSlot& slot = slot_after<Add>("function f(a, b) { return a + b; } f(1, 2); f(1, 2)");
  EXPECT_EQ(slot.both().describe(), "int32");
  EXPECT_FALSE(slot.has_left_int32);
  EXPECT_TRUE(slot_after<Add>("f(2 ** 31 - 1, 1)").has_left_int32);
  EXPECT_EQ(slot_after<Add>("f(1, 0.5)").right.describe(), "int32|double");
  EXPECT_EQ(slot_after<Add>("f(true, null); f('a', 'b'); f(1n, 1n); f(1, 1)").left.describe(),
            "int32|boolean|string|bigint");
}

TEST_F(Slots, BranchesRecordOperandsAndOutcomes) {
  BranchSlot& slot =
      slot_after<JumpIfStrictEqual>("function f(a, b) { if (a === b) return; } f(f, f); f(f, {}); f(f, [])");
  EXPECT_EQ(slot.operands.both().describe(), "object");
  EXPECT_THAT(slot.outcomes, testing::ElementsAre(2, 1));
  EXPECT_EQ(slot_after<JumpIfStrictEqual>("f(f, null); f(f, 'a')").operands.right.describe(), "nullish|string|object");
  run("f = function (a) { if (a) return; }");
  EXPECT_EQ(slot_after<JumpIfTruthy>("f(0); f(null); f(f); f('')").operands.left.describe(),
            "int32|nullish|string|object");
}

TEST_F(Slots, LoopsAndCasesAreCounted) {
  run("function f() { for (let i = 0; i < 7; i++) switch (i) { case 0: case 1: case 2: case 3: } }");
  EXPECT_EQ(slot_after<Loop>("f()").iterations, 7);
  CaseSlot* cases = &slot_after<Switch>("");
  EXPECT_EQ(cases[0].count, 1);
  EXPECT_EQ(cases[4].count, 3);
}

TEST_F(Slots, AGlobalFollowsItsVariable) {
  GlobalSlot& slot = slot_after<GetGlobal>("globalThis.x = 1; function f() { return x; } f()");
  EXPECT_TRUE(slot.cell->is_constant());
  EXPECT_EQ(slot_after<GetGlobal>("x = 2").cell->type().representation, Representation::Int32);
  EXPECT_EQ(slot_after<GetGlobal>("x = 2.5").cell->type().representation, Representation::Number);
  EXPECT_EQ(slot_after<GetGlobal>("x = 'a'").cell->type().representation, Representation::Any);
  EXPECT_EQ(run("delete x; f()"), "threw ReferenceError: x is not defined");
  EXPECT_EQ(run("let x = 7; f()"), "7");
  EXPECT_EQ(slot.cell->value(), Value::int32(7));
}

TEST_F(Slots, AnArrayLiteralLearnsFromItsLastArray) {
  EXPECT_EQ(slot_after<CreateArray>("function f() { return [1]; } f()").shape->elements_kind(),
            ElementsKind::PackedInt32);
  EXPECT_EQ(slot_after<CreateArray>("f().push(0.5); f()").shape->elements_kind(), ElementsKind::PackedDouble);
  EXPECT_EQ(slot_after<CreateArray>("f()[5] = 'a'; f()").shape->elements_kind(), ElementsKind::HoleyAny);
}

}  // namespace
}  // namespace hunch
