#include "text/text.hpp"

#include <array>
#include <cstdint>

#include "text/errors.hpp"

namespace nestbox::detail {
namespace {

constexpr char32_t byte_order_mark = 0xFEFF;
constexpr std::string_view utf8_byte_order_mark = "\xEF\xBB\xBF";

/// UTF-16 or UTF-32.
struct WideEncoding {
  std::size_t width;
  bool big_endian;

  [[nodiscard]] char32_t unit(std::string_view bytes, std::size_t index) const {
    char32_t value = 0;
    for (std::size_t i = 0; i < width; ++i) {
      const char byte = bytes[index * width + (big_endian ? i : width - 1 - i)];
      value = value << 8 | static_cast<std::uint8_t>(byte);
    }
    return value;
  }

  /// Without a mark, the sign is that most of the first units are ASCII.
  [[nodiscard]] bool fits(std::string_view bytes) const {
    const std::size_t sample = std::min<std::size_t>(bytes.size() / width, 512);
    std::size_t ascii = 0;
    for (std::size_t i = 0; i < sample; ++i) ascii += unit(bytes, i) - 1 < 0x7F ? 1 : 0;
    return sample > 0 && (unit(bytes, 0) == byte_order_mark || 2 * ascii > sample);
  }
};

// UTF-32 comes first, because its little-endian mark begins with UTF-16's.
constexpr std::array<WideEncoding, 4> wide_encodings{
    {{4, false}, {4, true}, {2, false}, {2, true}}};

void append_utf8(std::string& text, char32_t code) {
  constexpr std::array<char32_t, 4> lead_bits{0x00, 0xC0, 0xE0, 0xF0};
  const int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text += static_cast<char>(lead_bits[more] | code >> (6 * more));
  for (int i = more - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code >> (6 * i) & 0x3F));
}

std::string narrowed(std::string_view bytes, const WideEncoding& encoding) {
  const std::size_t count = bytes.size() / encoding.width;
  std::string text;
  text.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    char32_t code = encoding.unit(bytes, i);
    const bool starts_pair = code >> 10 == 0xD800 >> 10 && i + 1 < count &&
                             encoding.unit(bytes, i + 1) >> 10 == 0xDC00 >> 10;
    if (starts_pair) code = 0x10000 + ((code & 0x3FF) << 10 | (encoding.unit(bytes, ++i) & 0x3FF));
    const bool is_character = code < 0xD800 || (code >= 0xE000 && code <= 0x10FFFF);
    append_utf8(text, is_character ? code : U'\uFFFD');
  }
  return text;
}

/// A line ends in LF, CR, CR LF or, when Windows has converted it twice, CR CR LF.
void unify_line_ends(std::string& text) {
  std::size_t kept = text.find('\r');
  if (kept == std::string::npos) return;
  for (std::string_view rest = std::string_view(text).substr(kept); !rest.empty();) {
    rest.remove_prefix(rest.starts_with("\r\n") ? 2 : rest.starts_with("\r\r\n") ? 3 : 1);
    text[kept++] = '\n';
    const std::string_view line = rest.substr(0, rest.find('\r'));
    std::char_traits<char>::move(text.data() + kept, line.data(), line.size());
    kept += line.size();
    rest.remove_prefix(line.size());
  }
  text.resize(kept);
}

}  // namespace

Result<std::string> decode_text(std::string bytes) {
  for (const WideEncoding& encoding : wide_encodings) {
    if (!encoding.fits(bytes)) continue;
    if (bytes.size() % encoding.width != 0) {
      return malformed("the file ends in the middle of a UTF-" +
                       std::to_string(8 * encoding.width) + " character");
    }
    bytes = narrowed(bytes, encoding);
    break;
  }
  if (bytes.starts_with(utf8_byte_order_mark)) bytes.erase(0, utf8_byte_order_mark.size());
  // ZBrush writes out a C string's terminator, and DOS ends a file with Ctrl-Z.
  const std::size_t last = bytes.find_last_not_of("\r\n");
  if (last != std::string::npos && (bytes[last] == '\0' || bytes[last] == '\x1A'))
    bytes.erase(last);
  unify_line_ends(bytes);

  if (const std::size_t zero = bytes.find('\0'); zero != std::string::npos) {
    return at_line(line_at(bytes, zero),
                   malformed("a zero byte: the file is damaged, or is not text"));
  }
  return bytes;
}

std::string printable(std::string_view text) {
  std::string shown;
  for (const char c : text) {
    const auto byte = static_cast<std::uint8_t>(c);
    if (byte >= ' ' && byte <= '~') {
      shown += c;
    } else {
      constexpr std::string_view digits = "0123456789ABCDEF";
      shown += {'\\', 'x', digits[byte >> 4], digits[byte & 15]};
    }
  }
  return shown;
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t longest = 60;
  const std::string shown = printable(text.substr(0, longest));
  return "'" + shown + (text.size() > longest ? "...'" : "'");
}

std::size_t line_at(std::string_view text, std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  return 1 + std::count(before.begin(), before.end(), '\n');
}

}  // namespace nestbox::detail
