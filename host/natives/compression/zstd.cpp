// host/natives/compression/zstd.cpp: Zstandard.
#include <zstd.h>
#include <zstd_errors.h>

#include "host/natives/compression/codec.h"

namespace hunch {
namespace {

class ZstdCodec : public Codec {
 public:
  explicit ZstdCodec(bool compresses)
      : compressor_(compresses ? ZSTD_createCCtx() : nullptr),
        decompressor_(compresses ? nullptr : ZSTD_createDCtx()) {}
  ~ZstdCodec() override {
    ZSTD_freeCCtx(compressor_);
    ZSTD_freeDCtx(decompressor_);
  }

  bool set(int name, int value) {
    return !ZSTD_isError(compressor_ ? ZSTD_CCtx_setParameter(compressor_, ZSTD_cParameter(name), value)
                                     : ZSTD_DCtx_setParameter(decompressor_, ZSTD_dParameter(name), value));
  }

  bool load(const std::string& dictionary) {
    return !ZSTD_isError(compressor_ ? ZSTD_CCtx_loadDictionary(compressor_, dictionary.data(), dictionary.size())
                                     : ZSTD_DCtx_loadDictionary(decompressor_, dictionary.data(), dictionary.size()));
  }

  CodecStep step(std::string_view& input, std::span<char>& room, int flush) override {
    if (is_finished_ && input.empty()) return {.is_finished = true};
    ZSTD_inBuffer in{input.data(), input.size(), 0};
    ZSTD_outBuffer out{room.data(), room.size(), 0};
    size_t remaining = 0;
    do {
      remaining = compressor_ ? ZSTD_compressStream2(compressor_, &out, &in, ZSTD_EndDirective(flush))
                              : ZSTD_decompressStream(decompressor_, &out, &in);
    } while (!ZSTD_isError(remaining) && in.pos < in.size && out.pos < out.size);
    input.remove_prefix(in.pos);
    room = room.subspan(out.pos);
    if (ZSTD_isError(remaining))
      return {.error = ZSTD_getErrorCode(remaining), .code = "ERR_ZSTD", .message = ZSTD_getErrorName(remaining)};
    is_finished_ = remaining == 0 && input.empty() && (decompressor_ || flush == ZSTD_e_end);
    return {.is_finished = is_finished_};
  }

 private:
  ZSTD_CCtx* const compressor_;  // One of the two is null.
  ZSTD_DCtx* const decompressor_;
  bool is_finished_ = false;
};

}  // namespace

std::unique_ptr<Codec> create_zstd_codec(const CodecOptions& options) {
  auto codec = std::make_unique<ZstdCodec>(options.compresses);
  for (auto [name, value] : options.parameters) {
    if (!codec->set(name, value)) return nullptr;
  }
  return codec->load(options.dictionary) ? std::move(codec) : nullptr;
}

}  // namespace hunch
