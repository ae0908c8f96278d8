// host/natives/compression/codec.h: one interface to zlib, Brotli and Zstandard, in either direction.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace hunch {

struct CodecOptions {
  bool compresses = false;
  // By the numbers of Brotli or Zstandard. For zlib they are those of ZlibParameter.
  std::map<int, int> parameters;
  std::string dictionary;
};

// The window's bits are as zlib takes them, and so also choose the format.
enum ZlibParameter { zlib_window_bits, zlib_level, zlib_memory_level, zlib_strategy };

struct CodecStep {
  bool is_finished = false;  // The compressed data has ended.
  int error = 0;             // The library's number.
  std::string code;          // Node's name for the error. Empty if there is none.
  std::string message;
};

class Codec {
 public:
  virtual ~Codec() = default;
  // Takes from the front of `input`, and writes at the front of `room`. `flush` is the library's own constant.
  virtual CodecStep step(std::string_view& input, std::span<char>& room, int flush) = 0;
};

// Null if the library refuses the options.
std::unique_ptr<Codec> create_zlib_codec(const CodecOptions& options);
std::unique_ptr<Codec> create_brotli_codec(const CodecOptions& options);
std::unique_ptr<Codec> create_zstd_codec(const CodecOptions& options);

}  // namespace hunch
