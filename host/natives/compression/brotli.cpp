// host/natives/compression/brotli.cpp: Brotli.
#include <brotli/decode.h>
#include <brotli/encode.h>

#include "host/natives/compression/codec.h"

namespace hunch {
namespace {

// The four variables through which Brotli moves along its input and output.
struct Cursor {
  Cursor(std::string_view& input, std::span<char>& room)
      : input(input),
        room(room),
        input_left(input.size()),
        room_left(room.size()),
        next_input(reinterpret_cast<const uint8_t*>(input.data())),
        next_output(reinterpret_cast<uint8_t*>(room.data())) {}
  ~Cursor() {
    input.remove_prefix(input.size() - input_left);
    room = room.last(room_left);
  }

  std::string_view& input;
  std::span<char>& room;
  size_t input_left;
  size_t room_left;
  const uint8_t* next_input;
  uint8_t* next_output;
};

struct Compressor : Codec {
  ~Compressor() override { BrotliEncoderDestroyInstance(state); }
  bool set(int name, int value) { return BrotliEncoderSetParameter(state, BrotliEncoderParameter(name), value); }

  CodecStep step(std::string_view& input, std::span<char>& room, int flush) override {
    Cursor at(input, room);
    do {
      if (!BrotliEncoderCompressStream(state, BrotliEncoderOperation(flush), &at.input_left, &at.next_input,
                                       &at.room_left, &at.next_output, nullptr))
        return {.error = -1, .code = "ERR_BROTLI_COMPRESSION_FAILED", .message = "Compression failed"};
    } while (at.room_left > 0 && (at.input_left > 0 || BrotliEncoderHasMoreOutput(state)));
    return {.is_finished = BrotliEncoderIsFinished(state) != 0};
  }

  BrotliEncoderState* const state = BrotliEncoderCreateInstance(nullptr, nullptr, nullptr);
};

struct Decompressor : Codec {
  ~Decompressor() override { BrotliDecoderDestroyInstance(state); }
  bool set(int name, int value) { return BrotliDecoderSetParameter(state, BrotliDecoderParameter(name), value); }

  CodecStep step(std::string_view& input, std::span<char>& room, int) override {
    Cursor at(input, room);
    BrotliDecoderResult result =
        BrotliDecoderDecompressStream(state, &at.input_left, &at.next_input, &at.room_left, &at.next_output, nullptr);
    if (result != BROTLI_DECODER_RESULT_ERROR) return {.is_finished = result == BROTLI_DECODER_RESULT_SUCCESS};
    BrotliDecoderErrorCode error = BrotliDecoderGetErrorCode(state);
    return {.error = error,
            .code = std::string("ERR__ERROR_FORMAT_") + BrotliDecoderErrorString(error),
            .message = "Decompression failed"};
  }

  BrotliDecoderState* const state = BrotliDecoderCreateInstance(nullptr, nullptr, nullptr);
};

template <class Direction>
std::unique_ptr<Codec> create(const CodecOptions& options) {
  auto codec = std::make_unique<Direction>();
  for (auto [name, value] : options.parameters) {
    if (!codec->set(name, value)) return nullptr;
  }
  return codec;
}

}  // namespace

std::unique_ptr<Codec> create_brotli_codec(const CodecOptions& options) {
  if (!options.dictionary.empty()) return nullptr;
  return options.compresses ? create<Compressor>(options) : create<Decompressor>(options);
}

}  // namespace hunch
