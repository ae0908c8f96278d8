// How values are packed into 64 bits, and the conversions and comparisons on them.
#include <bit>
#include <cmath>

#include "runtime/objects/float16.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/operators.h"
#include "tests/runtime/fixture.h"

namespace hunch {
namespace {

TEST(Value, WholeNumbersInRangeAreInt32) {
  for (double number : {0.0, 1.0, -1.0, 2147483647.0, -2147483648.0}) {
    EXPECT_TRUE(Value::number(number).is_int32()) << number;
    EXPECT_EQ(Value::number(number).as_number(), number);
  }
}

TEST(Value, OtherNumbersKeepTheirBits) {
  for (double number : {-0.0, 0.5, 2147483648.0, -2147483649.0, 5e-324, 1.7976931348623157e308, -HUGE_VAL}) {
    Value value = Value::number(number);
    EXPECT_TRUE(value.is_double()) << number;
    EXPECT_FALSE(value.is_cell());
    EXPECT_EQ(std::bit_cast<uint64_t>(value.as_double()), std::bit_cast<uint64_t>(number));
  }
}

TEST(Value, ANaNWithAnyPayloadIsPurified) {
  for (uint64_t bits : {0xFFFF'FFFF'FFFF'FFFF, 0xFFFE'0000'0000'0001, uint64_t{0x7FF0'0000'0000'0001}}) {
    EXPECT_EQ(Value::purified(std::bit_cast<double>(bits)), Value::nan());
  }
}

TEST(Value, EachOddballIsOnlyItself) {
  for (Value value : {Value::undefined(), Value::null(), Value::boolean(true), Value::boolean(false), Value::hole()}) {
    EXPECT_EQ(value.is_nullish() + value.is_boolean() + value.is_hole() + value.is_exception(), 1);
    EXPECT_FALSE(value.is_cell() || value.is_number());
    EXPECT_LT(value.bits(), Value::exception_bits);
  }
  EXPECT_LT(Value::int32(-1).bits(), Value::exception_bits);
}

TEST(Conversions, Int32WrapsModulo2To32) {
  EXPECT_EQ(double_to_int32(4294967297.9), 1);
  EXPECT_EQ(double_to_int32(2147483648.0), INT32_MIN);
  EXPECT_EQ(double_to_int32(0x1p63 + 2048), 2048);
  EXPECT_EQ(double_to_int32(-0x1p63 - 2048), -2048);
  EXPECT_EQ(double_to_int32(NAN), 0);
  EXPECT_EQ(double_to_int32(INFINITY), 0);
}

TEST(Conversions, EveryFloat16SurvivesARoundTrip) {
  for (uint32_t bits = 0; bits <= 0xFFFF; bits++) {
    double number = Float16{static_cast<uint16_t>(bits)}.to_double();
    if (!std::isnan(number)) ASSERT_EQ(Float16::from_double(number).bits, bits);
  }
}

TEST(Conversions, Float16RoundsOnceAndToEven) {
  EXPECT_EQ(Float16::from_double(2049).to_double(), 2048);
  EXPECT_EQ(Float16::from_double(2051).to_double(), 2052);
  EXPECT_EQ(Float16::from_double(2049.0000000001).to_double(), 2050);
  EXPECT_EQ(Float16::from_double(65519.9).to_double(), 65504);
  EXPECT_EQ(Float16::from_double(65520).to_double(), INFINITY);
}

using Equality = RuntimeTest;

TEST_F(Equality, TheThreeKindsDifferOnlyOnZerosAndNaN) {
  Value zero = Value::int32(0);
  Value minus_zero = Value::float64(-0.0);
  EXPECT_TRUE(is_strictly_equal(zero, minus_zero) && same_value_zero(zero, minus_zero));
  EXPECT_FALSE(same_value(zero, minus_zero));
  EXPECT_FALSE(is_strictly_equal(Value::nan(), Value::nan()));
  EXPECT_TRUE(same_value(Value::nan(), Value::float64(-Value::nan().as_double())));
  EXPECT_TRUE(same_value(Value::int32(7), Value::float64(7)));
  EXPECT_TRUE(same_value(realm.string("text"), realm.string("text")));
}

TEST_F(Equality, EqualNamesHaveOneKey) {
  auto key = [&](Value value) { return MUST(to_property_key(realm, value)); };
  EXPECT_EQ(key(Value::float64(-0.0)), PropertyKey::from_index(0));
  EXPECT_EQ(key(realm.string("4294967294")), PropertyKey::from_index(4294967294));
  EXPECT_EQ(key(Value::number(4294967295)), realm.key("4294967295"));
  EXPECT_TRUE(realm.key("4294967295").is_string());
  EXPECT_TRUE(realm.key("01").is_string());
}

}  // namespace
}  // namespace hunch
