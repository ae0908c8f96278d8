// host/io/streams.cpp: pipes and terminals. A stream's listener gets bytes, or an error, which may be UV_EOF.
#include <fcntl.h>
#include <unistd.h>

#include "host/host.h"
#include "host/io/from_signals.h"
#include "host/io/handle.h"
#include "runtime/operations/conversions.h"

namespace hunch {
namespace {

constexpr int unchanged = -1;
std::atomic<int> original_input_flags = unchanged;

// A write or a shutdown.
struct Request {
  template <class UvRequest>
  static void finish(UvRequest* request, int status) {
    std::unique_ptr<Request> finished(static_cast<Request*>(request->data));
    IoLoop::of(request->handle->loop).post(finished->listener, deliver_number(status), IoLoop::Then::RemoveListener);
  }

  static Request& create(Realm& realm, Value callback) {
    auto* request = new Request{.listener = add_listener(realm, callback)};
    request->uv.req.data = request;
    return *request;
  }

  // The callback hears of a failure to begin in the same way as of any other.
  Value after_beginning(Handle& stream, int status) {
    if (status == 0) return Value::undefined();
    IoLoop::of(stream.uv.handle.loop).post(listener, deliver_number(status), IoLoop::Then::RemoveListener);
    delete this;
    return Value::undefined();
  }

  uv_any_req uv{};
  ListenerId listener;
  std::string bytes;
};

// (listener). It is for a child.
Completion<Value> create_pipe(Realm& realm, const Arguments& arguments) {
  IoLoop* loop = TRY(IoLoop::current(realm));
  Handle& pipe = Handle::create(realm, arguments[0]);
  uv_pipe_init(loop->uv(), &pipe.uv.pipe, 0);
  return pipe.number();
}

// (descriptor): "terminal", "pipe" or "file". A file cannot be watched.
Completion<Value> kind_of_descriptor(Realm& realm, const Arguments& arguments) {
  uv_handle_type type = uv_guess_handle(TRY(to_int32(realm, arguments[0])));
  return realm.string(type == UV_TTY ? "terminal" : type == UV_NAMED_PIPE || type == UV_TCP ? "pipe" : "file");
}

// (listener, descriptor)
Completion<Value> open_stream(Realm& realm, const Arguments& arguments) {
  IoLoop* loop = TRY(IoLoop::current(realm));
  int descriptor = TRY(to_int32(realm, arguments[1]));
  if (descriptor == STDIN_FILENO && original_input_flags == unchanged)
    original_input_flags = fcntl(descriptor, F_GETFL);
  Handle& stream = Handle::create(realm, arguments[0]);
  if (uv_guess_handle(descriptor) != UV_TTY) {
    if (descriptor > STDERR_FILENO) fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    uv_pipe_init(loop->uv(), &stream.uv.pipe, 0);
    return stream.number_unless_failed(realm, uv_pipe_open(&stream.uv.pipe, descriptor));
  }
  int status = uv_tty_init(loop->uv(), &stream.uv.tty, descriptor, 0);
  if (status == 0) return stream.number();
  stream.discard(realm);
  return Value::int32(status);
}

void lend_buffer(uv_handle_t*, size_t, uv_buf_t* buffer) {
  static thread_local std::vector<char> shared(1 << 16);  // Each read is copied out before the next.
  *buffer = uv_buf_init(shared.data(), shared.size());
}

void on_read(uv_stream_t* stream, ssize_t count, const uv_buf_t* buffer) {
  if (count > 0) Handle::of(stream).post(deliver_bytes(std::string(buffer->base, count)));
  if (count >= 0) return;
  uv_read_stop(stream);
  Handle::of(stream).post(deliver_number(static_cast<double>(count)));
}

// (stream, whether to read)
Completion<Value> set_reading(Realm& realm, const Arguments& arguments) {
  uv_stream_t* stream = &TRY(Handle::find(realm, arguments[0]))->uv.stream;
  return Value::int32(arguments[1].is_true() ? uv_read_start(stream, lend_buffer, on_read) : uv_read_stop(stream));
}

// (stream, bytes, callback)
Completion<Value> write_stream(Realm& realm, const Arguments& arguments) {
  Handle& stream = *TRY(Handle::find(realm, arguments[0]));
  std::string_view bytes = TRY(characters_of(realm, arguments[1]));
  Request& request = Request::create(realm, arguments[2]);
  request.bytes = bytes;
  uv_buf_t buffer = uv_buf_init(request.bytes.data(), request.bytes.size());
  return request.after_beginning(stream, uv_write(&request.uv.write, &stream.uv.stream, &buffer, 1, Request::finish));
}

// (stream, callback)
Completion<Value> end_stream(Realm& realm, const Arguments& arguments) {
  Handle& stream = *TRY(Handle::find(realm, arguments[0]));
  Request& request = Request::create(realm, arguments[1]);
  return request.after_beginning(stream, uv_shutdown(&request.uv.shutdown, &stream.uv.stream, Request::finish));
}

// (terminal, is raw)
Completion<Value> set_raw_mode(Realm& realm, const Arguments& arguments) {
  Handle& terminal = *TRY(Handle::find(realm, arguments[0]));
  if (terminal.uv.handle.type != UV_TTY) return Value::int32(UV_ENOTTY);
  return Value::int32(uv_tty_set_mode(&terminal.uv.tty, arguments[1].is_true() ? UV_TTY_MODE_RAW : UV_TTY_MODE_NORMAL));
}

}  // namespace

void restore_standard_input() {
  if (original_input_flags == unchanged) return;
  uv_tty_reset_mode();
  fcntl(STDIN_FILENO, F_SETFL, original_input_flags.load());
}

void define_stream_natives(Realm& realm, Object* native) {
  define_methods(realm, native,
                 {{"createPipe", 1, create_pipe},
                  {"kindOfDescriptor", 1, kind_of_descriptor},
                  {"openStream", 2, open_stream},
                  {"setReading", 2, set_reading},
                  {"writeStream", 3, write_stream},
                  {"endStream", 2, end_stream},
                  {"setRawMode", 2, set_raw_mode}});
}

}  // namespace hunch
