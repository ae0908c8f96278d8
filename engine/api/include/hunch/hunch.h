/* hunch/hunch.h: runs JavaScript inside a C99 program, or any language that can call one. docs/c-api.md is its guide.
 *
 * Handles are opaque, and are checked: one that was released, or that belongs to another engine, gives HUNCH_MISUSE.
 * Each value that a function gives you is yours to release; destroying the engine releases the rest. A null value is
 * `undefined`. Where a function gives a value or a length, a null pointer for it says that you do not want it.
 * Text is UTF-8. One thread at a time may use an engine, except where a comment says "any thread".
 */
#ifndef HUNCH_HUNCH_H
#define HUNCH_HUNCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef struct hunch_engine hunch_engine;
typedef struct hunch_value hunch_value;
typedef struct hunch_script hunch_script;

/* In place of a length, for text that ends with a zero byte. */
#define HUNCH_ZERO_ENDED SIZE_MAX

/* Such as "0.2.0". */
const char* hunch_version(void);

/* Errors. Each thread has its own last one, which stays until its next failure or callback. */

typedef enum hunch_status {
  HUNCH_OK = 0,
  HUNCH_THROWN = 1, /* The script threw, or a value had the wrong type. */
  /* After these three, pending jobs are dropped, and the engine can be used again. */
  HUNCH_TIMEOUT = 2,
  HUNCH_HEAP_LIMIT = 3,
  HUNCH_INTERRUPTED = 4,
  HUNCH_MISUSE = 5,
  HUNCH_SYSTEM_ERROR = 6 /* A file, a thread or memory was refused. */
} hunch_status;

/* Lines and columns count from 1. `function` is empty at the top level. */
typedef struct hunch_frame {
  const char* function;
  const char* file;
  uint32_t line;
  uint32_t column;
} hunch_frame;

/* Such as "TypeError: x is not a function". Never null. */
const char* hunch_error_message(void);
/* The innermost frame is number 0. False if there are not that many. */
bool hunch_error_frame(size_t index, hunch_frame* frame);
hunch_status hunch_error_value(hunch_engine* engine, hunch_value** thrown);
/* For a callback to return. `name` picks the JavaScript class, such as "RangeError". */
hunch_status hunch_throw(const char* name, const char* message);
hunch_status hunch_throw_value(hunch_engine* engine, hunch_value* thrown);

/* Engines */

/* All zero gives the defaults. */
typedef struct hunch_options {
  bool no_jit;
  bool deterministic;  /* Compile at fixed counts, and seed Math.random. */
  size_t max_heap;     /* In bytes. */
  uint32_t timeout_ms; /* For each call from the host into the engine. */
  const char* log;     /* As for hunch_start_log. */
} hunch_options;

/* Caps the threads that all engines share for compiling and marking. Call it before the first engine is made. */
void hunch_set_max_threads(size_t count);
/* `options` may be null. */
hunch_status hunch_create_engine(const hunch_options* options, hunch_engine** engine);
/* An engine that is running is not destroyed: that is misuse. */
hunch_status hunch_destroy_engine(hunch_engine* engine);
/* Stops the script that is running now, if there is one. Any thread. */
hunch_status hunch_interrupt(hunch_engine* engine);
hunch_status hunch_collect_garbage(hunch_engine* engine);
hunch_status hunch_heap_size(hunch_engine* engine, size_t* bytes);
/* Writes what `hunch --log` does, for `hunch explain --from`. It replaces no file but an earlier log. */
hunch_status hunch_start_log(hunch_engine* engine, const char* path);
hunch_status hunch_stop_log(hunch_engine* engine);

/* Scripts, modules and jobs. `name` is the file's name in stacks, and may be null. */

hunch_status hunch_evaluate(hunch_engine* engine, const char* source, size_t length, const char* name,
                            hunch_value** result);
/* A script is compiled once, for any number of engines. Any thread. */
hunch_status hunch_compile_script(const char* source, size_t length, const char* name, hunch_script** script);
hunch_status hunch_destroy_script(hunch_script* script);
hunch_status hunch_run_script(hunch_engine* engine, hunch_script* script, hunch_value** result);

/* Called with `data` once the engine has no more use for it, even if the function that was given it fails. May be null.
 */
typedef void (*hunch_finalizer)(void* data);

/* Gives two strings, which the engine releases, or leaves `source` null if there is no such module. One name is one
 * module; without one, the specifier is its name. */
typedef hunch_status (*hunch_module_loader)(hunch_engine* engine, void* data, const char* specifier,
                                            const char* referrer, hunch_value** name, hunch_value** source);
hunch_status hunch_set_module_loader(hunch_engine* engine, hunch_module_loader loader, void* data,
                                     hunch_finalizer finalizer);
hunch_status hunch_evaluate_module(hunch_engine* engine, const char* source, size_t length, const char* name,
                                   hunch_value** exports);

