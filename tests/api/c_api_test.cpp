// tests/api/c_api_test.cpp: the C API gives a status for everything, misuse included.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <hunch/hunch.h>

#include <cstring>
#include <thread>

namespace {

using testing::HasSubstr;

void count_call(void* counter) { ++*static_cast<int*>(counter); }

class CApi : public testing::Test {
 protected:
  CApi() { hunch_create_engine(nullptr, &engine); }
  ~CApi() override { hunch_destroy_engine(engine); }

  hunch_status attempt(const char* source, hunch_value** result = nullptr) {
    return hunch_evaluate(engine, source, HUNCH_ZERO_ENDED, "test.js", result);
  }
  hunch_value* evaluate(const char* source) {
    hunch_value* result = nullptr;
    EXPECT_EQ(attempt(source, &result), HUNCH_OK) << hunch_error_message();
    return result;
  }
  std::string text(hunch_value* value, decltype(&hunch_to_string) convert = hunch_to_string) {
    char* bytes = nullptr;
    size_t length = 0;
    if (convert(engine, value, &bytes, &length) != HUNCH_OK) return hunch_error_message();
    std::string copy(bytes, length);
    hunch_free_text(bytes);
    return copy;
  }
  void define(const char* name, hunch_callback callback, void* data = nullptr, hunch_finalizer finalizer = nullptr) {
    hunch_value* function = nullptr;
    ASSERT_EQ(hunch_make_function(engine, callback, data, finalizer, &function), HUNCH_OK);
    ASSERT_EQ(hunch_set(engine, evaluate("globalThis"), name, function), HUNCH_OK);
  }

