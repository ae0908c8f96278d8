// frontend/source.h: the text of one script or module, and the way from an offset in it to a line and column.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace hunch {

enum class SourceOffset : uint32_t {};  // In UTF-16 code units.

// Both count from 1.
struct LineColumn {
  uint32_t line = 0;
  uint32_t column = 0;
};

class Source {
 public:
  // Builtin source may call intrinsics as `%Name(...)`. Stacks leave its frames out, and toString hides its text.
  enum class Origin : uint8_t { User, Builtin };

  Source(std::string name, std::u16string text, Origin origin = Origin::User);

  const std::string& name() const { return name_; }
  size_t length() const;
  // A copy of that part of the text, or of as much of it as there is.
  std::u16string text(size_t start = 0, size_t count = std::u16string::npos) const;
  bool is_builtin() const { return origin_ == Origin::Builtin; }

  LineColumn locate(SourceOffset offset) const;
  std::u16string line_text(uint32_t line) const;  // Without its terminator.

 private:
  const std::vector<uint32_t>& line_starts() const;

  std::string name_;
  std::variant<std::vector<unsigned char>, std::u16string> text_;  // Latin-1, in half the room, if it can be.
  Origin origin_;
  mutable std::vector<uint32_t> line_starts_;  // Made on first use, on the JavaScript thread.
};

}  // namespace hunch
