#include "frontend/syntax/lexer.h"

#include <double-conversion/string-to-double.h>
#include <unicode/uchar.h>
#include <unicode/utf16.h>

#include <array>
#include <cmath>

#include "frontend/syntax/characters.h"
#include "frontend/syntax/errors.h"

namespace hunch::syntax {
namespace {

using enum TokenType;

constexpr auto ascii_word_characters = [] {
  std::array<bool, 128> table{};
  for (char32_t c = 0; c < 128; ++c) {
    table[c] = is_decimal_digit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '$' || c == '_';
  }
  return table;
}();

bool is_ascii_word_character(char32_t c) { return c < 128 && ascii_word_characters[c]; }

bool is_identifier_start(char32_t c) {
  if (c < 128) return ascii_word_characters[c] && !is_decimal_digit(c);
  return u_hasBinaryProperty(static_cast<UChar32>(c), UCHAR_ID_START);
}

bool is_identifier_part(char32_t c) {
  if (c < 128) return ascii_word_characters[c];
  return c == 0x200C || c == 0x200D || u_hasBinaryProperty(static_cast<UChar32>(c), UCHAR_ID_CONTINUE);
}

double decimal_value(std::u16string_view digits) {
  const double_conversion::StringToDoubleConverter converter(0, 0, 0, nullptr, nullptr);
  int used = 0;
  return converter.StringToDouble(reinterpret_cast<const uint16_t*>(digits.data()), static_cast<int>(digits.size()),
                                  &used);
}

// Digits past the first 60 bits only decide which way a tie rounds.
double power_of_two_radix_value(std::u16string_view digits, unsigned bits_per_digit) {
  uint64_t leading = 0;
  int dropped_bits = 0;
  for (char16_t c : digits) {
    if (leading >> 59 == 0) {
      leading = leading << bits_per_digit | digit_value(c);
    } else {
      leading |= c != '0';
      if (dropped_bits < 2048) dropped_bits += static_cast<int>(bits_per_digit);
    }
  }
  return std::ldexp(static_cast<double>(leading), dropped_bits);
}

}  // namespace

void Lexer::advance() {
  previous_end_ = token_.end;
  token_.follows_newline = token_.has_escape = token_.is_sloppy_only = false;
  token_.atom = nullptr;
  token_.type = scan();
  token_.end = offset(next_);
}

Token Lexer::peek(int distance) {
  const Token current = token_;
  const uint32_t previous_end = previous_end_;
  for (int step = 0; step < distance; ++step) advance();
  const Token ahead = token_;
  token_ = current;
  previous_end_ = previous_end;
  next_ = address_of(current.end);
  return ahead;
}

void Lexer::open(std::u16string text, uint32_t position) {
  text_ = std::move(text);
  text_position_ = position;
  end_ = text_.data() + text_.size();
  seek(position);
}

void Lexer::seek(uint32_t position) {
  next_ = address_of(position);
  token_.end = position;
  if (position == 0 && next_[0] == '#' && next_[1] == '!') skip_line();
  advance();
}

bool Lexer::eat(char16_t c) {
  if (*next_ != c) return false;
  ++next_;
  return true;
}

char32_t Lexer::code_point(const char16_t*& at) const {
  const char16_t first = *at++;
  return U16_IS_LEAD(first) && U16_IS_TRAIL(*at) ? U16_GET_SUPPLEMENTARY(first, *at++) : first;
}

void Lexer::append(char32_t c) {
  if (c > 0xFFFF) buffer_ += U16_LEAD(c);
  buffer_ += c > 0xFFFF ? U16_TRAIL(c) : static_cast<char16_t>(c);
}

void Lexer::skip_line() {
  const char16_t* at = next_;
  while (at != end_ && !is_line_terminator(*at)) ++at;
  next_ = at;
}

void Lexer::skip_block_comment() {
  bool has_newline = false;
  const char16_t* at = next_ + 2;
  for (; at[0] != '*' || at[1] != '/'; ++at) {
    if (at == end_) fail_at_end(offset(next_), "Unterminated comment");
    has_newline |= is_line_terminator(*at);
  }
  token_.follows_newline |= has_newline;
  next_ = at + 2;
}

// Skips one comment or one white-space character other than a space or a line feed, if there is one.
bool Lexer::skip_rare_space() {
  const char16_t c = *next_;
  const std::u16string_view rest(next_, end_);
  const bool starts_line = token_.follows_newline || previous_end_ == 0;
  if (rest.starts_with(u"/*")) {
    skip_block_comment();
  } else if (rest.starts_with(u"//") ||
             (goal_ == Goal::Script && (rest.starts_with(u"<!--") || (starts_line && rest.starts_with(u"-->"))))) {
    skip_line();
  } else if (is_line_terminator(c)) {
    token_.follows_newline = true;
    ++next_;
  } else if (c == '\t' || c == '\v' || c == '\f' || c == 0xFEFF || (c >= 128 && u_charType(c) == U_SPACE_SEPARATOR)) {
    ++next_;
  } else {
    return false;
  }
  return true;
}

[[gnu::always_inline]] inline TokenType Lexer::scan_word(const char16_t* start) {
  const char16_t* at = start;
  uint32_t hash = 0;
  for (; is_ascii_word_character(*at); ++at) hash = AtomTable::extend_hash(hash, *at);
  if (*at >= 128 || *at == '\\') [[unlikely]]
    return scan_unusual_word(start);
  next_ = at;
  token_.atom = atoms_.intern({start, at}, hash);
  return token_.atom->token;
}

[[gnu::always_inline]] inline TokenType Lexer::scan() {
  for (;;) {
    const char16_t* at = next_;
    for (;; ++at) {
      if (*at == ' ') continue;
      if (*at != '\n') break;
      token_.follows_newline = true;
    }
    next_ = at;
    token_.start = offset(at);
    const char16_t c = *at;
    if (is_ascii_word_character(c)) return is_decimal_digit(c) ? scan_number() : scan_word(at);
    const bool may_be_space = c < ' ' || c >= 128 || c == '/' || c == '<' || c == '-';
    if (!may_be_space || !skip_rare_space()) return scan_punctuator();
  }
}

TokenType Lexer::operator_or_assignment(TokenType operation) {
  token_.operation = operation;
  return eat('=') ? CompoundAssign : operation;
}

TokenType Lexer::scan_punctuator() {
  const char16_t* start = next_++;
  switch (*start) {
    case '{': return LeftBrace;
    case '}': return RightBrace;
    case '(': return LeftParen;
    case ')': return RightParen;
    case '[': return LeftBracket;
    case ']': return RightBracket;
    case ';': return Semicolon;
    case ',': return Comma;
    case ':': return Colon;
    case '~': return BitNot;
    case '"':
    case '\'': return scan_string();
    case '`': return scan_template();
    case '.':
      if (is_decimal_digit(*next_)) {
        next_ = start;
        return scan_number();
      }
      if (next_[0] != '.' || next_[1] != '.') return Dot;
      next_ += 2;
      return Ellipsis;
    case '?':
      if (eat('?')) return operator_or_assignment(Coalesce);
      return *next_ == '.' && !is_decimal_digit(next_[1]) && eat('.') ? QuestionDot : Question;
    case '=':
      if (eat('=')) return eat('=') ? StrictEqual : Equal;
      return eat('>') ? Arrow : Assign;
    case '!':
      if (eat('=')) return eat('=') ? StrictNotEqual : NotEqual;
      return Not;
    case '<':
      if (eat('<')) return operator_or_assignment(ShiftLeft);
      return eat('=') ? LessEqual : Less;
    case '>':
      if (eat('>')) return operator_or_assignment(eat('>') ? ShiftRightUnsigned : ShiftRight);
      return eat('=') ? GreaterEqual : Greater;
    case '+': return eat('+') ? Increment : operator_or_assignment(Plus);
    case '-': return eat('-') ? Decrement : operator_or_assignment(Minus);
    case '*': return operator_or_assignment(eat('*') ? Power : Star);
    case '&': return operator_or_assignment(eat('&') ? And : BitAnd);
    case '|': return operator_or_assignment(eat('|') ? Or : BitOr);
    case '/': return operator_or_assignment(Slash);
    case '%': return operator_or_assignment(Percent);
    case '^': return operator_or_assignment(BitXor);
    case '#':
      scan_unusual_word(next_);
      token_.atom = atoms_.intern(u'#' + buffer_);
      return PrivateName;
    default:
      if (start != end_) return scan_unusual_word(start);
      next_ = end_;
      return End;
  }
}

// A word with escapes or with letters outside ASCII.
TokenType Lexer::scan_unusual_word(const char16_t* start) {
  buffer_.clear();
  for (next_ = start;;) {
    const char16_t* at = next_;
    char32_t c = code_point(next_);
    const bool is_escape = c == '\\';
    if (is_escape) {
      const int32_t escaped = eat('u') ? scan_unicode_escape() : -1;
      if (escaped < 0) fail(offset(at), "Invalid Unicode escape sequence");
      c = escaped;
      token_.has_escape = true;
    }
    if (!(at == start ? is_identifier_start(c) : is_identifier_part(c))) {
      if (at == start || is_escape) fail(offset(at), "Invalid or unexpected token");
      next_ = at;
      break;
    }
    append(c);
  }
  token_.atom = atoms_.intern(buffer_);
  return token_.has_escape ? Identifier : token_.atom->token;
}

// Appends digits to the buffer, without their separators.
void Lexer::scan_digits(unsigned radix) {
  if (digit_value(*next_) >= radix) fail(offset(next_), "A digit is missing from this number");
  for (;;) {
    while (digit_value(*next_) < radix) buffer_ += *next_++;
    if (*next_ != '_') return;
    if (digit_value(next_[1]) >= radix) fail(offset(next_), "A numeric separator must stand between two digits");
    ++next_;
  }
}

TokenType Lexer::finish_number(TokenType type) {
  const char16_t* at = next_;
  const char32_t c = code_point(at);
  if (is_decimal_digit(c) || c == '\\' || is_identifier_start(c)) fail(offset(next_), "Invalid or unexpected token");
  token_.text = buffer_;
  return type;
}

TokenType Lexer::scan_radix_number(unsigned bits_per_digit) {
  buffer_.assign(next_, 2);
  next_ += 2;
  scan_digits(1U << bits_per_digit);
  if (eat('n')) return finish_number(BigInt);
  token_.number = power_of_two_radix_value(std::u16string_view(buffer_).substr(2), bits_per_digit);
  return finish_number(Number);
}

TokenType Lexer::scan_number() {
  const char16_t* at = next_;
  uint64_t small = 0;
  for (; is_decimal_digit(*at); ++at) small = small * 10 + (*at - '0');
  const bool has_leading_zero = *next_ == '0' && at - next_ > 1;
  if (!has_leading_zero && at - next_ < 16 && *at != '.' && !is_ascii_word_character(*at)) {
    next_ = at;
    token_.number = static_cast<double>(small);
    return finish_number(Number);
  }

  buffer_.clear();
  if (has_leading_zero) {
    token_.is_sloppy_only = true;
    buffer_.assign(next_, at);
    next_ = at;
    if (buffer_.find_first_of(u"89") == std::u16string::npos) {
      token_.number = power_of_two_radix_value(buffer_, 3);
      return finish_number(Number);
    }
  } else if (*next_ != '.') {
    if (*next_ == '0') {
      const char16_t marker = next_[1] | 0x20;
      if (marker == 'x' || marker == 'o' || marker == 'b') {
        return scan_radix_number(marker == 'x' ? 4 : marker == 'o' ? 3 : 1);
      }
      if (next_[1] == '_') fail(offset(next_ + 1), "A numeric separator cannot follow a leading 0");
    }
    scan_digits(10);
    if (eat('n')) return finish_number(BigInt);
  }
  if (eat('.') && is_decimal_digit(*next_)) {
    buffer_ += '.';
    scan_digits(10);
  }
  if (eat('e') || eat('E')) {
    buffer_ += 'e';
    if (*next_ == '+' || *next_ == '-') buffer_ += *next_++;
    scan_digits(10);
  }
  token_.number = decimal_value(buffer_);
  return finish_number(Number);
}

int32_t Lexer::scan_hex_digits(int count) {
  int32_t value = 0;
  for (; count > 0; --count) {
    if (digit_value(*next_) == 16) return -1;
    value = value * 16 + static_cast<int32_t>(digit_value(*next_++));
  }
  return value;
}

// After `\u`. Gives -1 if the escape is malformed.
int32_t Lexer::scan_unicode_escape() {
  if (!eat('{')) return scan_hex_digits(4);
  int32_t value = scan_hex_digits(1);
  while (value >= 0 && !eat('}')) {
    const int32_t digit = scan_hex_digits(1);
    value = digit < 0 || value > 0x10FFF ? -1 : value * 16 + digit;
  }
  return value;
}

// After a backslash: appends the escape's value to the buffer. False if it is malformed.
bool Lexer::scan_escape() {
  if (next_ == end_) return false;
  int32_t value = *next_++;
  switch (value) {
    case 'b': value = '\b'; break;
    case 'f': value = '\f'; break;
    case 'n': value = '\n'; break;
    case 'r': value = '\r'; break;
    case 't': value = '\t'; break;
    case 'v': value = '\v'; break;
    case 'x': value = scan_hex_digits(2); break;
    case 'u': value = scan_unicode_escape(); break;
    default:
      if (value == '\r') eat('\n');
      if (is_line_terminator(value)) return true;
      if (!is_decimal_digit(value)) break;
      token_.is_sloppy_only |= value != '0' || is_decimal_digit(*next_);
      if (value >= '8') break;
      value -= '0';
      for (int more = value < 4 ? 2 : 1; more > 0 && digit_value(*next_) < 8; --more)
        value = value * 8 + *next_++ - '0';
  }
  if (value >= 0) append(value);
  return value >= 0;
}

TokenType Lexer::scan_string() {
  const char16_t quote = next_[-1];
  const char16_t* at = next_;
  while (*at != quote && *at != '\\' && *at > '\r') ++at;
  if (*at == quote) {
    token_.text = {next_, at};
    next_ = at + 1;
    return String;
  }
  buffer_.assign(next_, at);
  for (next_ = at; !eat(quote);) {
    if (next_ == end_ || *next_ == '\n' || *next_ == '\r') fail(token_.start, "Unterminated string");
    const char16_t* character = next_++;
    if (*character != '\\') {
      buffer_ += *character;
      continue;
    }
    token_.has_escape = true;
    if (!scan_escape()) fail(offset(character), "Invalid escape sequence");
  }
  token_.text = buffer_;
  return String;
}

TokenType Lexer::scan_template() {
  buffer_.clear();
  for (;;) {
    if (next_ == end_) fail_at_end(token_.start, "Unterminated template");
    const char16_t c = *next_++;
    if (c == '`' || (c == '$' && eat('{'))) {
      token_.text = buffer_;
      return c == '`' ? TemplateTail : TemplatePart;
    }
    if (c == '\\') {
      if (!scan_escape()) token_.is_sloppy_only = true;
    } else {
      if (c == '\r') eat('\n');
      buffer_ += c == '\r' ? u'\n' : c;
    }
  }
}

void Lexer::rescan_as_template() {
  token_.type = scan_template();
  token_.end = offset(next_);
}

void Lexer::rescan_as_regexp() {
  const char16_t* pattern = address_of(token_.start + 1);
  bool is_in_class = false;
  bool is_escaped = false;
  for (next_ = pattern; is_escaped || is_in_class || *next_ != '/'; ++next_) {
    if (next_ == end_ || is_line_terminator(*next_)) fail(token_.start, "Invalid regular expression: missing /");
    if (!is_escaped && (*next_ == '[' || *next_ == ']')) is_in_class = *next_ == '[';
    is_escaped = !is_escaped && *next_ == '\\';
  }
  token_.text = {pattern, next_++};
  const char16_t* flags = next_;
  while (is_identifier_part(*next_)) ++next_;
  token_.atom = atoms_.intern({flags, next_});
  token_.type = RegExp;
  token_.end = offset(next_);
}

}  // namespace hunch::syntax
