// The records of a binary FBX file.
#include <zlib.h>

#include <utility>

#include "io/meshes/fbx/records.hpp"
#include "io/meshes/limits.hpp"
#include "text/errors.hpp"

namespace nestbox::detail::fbx {
namespace {

class BinaryParser {
 public:
  explicit BinaryParser(std::string_view bytes) : bytes_(bytes) {}

  Record parse() && {
    constexpr std::size_t signature_size = 22;
    constexpr std::uint32_t first_wide_version = 7500;
    take(signature_size);
    if (take_number<char>() != 0) order_ = std::endian::big;
    is_wide_ = take_number<std::uint32_t>() >= first_wide_version;
    return {.children = take_records(bytes_.size(), 0)};
  }

 private:
  std::vector<Record> take_records(std::uint64_t end, std::size_t depth) {
    if (depth > nesting_limit.most) throw nesting_limit.exceeded();
    std::vector<Record> records;
    while (at_ < end || depth == 0) {
      const std::uint64_t record_end = take_offset(), value_count = take_offset();
      const std::uint64_t values_size = take_offset();
      Record record{take(take_number<std::uint8_t>())};
      if (record_end == 0) break;  // The list's terminator.
      if (record_end > end || record_end < at_ || values_size > record_end - at_) {
        throw claims_too_much();
      }

      const std::uint64_t values_end = at_ + values_size;
      while (record.values.size() < value_count && at_ <= values_end) {
        if (!take_value(record.values)) break;
      }
      if (at_ > values_end) throw claims_too_much();
      at_ = values_end;
      record.children = take_records(record_end, depth + 1);
      at_ = record_end;
      records.push_back(std::move(record));
    }
    return records;
  }

  /// False for a type that is not known. That matters only if one of the record's later values
  /// does.
  bool take_value(std::vector<Value>& values) {
    switch (take_number<char>()) {
      case 'B':
      case 'C':
      case 'Z': values.emplace_back(std::int64_t{take_number<std::uint8_t>()}); break;
      case 'Y': values.emplace_back(std::int64_t{take_number<std::int16_t>()}); break;
      case 'I': values.emplace_back(std::int64_t{take_number<std::int32_t>()}); break;
      case 'L': values.emplace_back(take_number<std::int64_t>()); break;
      case 'F': values.emplace_back(double{take_number<float>()}); break;
      case 'D': values.emplace_back(take_number<double>()); break;
      case 'R':
      case 'S': values.emplace_back(take(take_number<std::uint32_t>())); break;
      case 'i': values.emplace_back(take_array(number_type<std::int32_t>)); break;
      case 'l': values.emplace_back(take_array(number_type<std::int64_t>)); break;
      case 'f': values.emplace_back(take_array(number_type<float>)); break;
      case 'd': values.emplace_back(take_array(number_type<double>)); break;
      default: return false;
    }
    return true;
  }

  Array take_array(const NumberType& type) {
    constexpr std::uint64_t best_deflate_ratio = 1032;
    const std::uint64_t count = take_number<std::uint32_t>();
    const bool is_deflated = take_number<std::uint32_t>() != 0;
    const std::string_view stored = take(take_number<std::uint32_t>());
    if (count * type.size > stored.size() * (is_deflated ? best_deflate_ratio : 1)) {
      throw claims_too_much();
    }
    return {stored, count, &type, order_, is_deflated};
  }

  std::string_view take(std::size_t size) {
    if (size > bytes_.size() - at_) throw claims_too_much();
    return bytes_.substr(std::exchange(at_, at_ + size), size);
  }

  template <class T>
  T take_number() {
    return load_number<T>(take(sizeof(T)).data(), order_);
  }

  std::uint64_t take_offset() {
    return is_wide_ ? take_number<std::uint64_t>() : take_number<std::uint32_t>();
  }

  std::string_view bytes_;
  std::size_t at_ = 0;
  std::endian order_ = std::endian::little;
  bool is_wide_ = false;
};

std::string inflated(std::string_view stored, std::size_t size) {
  std::string bytes(size, '\0');
  auto written = static_cast<uLongf>(size);
  const int status =
      uncompress(reinterpret_cast<Bytef*>(bytes.data()), &written,
                 reinterpret_cast<const Bytef*>(stored.data()), static_cast<uLong>(stored.size()));
  if (status != Z_OK || written != size) throw malformed("the compressed data is damaged");
  return bytes;
}

}  // namespace

Record parse_binary(std::string_view bytes) { return BinaryParser(bytes).parse(); }

std::vector<double> unpack_binary(const Array& array) {
  if (array.count == 0) return {};
  const std::size_t size = array.type->size;
  const std::string plain = array.is_deflated ? inflated(array.bytes, array.count * size) : "";
  const char* first = array.is_deflated ? plain.data() : array.bytes.data();
  if (!array.is_deflated && array.bytes.size() != array.count * size) {
    throw malformed("the array holds more than it claims");
  }
  std::vector<double> numbers(array.count);
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    numbers[i] = array.type->load(first + i * size, array.order);
  }
  return numbers;
}

}  // namespace nestbox::detail::fbx
