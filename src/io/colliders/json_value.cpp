#include "io/colliders/json_value.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>
#include <utility>

#include "text/errors.hpp"
#include "text/printing.hpp"
#include "text/text.hpp"

namespace nestbox::detail {
namespace {

constexpr std::size_t max_json_depth = 64;
constexpr std::size_t max_json_values = 16'000'000;  // A million boxes, at 14 values each.

/// The cause alone, from "[json.exception.parse_error.101] parse error at line 1, column 2: syntax
/// error while parsing value - invalid literal; last read: 'N'".
std::string cause_in(std::string_view message) {
  constexpr std::size_t longest = 120;
  const std::size_t dash = message.find(" - ");
  message.remove_prefix(dash != message.npos ? dash + 3 : message.find(' ') + 1);
  if (message.starts_with("invalid literal"))
    return "a word without quotes, where a number or a quoted text should be";
  return plain_name(message.substr(0, std::min(message.find("; last read"), longest)));
}

/// What deleting the last box leaves behind.
bool ends_in_needless_comma(std::string_view text) {
  return (text.ends_with(']') || text.ends_with('}')) &&
         trimmed(text.substr(0, text.size() - 1)).ends_with(',');
}

class JsonValueBuilder final : public nlohmann::json::json_sax_t {
 public:
  explicit JsonValueBuilder(std::string_view text) : text_(text), stream_(std::string(text)) {}

  Result<JsonValue> build() {
    constexpr bool strict = true, allow_comments = true;
    if (!nlohmann::json::sax_parse(stream_, this, nlohmann::json::input_format_t::json, strict,
                                   allow_comments)) {
      return at_line(line(), error_);
    }
    return std::move(open_[0].items[0]);
  }

  bool null() override { return add({}); }
  bool boolean(bool) override { return add({}); }
  bool binary(binary_t&) override { return add({}); }
  bool number_integer(number_integer_t value) override { return add_number(value); }
  bool number_unsigned(number_unsigned_t value) override { return add_number(value); }
  bool number_float(number_float_t value, const string_t&) override { return add_number(value); }
  bool string(string_t& text) override { return add({.kind = Kind::text, .text = text}); }
  bool start_array(std::size_t) override { return open(Kind::list); }
  bool start_object(std::size_t) override { return open(Kind::object); }
  bool end_array() override { return close(); }
  bool end_object() override { return close(); }

  bool key(string_t& name) override {
    key_ = name;
    return true;
  }

  bool parse_error(std::size_t read, const std::string&,
                   const nlohmann::json::exception& error) override {
    const std::string_view before = text_.substr(0, read);
    const std::string cause =
        ends_in_needless_comma(before) ? "a comma after the last item" : cause_in(error.what());
    return fail(malformed("not valid JSON: " + cause));
  }

 private:
  using Kind = JsonValue::Kind;

  /// Of the last character that the parser has read.
  std::size_t line() {
    const auto read =
        static_cast<std::size_t>(stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
    for (; counted_ + 1 < read; ++counted_) line_ += text_[counted_] == '\n' ? 1 : 0;
    return line_;
  }

  bool fail(Error error) {
    error_ = std::move(error);
    return false;
  }

  bool add(JsonValue value) {
    if (++values_ > max_json_values) {
      return fail(
          {ErrorCode::too_large, "more than " + std::to_string(max_json_values) + " values"});
    }
    value.line = line();
    value.key = std::exchange(key_, {});
    open_.back().items.push_back(std::move(value));
    return true;
  }

  bool add_number(double value) { return add({.kind = Kind::number, .number = value}); }

  bool open(Kind kind) {
    if (open_.size() > max_json_depth) {
      return fail(
          {ErrorCode::too_large, "nested more than " + std::to_string(max_json_depth) + " deep"});
    }
    if (!add({.kind = kind})) return false;
    open_.emplace_back();
    return true;
  }

  bool close() {
    std::vector<JsonValue> items = std::move(open_.back().items);
    open_.pop_back();
    open_.back().items.back().items = std::move(items);
    return true;
  }

  std::string_view text_;
  std::istringstream stream_;
  std::size_t counted_ = 0, line_ = 1, values_ = 0;
  std::vector<JsonValue> open_{1};  // The items so far of the document, and of each open bracket.
  std::string key_;
  Error error_;
};

}  // namespace

Result<JsonValue> parse_json(std::string_view text) { return JsonValueBuilder(text).build(); }

}  // namespace nestbox::detail
