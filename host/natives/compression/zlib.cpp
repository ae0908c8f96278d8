// host/natives/compression/zlib.cpp: deflate, with a zlib header, a gzip header or none.
#define ZLIB_CONST
#include <zlib.h>

#include "host/natives/compression/codec.h"

namespace hunch {
namespace {

const char* name_of(int status) {
  switch (status) {
    case Z_NEED_DICT: return "Z_NEED_DICT";
    case Z_STREAM_ERROR: return "Z_STREAM_ERROR";
    case Z_MEM_ERROR: return "Z_MEM_ERROR";
    default: return "Z_DATA_ERROR";
  }
}

class ZlibCodec : public Codec {
 public:
  explicit ZlibCodec(const CodecOptions& options)
      : compresses_(options.compresses),
        window_bits_(options.parameters.at(zlib_window_bits)),
        dictionary_(options.dictionary) {}
  ~ZlibCodec() override { compresses_ ? deflateEnd(&stream_) : inflateEnd(&stream_); }

  bool start(const std::map<int, int>& parameters) {
    int status = compresses_ ? deflateInit2(&stream_, parameters.at(zlib_level), Z_DEFLATED, window_bits_,
                                            parameters.at(zlib_memory_level), parameters.at(zlib_strategy))
                             : inflateInit2(&stream_, window_bits_);
    // Data with a header asks for its dictionary later. The gzip format has none.
    bool takes_dictionary_now = compresses_ ? !may_be_gzip() : window_bits_ < 0;
    if (status == Z_OK && !dictionary_.empty() && takes_dictionary_now) status = set_dictionary();
    return status == Z_OK;
  }

  CodecStep step(std::string_view& input, std::span<char>& room, int flush) override {
    stream_.next_in = reinterpret_cast<const Bytef*>(input.data());
    stream_.avail_in = input.size();
    stream_.next_out = reinterpret_cast<Bytef*>(room.data());
    stream_.avail_out = room.size();
    int status = compresses_ ? deflate(&stream_, flush) : inflate_members();
    input.remove_prefix(input.size() - stream_.avail_in);
    room = room.last(stream_.avail_out);
    if (status == Z_OK || status == Z_BUF_ERROR || status == Z_STREAM_END)
      return {.is_finished = status == Z_STREAM_END};
    const char* lack = dictionary_.empty() ? "Missing dictionary" : "Bad dictionary";
    const char* message = status == Z_NEED_DICT ? lack : stream_.msg ? stream_.msg : zError(status);
    return {.error = status, .code = name_of(status), .message = message};
  }

 private:
  bool may_be_gzip() const { return window_bits_ > MAX_WBITS; }

  int set_dictionary() {
    auto set = compresses_ ? deflateSetDictionary : inflateSetDictionary;
    return set(&stream_, reinterpret_cast<const Bytef*>(dictionary_.data()), dictionary_.size());
  }

  // A gzip file may hold several members in a row, and then padding.
  int inflate_members() {
    while (true) {
      int status = inflate(&stream_, Z_SYNC_FLUSH);
      if (status == Z_NEED_DICT && !dictionary_.empty() && set_dictionary() == Z_OK) continue;
      bool has_next_member = may_be_gzip() && stream_.avail_in > 0 && stream_.next_in[0] != 0;
      if (status != Z_STREAM_END || !has_next_member) return status;
      inflateReset(&stream_);
    }
  }

  z_stream stream_{};
  const bool compresses_;
  const int window_bits_;
  const std::string dictionary_;
};

}  // namespace

std::unique_ptr<Codec> create_zlib_codec(const CodecOptions& options) {
  auto codec = std::make_unique<ZlibCodec>(options);
  return codec->start(options.parameters) ? std::move(codec) : nullptr;
}

}  // namespace hunch
