/* A tour of the C API. Build it against an installed Hunch:
 *   cc -std=c99 embed.c $(pkg-config --cflags --libs hunch) -o embed && ./embed
 */
#include <hunch/hunch.h>
#include <stdio.h>
#include <stdlib.h>

static void check(hunch_status status) {
  if (status == HUNCH_OK) return;
  fprintf(stderr, "%s\n", hunch_error_message());
  exit(1);
}

/* The script's `log(value)`. */
static hunch_status log_line(hunch_engine* engine, void* stream, hunch_value* receiver, hunch_value* const* arguments,
                             size_t count, hunch_value** result) {
  (void)receiver;
  (void)result;
  if (count != 1) return hunch_throw("TypeError", "log takes one argument");
  char* text;
  hunch_status status = hunch_to_string(engine, arguments[0], &text, NULL);
  if (status != HUNCH_OK) return status;
  fprintf(stream, "%s\n", text);
  hunch_free_text(text);
  return HUNCH_OK;
}

static void define_log(hunch_engine* engine) {
  hunch_value* global;
  hunch_value* log;
  check(hunch_global(engine, &global));
  check(hunch_make_function(engine, log_line, stdout, NULL, &log));
  check(hunch_set(engine, global, "log", log));
  hunch_release(engine, log);
  hunch_release(engine, global);
}

static void scale_samples(hunch_engine* engine) {
  static double samples[] = {1, 2, 3};
  const char* source = "(samples) => samples.forEach((x, i) => samples[i] = 10 * x)";
  hunch_value* scale;
  hunch_value* array;
  check(hunch_evaluate(engine, source, HUNCH_ZERO_ENDED, "scale.js", &scale));
  check(hunch_share(engine, HUNCH_FLOAT64, samples, 3, NULL, &array));
  check(hunch_call(engine, scale, NULL, &array, 1, NULL));
  printf("last sample: %g\n", samples[2]);
  hunch_release(engine, array);
  hunch_release(engine, scale);
}

static void report_an_error(hunch_engine* engine) {
  hunch_status status = hunch_evaluate(engine, "\nnull.width", HUNCH_ZERO_ENDED, "shapes.js", NULL);
  hunch_frame top;
  if (status == HUNCH_THROWN && hunch_error_frame(0, &top))
    printf("%s:%u: %s\n", top.file, (unsigned)top.line, hunch_error_message());
}

static void stop_a_runaway_script(hunch_engine* engine) {
  if (hunch_evaluate(engine, "for (;;);", HUNCH_ZERO_ENDED, NULL, NULL) != HUNCH_TIMEOUT) return;
  check(hunch_evaluate(engine, "log(`stopped; and then 1 + 1 = ${1 + 1}`)", HUNCH_ZERO_ENDED, NULL, NULL));
}

int main(void) {
  hunch_options options = {.max_heap = 64 << 20, .timeout_ms = 500};
  hunch_engine* engine;
  check(hunch_create_engine(&options, &engine));
  define_log(engine);
  scale_samples(engine);
  report_an_error(engine);
  stop_a_runaway_script(engine);
  check(hunch_destroy_engine(engine));
  return 0;
}