/* Gives HUNCH_THROWN for a rejection that nothing has handled when no job is left. */
hunch_status hunch_run_jobs(hunch_engine* engine);
/* Runs jobs, and gives the promise's result, or HUNCH_THROWN if it is rejected or still pending. */
hunch_status hunch_await(hunch_engine* engine, hunch_value* promise, hunch_value** result);
/* Call one of the two functions to settle it. */
hunch_status hunch_make_promise(hunch_engine* engine, hunch_value** promise, hunch_value** resolve,
                                hunch_value** reject);

/* Values */

typedef enum hunch_type {
  HUNCH_UNDEFINED = 0,
  HUNCH_NULL = 1,
  HUNCH_BOOLEAN = 2,
  HUNCH_NUMBER = 3,
  HUNCH_BIGINT = 4,
  HUNCH_STRING = 5,
  HUNCH_SYMBOL = 6,
  HUNCH_OBJECT = 7,
  HUNCH_FUNCTION = 8
} hunch_type;

hunch_status hunch_release(hunch_engine* engine, hunch_value* value);
/* Another handle for the same value, as for keeping a callback's argument. */
hunch_status hunch_copy(hunch_engine* engine, hunch_value* value, hunch_value** copy);
hunch_status hunch_type_of(hunch_engine* engine, hunch_value* value, hunch_type* type);

hunch_status hunch_global(hunch_engine* engine, hunch_value** result);
hunch_status hunch_make_null(hunch_engine* engine, hunch_value** result);
hunch_status hunch_make_boolean(hunch_engine* engine, bool boolean, hunch_value** result);
hunch_status hunch_make_number(hunch_engine* engine, double number, hunch_value** result);
/* A number, or a BigInt from 2^53 on. */
hunch_status hunch_make_integer(hunch_engine* engine, int64_t integer, hunch_value** result);
hunch_status hunch_make_string(hunch_engine* engine, const char* text, size_t length, hunch_value** result);
hunch_status hunch_make_object(hunch_engine* engine, hunch_value** result);
hunch_status hunch_make_array(hunch_engine* engine, hunch_value* const* elements, size_t count, hunch_value** result);
hunch_status hunch_parse_json(hunch_engine* engine, const char* text, size_t length, hunch_value** result);

/* These neither coerce nor round. */
hunch_status hunch_as_boolean(hunch_engine* engine, hunch_value* value, bool* boolean);
hunch_status hunch_as_number(hunch_engine* engine, hunch_value* value, double* number);
hunch_status hunch_as_integer(hunch_engine* engine, hunch_value* value, int64_t* integer);

/* What `String(value)` and `JSON.stringify(value)` give, with a zero byte after it. Give it to hunch_free_text. */
hunch_status hunch_to_string(hunch_engine* engine, hunch_value* value, char** text, size_t* length);
hunch_status hunch_to_json(hunch_engine* engine, hunch_value* value, char** text, size_t* length);
void hunch_free_text(char* text);

hunch_status hunch_get(hunch_engine* engine, hunch_value* object, const char* name, hunch_value** result);
hunch_status hunch_set(hunch_engine* engine, hunch_value* object, const char* name, hunch_value* value);
hunch_status hunch_get_index(hunch_engine* engine, hunch_value* object, size_t index, hunch_value** result);
hunch_status hunch_set_index(hunch_engine* engine, hunch_value* object, size_t index, hunch_value* value);
/* An array, as from Object.keys. */
hunch_status hunch_keys(hunch_engine* engine, hunch_value* object, hunch_value** result);

/* Calls */

hunch_status hunch_call(hunch_engine* engine, hunch_value* function, hunch_value* receiver,
                        hunch_value* const* arguments, size_t count, hunch_value** result);
hunch_status hunch_construct(hunch_engine* engine, hunch_value* constructor, hunch_value* const* arguments,
                             size_t count, hunch_value** result);

/* The engine releases the receiver, the arguments and `*result` afterwards. Any status but HUNCH_OK throws the last
 * error in the script. */
typedef hunch_status (*hunch_callback)(hunch_engine* engine, void* data, hunch_value* receiver,
                                       hunch_value* const* arguments, size_t count, hunch_value** result);
hunch_status hunch_make_function(hunch_engine* engine, hunch_callback callback, void* data, hunch_finalizer finalizer,
                                 hunch_value** result);

/* Buffers */

typedef enum hunch_element {
  HUNCH_INT8 = 1,
  HUNCH_UINT8 = 2,
  HUNCH_INT16 = 3,
  HUNCH_UINT16 = 4,
  HUNCH_INT32 = 5,
  HUNCH_UINT32 = 6,
  HUNCH_INT64 = 7,
  HUNCH_UINT64 = 8,
  HUNCH_FLOAT32 = 9,
  HUNCH_FLOAT64 = 10
} hunch_element;

/* A typed array over your memory, whose finalizer gets `elements`. Without one, it must outlive the engine. */
hunch_status hunch_share(hunch_engine* engine, hunch_element type, void* elements, size_t count,
                         hunch_finalizer finalizer, hunch_value** result);
/* The bytes of any buffer or view, not copied. They stay in place while you hold the value. */
hunch_status hunch_bytes_of(hunch_engine* engine, hunch_value* view, void** bytes, size_t* length);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
