// runtime/builtins/math.cpp: the Math object.
// https://tc39.es/ecma262/#sec-math-object
#include <bit>
#include <boost/container/small_vector.hpp>
#include <cmath>
#include <numbers>

#include "runtime/builtins/builtins.h"
#include "runtime/builtins/define.h"
#include "runtime/builtins/exact_sum.h"
#include "runtime/builtins/set_up.h"
#include "runtime/objects/float16.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/iteration.h"
#include "runtime/operations/operators.h"

namespace hunch {
namespace {

// Halves round up, and a result of zero keeps the argument's sign.
double round_half_up(double x) {
  double above = std::ceil(x);
  return above - 0.5 > x ? above - 1 : above;
}

// The C library's can be off by one unit in the last place even for a perfect cube. One Newton step mends that.
// It needs the root's error exactly, which `fma` gives on every processor alike.
double cube_root(double x) {
  if (x == 0 || !std::isfinite(x)) return x;
  if (std::abs(x) < 0x1p-900) return cube_root(x * 0x1p300) * 0x1p-100;  // Or the error would underflow.
  double root = std::cbrt(x);
  double square = root * root;
  double lost_from_square = std::fma(root, root, -square);
  double excess = std::fma(square, root, -x) + lost_from_square * root;
  return root - excess / (3 * square);
}

double sign(double x) { return x > 0 ? 1 : x < 0 ? -1 : x; }
double round_to_float(double x) { return static_cast<float>(x); }
double round_to_float16(double x) { return Float16::from_double(x).to_double(); }
double leading_zeros(double x) { return std::countl_zero(static_cast<uint32_t>(double_to_int32(x))); }

template <UnaryMath function>
Completion<Value> unary(Realm& realm, const Arguments& arguments) {
  return Value::number(function(TRY(to_number(realm, arguments[0]))));
}

struct UnaryFunction {
  const char* name;
  UnaryMath function;
  NativeCode code;
  KnownFunction known;
};

template <UnaryMath function>
constexpr UnaryFunction row(const char* name, KnownFunction known = KnownFunction::MathUnary) {
  return {name, function, unary<function>, known};
}

constexpr UnaryFunction unary_functions[] = {
    row<std::fabs>("abs", KnownFunction::MathAbs),
    row<std::acos>("acos"),
    row<std::acosh>("acosh"),
    row<std::asin>("asin"),
    row<std::asinh>("asinh"),
    row<std::atan>("atan"),
    row<std::atanh>("atanh"),
    row<cube_root>("cbrt"),
    row<std::ceil>("ceil", KnownFunction::MathCeil),
    row<leading_zeros>("clz32", KnownFunction::MathClz32),
    row<std::cos>("cos"),
    row<std::cosh>("cosh"),
    row<std::exp>("exp"),
    row<std::expm1>("expm1"),
    row<round_to_float16>("f16round"),
    row<std::floor>("floor", KnownFunction::MathFloor),
    row<round_to_float>("fround", KnownFunction::MathFround),
    row<std::log>("log"),
    row<std::log10>("log10"),
    row<std::log1p>("log1p"),
    row<std::log2>("log2"),
    row<round_half_up>("round", KnownFunction::MathRound),
    row<sign>("sign", KnownFunction::MathSign),
    row<std::sin>("sin"),
    row<std::sinh>("sinh"),
    row<std::sqrt>("sqrt", KnownFunction::MathSqrt),
    row<std::tan>("tan"),
    row<std::tanh>("tanh"),
    row<std::trunc>("trunc", KnownFunction::MathTrunc),
};

template <double (*function)(double, double)>
Completion<Value> binary(Realm& realm, const Arguments& arguments) {
  double left = TRY(to_number(realm, arguments[0]));
  double right = TRY(to_number(realm, arguments[1]));
  return Value::number(function(left, right));
}

double multiply_int32(double left, double right) {
  return static_cast<int32_t>(static_cast<uint32_t>(double_to_int32(left)) *
                              static_cast<uint32_t>(double_to_int32(right)));
}

template <bool is_maximum>
Completion<Value> extreme(Realm& realm, const Arguments& arguments) {
  double result = is_maximum ? -INFINITY : INFINITY;
  for (Value argument : arguments.values) {
    double number = TRY(to_number(realm, argument));
    bool is_better_zero = number == result && std::signbit(number) != is_maximum;
    if ((is_maximum ? number > result : number < result) || is_better_zero || std::isnan(number)) result = number;
  }
  return Value::number(result);
}

// Scales by the largest, so that no square overflows, and compensates the sum's rounding (Kahan).
Completion<Value> hypot(Realm& realm, const Arguments& arguments) {
  boost::container::small_vector<double, 4> numbers;
  double largest = 0;
  bool has_nan = false;
  for (Value argument : arguments.values) {
    double number = std::fabs(TRY(to_number(realm, argument)));
    numbers.push_back(number);
    has_nan |= std::isnan(number);
    if (number > largest) largest = number;
  }
  if (has_nan && !std::isinf(largest)) return Value::nan();
  if (largest == 0 || std::isinf(largest)) return Value::number(largest);
  double sum = 0;
  double excess = 0;
  for (double number : numbers) {
    double term = (number / largest) * (number / largest) - excess;
    excess = ((sum + term) - sum) - term;
    sum += term;
  }
  return Value::number(std::sqrt(sum) * largest);
}

Completion<Value> sum_precise(Realm& realm, const Arguments& arguments) {
  ExactSum sum;
  TRY(iterate(realm, arguments[0], [&](Value value) -> Completion<> {
    if (!value.is_number()) return throw_type_error(realm, describe_value(value) + " is not a number");
    sum.add(value.as_number());
    return {};
  }));
  return Value::number(sum.rounded());
}

Completion<Value> random(Realm& realm, const Arguments&) { return Value::float64(next_random(realm.vm)); }

}  // namespace

UnaryMath unary_math_function(const NativeFunction& function) {
  return unary_functions[function.data.get().as_int32()].function;
}

// xorshift128+
double next_random(Vm& vm) {
  uint64_t first = vm.random_state[0];
  uint64_t second = vm.random_state[1];
  first ^= first << 23;
  vm.random_state[0] = second;
  vm.random_state[1] = first ^ second ^ (first >> 17) ^ (second >> 26);
  return static_cast<double>(static_cast<int64_t>((vm.random_state[1] + second) >> 11)) * 0x1p-53;
}

void set_up_math(Realm& realm) {
  Object* math = define_namespace(realm, "Math");
  for (int32_t index = 0; const UnaryFunction& each : unary_functions) {
    NativeFunction* function = define_method(realm, math, {each.name, 1, each.code, each.known});
    function->data.set(function, Value::int32(index++));
  }
  define_methods(realm, math,
                 {{"atan2", 2, binary<std::atan2>, KnownFunction::MathAtan2},
                  {"hypot", 2, hypot},
                  {"imul", 2, binary<multiply_int32>, KnownFunction::MathImul},
                  {"max", 2, extreme<true>, KnownFunction::MathMax},
                  {"min", 2, extreme<false>, KnownFunction::MathMin},
                  {"pow", 2, binary<number_power>, KnownFunction::MathPow},
                  {"random", 0, random, KnownFunction::MathRandom},
                  {"sumPrecise", 1, sum_precise}});
  namespace numbers = std::numbers;
  constexpr std::pair<const char*, double> constants[] = {
      {"E", numbers::e},         {"LN10", numbers::ln10}, {"LN2", numbers::ln2},           {"LOG10E", numbers::log10e},
      {"LOG2E", numbers::log2e}, {"PI", numbers::pi},     {"SQRT1_2", numbers::sqrt2 / 2}, {"SQRT2", numbers::sqrt2}};
  for (auto [name, value] : constants) define_constant(realm, math, name, Value::float64(value));
}

}  // namespace hunch
