// The functions of Math.
#include <cmath>

#include "optimizer/builder/arithmetic.h"
#include "optimizer/builder/builtins/builtins.h"
#include "runtime/builtins/builtins.h"

namespace hunch::ir {
namespace {

using Known = KnownFunction;

class MathCall {
 public:
  MathCall(Emitter& out, const Activation& frame, const Values& arguments)
      : out_(out), is_cautious_(frame.caution() > 0), arguments_(arguments) {}

  Node* number(size_t index) {
    return to_float64(out_, arguments_[index], is_cautious_ ? Oddballs::Convert : Oddballs::Fail);
  }
  Node* integer(size_t index) { return out_.emit(Op::Truncate, {number(index)}); }

  // The passes turn these into integer operations if both sides prove to be int32s.
  Node* extreme(Op op) {
    bool gives_int32 = are_int32();
    Node* result = number(0);
    for (size_t i = 1; i < arguments_.size(); i++) result = out_.emit(op, {result, number(i)});
    return gives_int32 ? to_int32(out_, result) : result;
  }

  Node* sign() {
    Node* value = number(0);
    Node* zero = out_.graph.float64(0);
    Node* unless_positive = out_.emit(Op::Select, {out_.emit(Op::Less, {value, zero}), out_.graph.float64(-1), value});
    return whole(out_.emit(Op::Select, {out_.emit(Op::Less, {zero, value}), out_.graph.float64(1), unless_positive}));
  }

  Node* absolute() {
    bool gives_int32 = are_int32();
    Node* magnitude = out_.emit(Op::FloatAbs, {number(0)});
    return gives_int32 ? whole(magnitude) : magnitude;
  }

  Node* rounded(Op op) {
    Node* result = out_.emit(op, {number(0)});
    return result->op == Op::Int32ToFloat64 ? result->input(0) : whole(result);
  }

 private:
  bool are_int32() const {
    return std::ranges::all_of(arguments_, [this](Node* value) { return out_.type_of(value) == Type::Int32; });
  }
  // Most rounded numbers are used as integers.
  Node* whole(Node* float64) { return is_cautious_ ? float64 : to_int32(out_, float64, DeoptReason::Int32Overflow); }

  Emitter& out_;
  bool is_cautious_;
  const Values& arguments_;
};

size_t fewest_arguments(Known known) {
  if (known == Known::MathRandom) return 0;
  bool is_binary = known == Known::MathImul || known == Known::MathPow || known == Known::MathAtan2 ||
                   known == Known::MathMin || known == Known::MathMax;
  return is_binary ? 2 : 1;
}

}  // namespace

Node* try_math(Emitter& out, const Activation& frame, NativeFunction& native, const Values& arguments) {
  if (arguments.size() < fewest_arguments(native.known)) return nullptr;
  MathCall call(out, frame, arguments);
  switch (native.known) {
    case Known::MathAbs: return call.absolute();
    case Known::MathCeil: return call.rounded(Op::FloatCeil);
    case Known::MathFloor: return call.rounded(Op::FloatFloor);
    case Known::MathRound: return call.rounded(Op::FloatRound);
    case Known::MathTrunc: return call.rounded(Op::FloatTrunc);
    case Known::MathSqrt: return out.emit(Op::FloatSqrt, {call.number(0)});
    case Known::MathFround: return out.emit(Op::RoundToFloat32, {call.number(0)});
    case Known::MathMin: return call.extreme(Op::FloatMin);
    case Known::MathMax: return call.extreme(Op::FloatMax);
    case Known::MathImul: return out.emit(Op::IntMultiply, {call.integer(0), call.integer(1)});
    case Known::MathClz32: return out.emit(Op::CountLeadingZeros, {call.integer(0)});
    case Known::MathSign: return call.sign();
    case Known::MathRandom:
      return out.call_leaf(HELPER(next_random), {out.address(&out.vm)}, Type::Number, region::tables);
    case Known::MathUnary: return out.call_pure({unary_math_function(native), "math"}, {call.number(0)}, Type::Number);
    case Known::MathPow: {
      Node* base = call.number(0);
      return power(out, base, call.number(1));
    }
    case Known::MathAtan2: {
      double (*atan2)(double, double) = std::atan2;
      return out.call_pure({atan2, "atan2"}, {call.number(0), call.number(1)}, Type::Number);
    }
    default: unreachable();
  }
}

}  // namespace hunch::ir
