// host/natives/compression/natives.cpp: the codecs, for `zlib`. Output comes in pieces of a size that the caller
// chooses.
#include "host/natives/natives.h"

#include <zlib.h>

#include "host/io/io_loop.h"
#include "host/natives/compression/codec.h"
#include "runtime/limits.h"
#include "runtime/operations/conversions.h"

namespace hunch {
namespace {

// Another thread may be using it, so it is shared, and has a copy of its input.
struct Session {
  std::unique_ptr<Codec> codec;
  std::string input;
  std::string_view unread;
};
using SessionWrapper = Wrapper<std::shared_ptr<Session>>;

// (library, compresses, [name, value, name, value...], dictionary). Undefined if the library refuses.
Completion<Value> create_codec(Realm& realm, const Arguments& arguments) {
  std::string library = TRY(to_utf8_text(realm, arguments[0]));
  CodecOptions options{.compresses = arguments[1].is_true()};
  std::vector<Value> parameters = TRY(items_of(realm, arguments[2]));
  for (size_t index = 0; index + 1 < parameters.size(); index += 2) {
    int name = TRY(to_int32(realm, parameters[index]));
    options.parameters[name] = TRY(to_int32(realm, parameters[index + 1]));
  }
  options.dictionary = TRY(characters_of(realm, arguments[3]));
  auto create = library == "zlib" ? create_zlib_codec : library == "brotli" ? create_brotli_codec : create_zstd_codec;
  auto session = std::make_shared<Session>(create(options));
  return session->codec ? SessionWrapper::create(realm, session) : Value::undefined();
}

// (codec). Frees the library's memory, which the collector does not know of, as soon as no thread uses it.
Completion<Value> close_codec(Realm& realm, const Arguments& arguments) {
  TRY(SessionWrapper::unwrap(realm, arguments[0]))->reset();
  return Value::undefined();
}

Delivery run_step(Session& session, int flush, size_t most_output) {
  std::string output(most_output, '\0');
  std::span<char> room = output;
  CodecStep step = session.codec->step(session.unread, room, flush);
  output.resize(output.size() - room.size());
  return [step, output = std::move(output), unread = session.unread.size()](Realm& realm, Value) -> Completion<Value> {
    return make_record(realm, {{"output", TRY(make_bytes(realm, output))},
                               {"unread", Value::integer(unread)},
                               {"isFinished", Value::boolean(step.is_finished)},
                               {"errno", Value::int32(step.error)},
                               {"code", realm.string(step.code)},
                               {"message", realm.string(step.message)}});
  };
}

// (callback, codec, new input or undefined, flush, most output)
Completion<Value> step_codec(Realm& realm, const Arguments& arguments) {
  std::shared_ptr<Session> session = *TRY(SessionWrapper::unwrap(realm, arguments[1]));
  if (!session) return throw_coded_error(realm, "ERR_STREAM_DESTROYED", "The stream has been closed");
  int flush = TRY(to_int32(realm, arguments[3]));
  size_t most_output = TRY(to_index(realm, arguments[4]));
  TRY(require_memory(realm.vm, most_output));
  if (!arguments[2].is_undefined()) {
    session->input = TRY(characters_of(realm, arguments[2]));
    session->unread = session->input;
  }
  return perform(realm, arguments[0], [=] { return run_step(*session, flush, most_output); });
}

// (bytes, checksum so far)
Completion<Value> checksum(Realm& realm, const Arguments& arguments) {
  uint32_t so_far = TRY(to_uint32(realm, arguments[1]));
  std::span<uint8_t> bytes = TRY(bytes_of(realm, arguments[0]));
  return Value::integer(bytes.empty() ? so_far : crc32_z(so_far, bytes.data(), bytes.size()));
}

}  // namespace

void define_compression_natives(Realm& realm, Object* native) {
  define_methods(realm, native,
                 {{"createCodec", 4, create_codec},
                  {"closeCodec", 1, close_codec},
                  {"stepCodec", 5, step_codec},
                  {"crc32", 2, checksum}});
}

}  // namespace hunch
