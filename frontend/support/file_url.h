// frontend/support/file_url.h: the `file:` URL of an absolute path, by which modules and profiles name a source.
#pragma once

#include <string>
#include <string_view>

namespace hunch {

std::string file_url_of(std::string_view path);

}  // namespace hunch
