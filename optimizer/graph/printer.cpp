#include "optimizer/graph/printer.h"

#include <fmt/core.h>

#include "runtime/operations/errors.h"

namespace hunch::ir {
namespace {

// A name may hold anything, and one node has to stay on one line.
std::string on_one_line(const std::string& text) {
  std::string escaped;
  for (char each : text)
    escaped += static_cast<uint8_t>(each) < ' ' ? fmt::format("\\x{:02x}", each) : std::string(1, each);
  return escaped;
}

class Printer {
 public:
  Printer(const Graph& graph, Numbering numbering) : graph_(graph), vm_(graph.code.vm()), numbering_(numbering) {}

  Listing print() {
    number_values();
    for (Block* block : graph_.blocks) {
      if (graph_.blocks.size() > 1) lines_.push_back({.text = heading(*block)});
      for (Node* phi : block->phis) print(*phi);
      for (Node* node : block->nodes) print(*node);
    }
    return std::move(lines_);
  }

 private:
  // A guard without a result gets a number too, if it is the reason for a refinement.
  void number_values() {
    std::vector<bool> is_reason(graph_.node_count());
    for (Block* block : graph_.blocks) {
      for (Node* node : block->nodes) {
        if (node->op == Op::RefineBy) is_reason[node->input(1)->id] = true;
      }
    }
    auto number = [&](const Node* node) {
      if (node->rep == Rep::None && !is_reason[node->id]) return;
      numbers_.try_emplace(node, numbering_ == Numbering::Stable ? node->id : numbers_.size());
    };
    for (Block* block : graph_.blocks) {
      std::ranges::for_each(block->phis, number);
      std::ranges::for_each(block->nodes, number);
    }
  }

  static std::string heading(const Block& block) {
    std::string text = fmt::format("b{}:", block.index);
    if (block.is_loop_header()) text += block.loop->is_counted() ? " counted loop" : " loop";
    if (block.predecessors.size() < 2) return text;
    for (size_t i = 0; i < block.predecessors.size(); i++)
      text += fmt::format("{} b{}", i == 0 ? " from" : ",", block.predecessors[i]->index);
    return text;
  }

  std::string shape(ShapeId id) const {
    static constexpr const char* primitives[] = {"none", "number", "boolean", "string", "symbol", "bigint"};
    return id < ShapeId::FirstObject ? primitives[raw(id)] : vm_.shapes[id]->describe();
  }

  std::string constant(const Node& node) const {
    if (node.rep == Rep::Bool) return node.is_true() ? "true" : "false";
    if (node.rep == Rep::Float64) return fmt::format("{:#}", node.real());
    if (node.rep != Rep::Tagged) return graph_.is_address(&node) ? "<address>" : std::to_string(node.integer());
    Value value = node.value();
    if (auto* closure = value.try_as<Closure>()) return "function " + closure->info()->display_name();
    if (auto* native = value.try_as<NativeFunction>()) return "function " + native->name->to_utf8();
    if (auto* function = value.try_as<FunctionInfo>()) return "<body of " + function->display_name() + ">";
    if (is(node.type, Type::Internal | Type::Handle)) return node.type == Type::Scope ? "<scope>" : "<cell>";
    return value.is_hole() ? "<hole>" : describe_value(value);
  }

  std::string operand(Node* node) const {
    if (node->is_constant()) return constant(*node);
    if (node->is_box()) return "box(" + operand(node->input(0)) + ")";
    return fmt::format("v{}", numbers_.at(node));
  }

  std::string describe_payload(Parameter parameter) const {
    static constexpr const char* names[] = {"callee", "this", "new.target", "arguments", "argument count"};
    return names[raw(parameter)];
  }
  std::string describe_payload(ArgumentIndex index) const { return std::to_string(raw(index)); }
  std::string describe_payload(Type type) const { return describe(type); }
  std::string describe_payload(TypedAccess access) const { return name_of(access.kind); }
  std::string describe_payload(HelperRef helper) const { return helper->name; }
  std::string describe_payload(FieldRef field) const { return field->key ? "." + field->key.to_utf8() : field->label; }
  std::string describe_payload(ShapesRef shapes) const {
    std::string text;
    for (ShapeId id : shapes->ids) text += (text.empty() ? "" : " or ") + shape(id);
    return text;
  }
  std::string describe_payload(ObjectRef object) const {
    bool has_shape = is(type_of_kind(object->kind), Type::Shaped);
    return has_shape ? shape(ShapeId{object->first_word}) : fmt::format("{} bytes", object->size);
  }
  std::string describe_payload(auto) const { return {}; }

  std::string details(const Node& node) const {
    if (node.op == Op::ToBoolean) return {};
    if (node.op != Op::Refine && node.op != Op::RefineBy)
      return std::visit([this](auto payload) { return describe_payload(payload); }, node.payload);
    if (node.shapes) return describe_payload(node.shapes);
    if (node.rep != Rep::Tagged) return {};
    Type excluded = node.input(0)->type - node.type;
    bool excludes_little = excluded != Type::None && is(excluded, Type::Nullish | Type::Hole);
    return excludes_little ? "not " + describe(excluded) : describe(node.type);
  }

  void print(const Node& node) {
    std::vector<std::string> parts;
    size_t count = node.op == Op::Guard ? 1 : node.inputs.size();
    for (size_t i = 0; i < count; i++) parts.push_back(operand(node.input(i)));
    if (node.category() == Category::Terminator) {
      for (Block* successor : node.block->successors) parts.push_back(fmt::format("b{}", successor->index));
    }
    std::string text = "  ";
    if (numbers_.contains(&node)) text += fmt::format("v{}:{} = ", numbers_.at(&node), name_of(node.rep));
    text += name_of(node.op);
    for (size_t i = 0; i < parts.size(); i++) text += (i == 0 ? " " : ", ") + parts[i];
    if (std::string more = details(node); !more.empty()) text += " [" + more + "]";
    ListingLine line{.site = node.site};
    if (node.is_guarding() && numbering_ == Numbering::InOrder) {
      line.guard = node.guard;
      text += fmt::format("  ; guard {}: {}{}", node.guard, name_of(node.reason), node.is_hoisted ? ", hoisted" : "");
    }
    line.text = on_one_line(text);
    lines_.push_back(std::move(line));
  }

  const Graph& graph_;
  Vm& vm_;
  Numbering numbering_;
  boost::unordered_flat_map<const Node*, uint32_t> numbers_;
  Listing lines_;
};

}  // namespace

Listing print(const Graph& graph, Numbering numbering) { return Printer(graph, numbering).print(); }

}  // namespace hunch::ir
