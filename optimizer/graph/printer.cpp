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
    for (Block* block : graph_.blocks) {
      for (const auto& nodes : {block->phis, block->nodes}) {
        for (Node* node : nodes) {
          if (node->rep != Rep::None)
            numbers_.try_emplace(node, numbering_ == Numbering::Stable ? node->id : numbers_.size());
        }
      }
    }
    for (Block* block : graph_.blocks) {
      if (graph_.blocks.size() > 1) lines_.push_back({.text = heading(*block)});
      for (Node* phi : block->phis) print(*phi);
      for (Node* node : block->nodes) print(*node);
    }
    return std::move(lines_);
  }

 private:
  static std::string heading(const Block& block) {
    std::string text = fmt::format("b{}:", block.index);
    if (block.loop && block.loop->header == &block) text += block.loop->is_counted ? " counted loop" : " loop";
    if (block.predecessors.size() < 2) return text;
    for (size_t i = 0; i < block.predecessors.size(); i++)
      text += fmt::format("{} b{}", i == 0 ? " from" : ",", block.predecessors[i]->index);
    return text;
  }

  std::string shape(ShapeId id) const {
    static constexpr const char* primitives[] = {"none", "number", "boolean", "string", "symbol", "bigint"};
    return id < ShapeId::FirstObject ? primitives[raw(id)] : vm_.shapes[id]->describe();
  }

  static std::string constant(const Node& node) {
    if (node.rep == Rep::Bool) return node.immediate != 0 ? "true" : "false";
    if (node.rep == Rep::Float64) return fmt::format("{:#}", node.real());
    if (node.rep != Rep::Tagged)
      return node.integer() > (int64_t{1} << 32) ? "<address>" : std::to_string(node.integer());
    Value value = node.value();
    if (auto* closure = value.try_as<Closure>()) return "function " + closure->info()->display_name();
    if (auto* native = value.try_as<NativeFunction>()) return "function " + native->name->to_utf8();
    if (auto* function = value.try_as<FunctionInfo>()) return "<body of " + function->display_name() + ">";
    if (node.type == Type::Internal) return value.is(CellKind::Scope) ? "<scope>" : "<cell>";
    return value.is_hole() ? "<hole>" : describe_value(value);
  }

  std::string operand(Node* node) const {
    if (node->is_constant()) return constant(*node);
    if (node->is_box()) return "box(" + operand(node->input(0)) + ")";
    return fmt::format("v{}", numbers_.at(node));
  }

  std::string details(const Node& node) const {
    static constexpr const char* parameters[] = {"callee", "this", "new.target", "arguments", "argument count"};
    if (node.op == Op::Parameter) return parameters[node.detail];
    if (node.op == Op::Argument) return std::to_string(node.detail);
    if (node.op == Op::HasType || node.op == Op::GuardType) return describe(static_cast<Type>(node.detail));
    if (node.op == Op::LoadTyped || node.op == Op::StoreTyped) return name_of(static_cast<ElementsKind>(node.detail));
    if (node.op == Op::Allocate)
      return node.type == Type::Internal ? fmt::format("{} bytes", node.detail)
                                         : shape(static_cast<ShapeId>(node.immediate));
    std::string text = node.name ? "." + node.name.to_utf8() : node.note ? node.note : "";
    if (node.op == Op::HasShape || node.op == Op::GuardShape) {
      for (ShapeId id : graph_.shape_sets[node.detail]) text += (text.empty() ? "" : " or ") + shape(id);
    }
    return node.needs_barrier ? text + " with barrier" : text;
  }

  void print(const Node& node) {
    std::vector<std::string> parts;
    bool has_named_target = (node.op == Op::Call || node.op == Op::CallPure) && node.input(0)->is_constant();
    size_t count = node.op == Op::Guard ? 1 : node.inputs.size();
    for (size_t i = has_named_target ? 1 : 0; i < count; i++) {
      bool is_shape =
          i == 1 && node.op == Op::Store && (node.writes & (region::object_shapes | region::array_shapes)) != 0;
      parts.push_back(is_shape ? shape(static_cast<ShapeId>(node.input(i)->immediate)) : operand(node.input(i)));
    }
    if (node.category() == Category::Terminator) {
      for (Block* successor : node.block->successors) parts.push_back(fmt::format("b{}", successor->index));
    }
    std::string text = node.rep == Rep::None ? "  " : fmt::format("  v{}:{} = ", numbers_.at(&node), name_of(node.rep));
    text += name_of(node.op);
    for (size_t i = 0; i < parts.size(); i++) text += (i == 0 ? " " : ", ") + parts[i];
    if (std::string more = details(node); !more.empty()) text += " [" + more.substr(more[0] == ' ') + "]";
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
