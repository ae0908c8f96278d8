// host/loading/urls.h: what the URLs in specifiers and source maps stand for.
#pragma once

#include <string>
#include <string_view>

namespace hunch {

std::string decode_percents(std::string_view text);
// Of a relative URL: no query or fragment, and no percent escapes.
std::string path_from_url(std::string_view url);
// Of `file:/a`, `file:///a` or `file://localhost/a`. Empty for any other host.
std::string path_of_file_url(std::string_view url);
std::string read_data_url(std::string_view url);

}  // namespace hunch
