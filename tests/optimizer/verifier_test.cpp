// Each kind of check that --verify makes can fail: a false claim is planted after a pass, and has to be found.
#include "optimizer/graph/graph.h"
#include "tests/deopt/observed_engine.h"

namespace hunch::ir {
namespace {

constexpr int internal_error_status = 70;

Node& first(Graph& graph, Op op) {
  for (Block* block : graph.blocks) {
    auto found = std::ranges::find(block->nodes, op, &Node::op);
    if (found != block->nodes.end()) return **found;
  }
  std::abort();
}

void erase(Node& node) { std::erase(node.block->nodes, &node); }

struct Plant {
  const char* name;
  const char* setup;  // Defines `f`, and calls it.
  const char* after_pass;
  void (*plant)(Graph&);
  const char* run;      // Once `f` is optimized.
  const char* message;  // A regular expression.
};

constexpr const char* loads = "function f(o) { return o.x; } f({x: null}); f({x: 'a'});";
constexpr const char* stores = "var box = {x: null}; function f(o, v) { o.x = v; } f(box, {});";
constexpr const char* adds = "function f(a) { return a + 1; } f(1);";
constexpr const char* indexes = "function f(a, i) { return a[i]; } f([1, 2], 1);";

// clang-format off
const Plant plants[] = {
    // In the graph.
    {"Representation", adds, "simplify",
     [](Graph& graph) { first(graph, Op::CheckedAdd).inputs[0] = &first(graph, Op::Argument); },
     "", "graph of f, after simplify: CheckedAdd v[0-9]+ has an input, Argument v[0-9]+, that has the wrong representation"},
    {"InputCount", adds, "simplify",
     [](Graph& graph) { first(graph, Op::CheckedAdd).inputs.pop_back(); },
     "", "CheckedAdd v[0-9]+ has too few inputs"},
    {"Payload", adds, "build",
     [](Graph& graph) { first(graph, Op::CheckedAdd).payload = Overflow::Wraps; },
     "", "after build: CheckedAdd v[0-9]+ has the wrong payload"},
    {"Exit", adds, "simplify",
     [](Graph& graph) { first(graph, Op::CheckedAdd).state = nullptr; },
     "", "CheckedAdd v[0-9]+ has no exit"},
    {"Dominance", adds, "remove_dead_nodes",
     [](Graph& graph) { erase(first(graph, Op::GuardInt32)); },
     "", "CheckedAdd v[0-9]+ uses a value that may not exist"},
    {"ProofOfType", loads, "remove_redundancy",
     [](Graph& graph) { first(graph, Op::LoadField).inputs[0] = &first(graph, Op::Argument); },
     "", "after remove_redundancy: LoadField v[0-9]+ .* is not proved to have the type"},
    {"ProofOfShape", loads, "remove_redundancy",
     [](Graph& graph) { first(graph, Op::GuardShape).shapes = nullptr; },
     "", "LoadField v[0-9]+ .* is not proved to have the shape"},
    {"ProofOfBounds", indexes, "simplify",
     [](Graph& graph) { first(graph, Op::LoadElement).inputs[1] = &first(graph, Op::GuardInt32); },
     "", "LoadElement v[0-9]+ .* is not proved to be in bounds"},
    {"BitsOfNumbers", "function f(a, b) { return a === b; } f(1, 'a'); f('a', 1);", "build",
     [](Graph& graph) { first(graph, Op::StrictEqual).op = Op::Equal; },
     "", "Equal v[0-9]+ .* may be a number in another encoding"},
    {"BarrierNode", stores, "add_barriers",
     [](Graph& graph) { erase(first(graph, Op::Barrier)); },
     "", "after add_barriers: StoreField v[0-9]+ has no barrier"},
    {"PurifyingNode", "function f(a) { return a[0] * 2; } f(Float64Array.of(0.25));", "purify_nans",
     [](Graph& graph) {
       Node& purifying = first(graph, Op::PurifyNaN);
       purifying.replacement = purifying.input(0);
       graph.apply_replacements();
     },
     "", "after purify_nans: Return v[0-9]+ encodes a NaN that is not purified"},

    // As the code runs.
    {"Type", loads, "remove_range_checks",
     [](Graph& graph) { first(graph, Op::LoadField).type = Type::String; },
     "f({x: null})", "code of f, a claim is false: after remove_range_checks, LoadField v[0-9]+ has the type string"},
    {"WholeNumber", loads, "remove_range_checks",
     [](Graph& graph) { first(graph, Op::LoadField).type = Type::Int32; },
     "f({x: 0.5})", "LoadField v[0-9]+ has the type int32"},
    {"Shape", loads, "remove_redundancy",
     [](Graph& graph) {
       Node& guard = first(graph, Op::GuardShape);
       guard.become(Op::Refine, guard.inputs);
     },
     "f({y: 1, x: 2})", "after remove_redundancy, Refine v[0-9]+ has a known shape"},
    {"ShapeAtAccess", "function f(o, g) { o.x; g(o); return o.x; } ({x: 1}).z = 1;"
                      "for (const g of [Object.isFrozen, Object.isSealed, Object.keys]) f({x: 1}, g);", "build",
     [](Graph& graph) {
       for (Node* load : graph.blocks.back()->nodes) {
         if (load->op == Op::LoadField) load->inputs[0] = &first(graph, Op::GuardShape);
       }
       std::erase_if(graph.blocks.back()->nodes, [](Node* node) { return node->op == Op::GuardShape; });
     },
     "f({x: 1}, (o) => { o.z = 1; })", "LoadField v[0-9]+ finds an object of the shape that it needs"},
    {"Encoding", "function f(o) { return o.x + 1; } f({x: 1});", "build",
     [](Graph& graph) { graph.assumptions.clear(); },
     "f({x: 0.5})", "LoadField v[0-9]+ finds an int32"},
    {"Range", adds, "remove_range_checks",
     [](Graph& graph) { first(graph, Op::CheckedAdd).highest = 9; },
     "f(9)", "after remove_range_checks, CheckedAdd v[0-9]+ is in the range from -2147483647 to 9"},
    {"Overflow", adds, "remove_range_checks",
     [](Graph& graph) { first(graph, Op::CheckedAdd).become_unchecked(); },
     "f(2147483647)", "after remove_range_checks, IntAdd v[0-9]+ does not overflow"},
    {"Bounds", indexes, "remove_range_checks",
     [](Graph& graph) {
       Node& guard = first(graph, Op::GuardBounds);
       guard.become(Op::InBounds, guard.inputs);
     },
     "f([1, 2], 2)", "after remove_range_checks, InBounds v[0-9]+ is in bounds"},
    {"OmittedBarrier", stores, "add_barriers",
     [](Graph& graph) {
       erase(first(graph, Op::Barrier));
       graph.has_barriers = false;
     },
     "var boxes = Array.from({length: 99}, () => ({x: null})); $hunch.gc(); $hunch.gc(); for (const each of boxes) f(each, {});",
     "after add_barriers, StoreField v[0-9]+ needs no barrier"},
};
// clang-format on

void optimize_and_run(const Plant& test, bool is_planted) {
  ObservedEngine engine({.is_deterministic = true, .exposes_internals = true, .verifies = true});
  engine.run(test.setup);
  engine.optimizer_options().after_pass = [&](Graph& graph, std::string_view pass) {
    if (!is_planted || pass != test.after_pass) return;
    test.plant(graph);
    is_planted = false;
  };
  engine.optimize("f");
  EXPECT_THAT(engine.run(test.run), testing::Not(testing::StartsWith("threw")));
  EXPECT_THAT(engine.compilations, testing::Contains("f thorough"));
}

class Verifier : public testing::TestWithParam<Plant> {};

TEST_P(Verifier, AcceptsTheTrueClaim) { optimize_and_run(GetParam(), false); }

TEST_P(Verifier, FindsTheFalseOne) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(optimize_and_run(GetParam(), true), testing::ExitedWithCode(internal_error_status), GetParam().message);
}

INSTANTIATE_TEST_SUITE_P(, Verifier, testing::ValuesIn(plants), [](const auto& info) { return info.param.name; });

}  // namespace
}  // namespace hunch::ir