  hunch_engine* engine = nullptr;
};

#define CALLBACK(...)                                                                                            \
  []([[maybe_unused]] hunch_engine* engine, [[maybe_unused]] void* data, [[maybe_unused]] hunch_value* receiver, \
     [[maybe_unused]] hunch_value* const* arguments, [[maybe_unused]] size_t count,                              \
     [[maybe_unused]] hunch_value** result) -> hunch_status { __VA_ARGS__; }

TEST_F(CApi, ValuesGoInAndOut) {
  hunch_value* values[7] = {};
  hunch_make_null(engine, &values[0]);
  hunch_make_boolean(engine, true, &values[1]);
  hunch_make_number(engine, 1.5, &values[2]);
  hunch_make_string(engine, "é\0!", 4, &values[3]);
  hunch_make_object(engine, &values[4]);
  hunch_parse_json(engine, R"({"a": [1]})", HUNCH_ZERO_ENDED, &values[5]);
  hunch_value* array = nullptr;
  hunch_make_array(engine, values, 7, &array);
  hunch_set(engine, values[4], "key", values[2]);
  hunch_set_index(engine, array, 6, values[1]);
  EXPECT_EQ(text(array, hunch_to_json), R"([null,true,1.5,"é\u0000!",{"key":1.5},{"a":[1]},true])");

  hunch_value* found = nullptr;
  hunch_get_index(engine, array, 3, &found);
  EXPECT_EQ(text(found), std::string("é\0!", 4));
  hunch_keys(engine, values[5], &found);
  EXPECT_EQ(text(found), "a");
  hunch_make_integer(engine, INT64_MAX, &found);
  hunch_type type = HUNCH_UNDEFINED;
  hunch_type_of(engine, found, &type);
  EXPECT_EQ(type, HUNCH_BIGINT);
  int64_t integer = 0;
  EXPECT_EQ(hunch_as_integer(engine, found, &integer), HUNCH_OK);
  EXPECT_EQ(integer, INT64_MAX);
  EXPECT_EQ(hunch_as_integer(engine, values[2], &integer), HUNCH_THROWN);
}

TEST_F(CApi, CallsGoBothWays) {
  define("last", CALLBACK(*result = count == 0 ? receiver : arguments[count - 1]; return HUNCH_OK));
  define("relay", CALLBACK(return hunch_call(engine, arguments[0], nullptr, arguments + 1, count - 1, result)));
  EXPECT_EQ(text(evaluate("[last(1, 2), last.call('me'), relay((a, b) => a * b, 6, 7)]")), "2,me,42");
  hunch_value* size = evaluate("3");
  hunch_value* made = nullptr;
  hunch_construct(engine, evaluate("Uint8Array"), &size, 1, &made);
  EXPECT_EQ(text(made), "0,0,0");
}

TEST_F(CApi, ErrorsCrossInBothDirections) {
  ASSERT_EQ(attempt("function f() {\n  throw new RangeError('far') }\nf()"), HUNCH_THROWN);
  EXPECT_STREQ(hunch_error_message(), "RangeError: far");
  hunch_frame frame{};
  ASSERT_TRUE(hunch_error_frame(0, &frame));
  EXPECT_STREQ(frame.function, "f");
  EXPECT_EQ(frame.line, 2);
  EXPECT_FALSE(hunch_error_frame(2, &frame));
  hunch_value* thrown = nullptr;
  hunch_error_value(engine, &thrown);
  EXPECT_EQ(text(thrown), "RangeError: far");

  define("refuse", CALLBACK(return hunch_throw("TypeError", "no")));
  define("toss", CALLBACK(return hunch_throw_value(engine, arguments[0])));
  define("relay", CALLBACK(return hunch_call(engine, arguments[0], nullptr, nullptr, 0, result)));
  define("mute", CALLBACK(return HUNCH_THROWN));
  evaluate("var caught = (f) => { try { f() } catch (error) { return error } }, token = {}");
  EXPECT_EQ(text(evaluate("[caught(refuse), caught(() => relay(() => toss(token))) === token]")), "TypeError: no,true");
  EXPECT_THAT(text(evaluate("caught(mute)")), HasSubstr("did not say why"));
}

TEST_F(CApi, LimitsHaveTheirOwnStatuses) {
  define("interrupt", CALLBACK(std::jthread([&] { hunch_interrupt(engine); }).join(); return HUNCH_OK));
  EXPECT_EQ(attempt("interrupt(); for (;;);"), HUNCH_INTERRUPTED);
  for (auto [options, source, status] :
       {std::tuple(hunch_options{.timeout_ms = 20}, "for (;;);", HUNCH_TIMEOUT),
        std::tuple(hunch_options{.max_heap = 8 << 20}, "for (const a = []; ; ) a.push([1])", HUNCH_HEAP_LIMIT)}) {
    hunch_destroy_engine(engine);
    hunch_create_engine(&options, &engine);
    EXPECT_EQ(attempt(source), status);
  }
  EXPECT_EQ(text(evaluate("1 + 1")), "2");
}

TEST_F(CApi, ModulesScriptsAndPromises) {
  auto load = [](hunch_engine* engine, void*, const char* specifier, const char*, hunch_value**, hunch_value** source) {
    if (std::strcmp(specifier, "lib") != 0) return HUNCH_OK;
    return hunch_make_string(engine, "export default 40", HUNCH_ZERO_ENDED, source);
  };
  hunch_set_module_loader(engine, load, nullptr, nullptr);
  hunch_value* exports = nullptr;
  hunch_evaluate_module(engine, "import n from 'lib'; export const m = n + 2", HUNCH_ZERO_ENDED, nullptr, &exports);
  EXPECT_EQ(text(exports, hunch_to_json), R"({"m":42})");
  EXPECT_EQ(hunch_evaluate_module(engine, "import 'none'", HUNCH_ZERO_ENDED, "b", nullptr), HUNCH_THROWN);

  hunch_script* script = nullptr;
  EXPECT_EQ(hunch_compile_script(")", 1, nullptr, &script), HUNCH_THROWN);
  hunch_compile_script("6 * 7", HUNCH_ZERO_ENDED, nullptr, &script);
  hunch_value* answer = nullptr;
  hunch_run_script(engine, script, &answer);
  hunch_destroy_script(script);
  EXPECT_EQ(hunch_run_script(engine, script, nullptr), HUNCH_MISUSE);

  hunch_value* promise = nullptr;
  hunch_value* resolve = nullptr;
  hunch_make_promise(engine, &promise, &resolve, nullptr);
  EXPECT_EQ(hunch_await(engine, promise, nullptr), HUNCH_THROWN);
  hunch_call(engine, resolve, nullptr, &answer, 1, nullptr);
  hunch_await(engine, promise, &answer);
  EXPECT_EQ(text(answer), "42");
}

TEST_F(CApi, BuffersAreSharedAndFinalizersRunOnce) {
  int counters[2] = {};
  hunch_value* view = nullptr;
  ASSERT_EQ(hunch_share(engine, HUNCH_INT32, counters, 2, count_call, &view), HUNCH_OK);
  hunch_set_index(engine, view, 1, evaluate("9"));
  void* bytes = nullptr;
  size_t length = 0;
  hunch_bytes_of(engine, view, &bytes, &length);
  EXPECT_EQ(std::tuple(bytes, length, counters[1]), std::tuple(static_cast<void*>(counters), 8, 9));
  define("f", CALLBACK(return HUNCH_OK), counters, count_call);
  EXPECT_EQ(hunch_make_function(engine, nullptr, counters, count_call, nullptr), HUNCH_MISUSE);
  EXPECT_EQ(counters[0], 1);
  hunch_destroy_engine(engine);
  EXPECT_EQ(counters[0], 3);
}

TEST_F(CApi, MisuseGetsAnError) {
  hunch_value* value = evaluate("({})");
  hunch_engine* other = nullptr;
  hunch_create_engine(nullptr, &other);
  EXPECT_EQ(hunch_get(other, value, "x", nullptr), HUNCH_MISUSE);
  EXPECT_EQ(hunch_destroy_engine(other), HUNCH_OK);
  EXPECT_EQ(hunch_destroy_engine(other), HUNCH_MISUSE);
  EXPECT_EQ(hunch_interrupt(other), HUNCH_MISUSE);
  EXPECT_EQ(hunch_run_jobs(nullptr), HUNCH_MISUSE);
  EXPECT_EQ(hunch_create_engine(nullptr, nullptr), HUNCH_MISUSE);
  EXPECT_EQ(hunch_get(engine, value, nullptr, nullptr), HUNCH_MISUSE);
  EXPECT_EQ(hunch_evaluate(engine, nullptr, 3, nullptr, nullptr), HUNCH_MISUSE);
  EXPECT_EQ(hunch_call(engine, value, nullptr, nullptr, 2, nullptr), HUNCH_MISUSE);
  EXPECT_EQ(hunch_share(engine, HUNCH_FLOAT64, nullptr, 2, nullptr, nullptr), HUNCH_MISUSE);
  EXPECT_EQ(hunch_release(engine, value), HUNCH_OK);
  EXPECT_EQ(hunch_release(engine, value), HUNCH_MISUSE);
  EXPECT_THAT(hunch_error_message(), HasSubstr("has been released"));
  EXPECT_EQ(hunch_start_log(engine, "/"), HUNCH_SYSTEM_ERROR);
}

TEST_F(CApi, ARunningEngineIsNeitherDestroyedNorEntered) {
  hunch_value* lent = nullptr;
  auto misbehave = CALLBACK({
    *static_cast<hunch_value**>(data) = arguments[0];
    EXPECT_EQ(hunch_destroy_engine(engine), HUNCH_MISUSE);
    std::jthread([&] {
      EXPECT_EQ(hunch_run_jobs(engine), HUNCH_MISUSE);
      EXPECT_EQ(hunch_destroy_engine(engine), HUNCH_MISUSE);
    }).join();
    return HUNCH_OK;
  });
  define("misbehave", misbehave, &lent);
  EXPECT_EQ(text(evaluate("misbehave({}); 'fine'")), "fine");
  EXPECT_EQ(hunch_copy(engine, lent, nullptr), HUNCH_MISUSE);
}

}  // namespace
