// frontend/support/file_url.cpp: escapes what a URL cannot hold.
#include "frontend/support/file_url.h"

#include <fmt/core.h>

#include <cstring>

namespace hunch {

std::string file_url_of(std::string_view path) {
  std::string url = "file://";
  for (unsigned char byte : path) {
    bool is_plain = byte > ' ' && byte < 0x7F && !std::strchr("\"#%<>?[\\]^`{|}~", byte);
    url += is_plain ? std::string(1, byte) : fmt::format("%{:02X}", byte);
  }
  return url;
}

}  // namespace hunch
