#include "io/meshes/gltf/buffers.hpp"

#include <algorithm>
#include <charconv>

#include "io/meshes/binary.hpp"
#include "io/meshes/gltf/compression.hpp"
#include "text/errors.hpp"
#include "text/text.hpp"

namespace nestbox::detail::gltf {
namespace {

Error claims_too_much(std::uint64_t claimed, std::uint64_t held) {
  return malformed("cut short: it claims " + std::to_string(claimed) + " bytes, but " +
                   std::to_string(held) + " are there");
}

std::string percent_decoded(std::string_view uri) {
  std::string decoded;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    const char* digits = uri.data() + i + 1;
    std::uint8_t byte = 0;
    const bool is_escape = uri[i] == '%' && i + 2 < uri.size() &&
                           std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    decoded += is_escape ? static_cast<char>(byte) : uri[i];
    if (is_escape) i += 2;
  }
  return decoded;
}

Result<std::string> base64_decoded(std::string_view text) {
  static constexpr auto digit_values = [] {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<int, 256> values{};
    values.fill(-1);
    for (int i = 0; i < 64; ++i) values[digits[i]] = i;
    return values;
  }();

  std::string bytes;
  bytes.reserve(text.size() / 4 * 3);
  std::uint32_t bits = 0, bit_count = 0;
  for (const char& c : text.substr(0, text.find('='))) {
    if (is_space(c)) continue;
    const int value = digit_values[static_cast<std::uint8_t>(c)];
    if (value < 0) return malformed(in_quotes({&c, 1}) + " is not a base64 digit");
    bits = bits << 6 | value;
    bit_count += 6;
    if (bit_count < 8) continue;
    bit_count -= 8;
    bytes += static_cast<char>(bits >> bit_count);
  }
  return bytes;
}

}  // namespace

Result<std::string> load_uri(std::string_view uri, std::uint64_t size, const BufferLoader& loader) {
  if (is_keyword(uri.substr(0, 5), "data:")) {
    const std::size_t comma = uri.find(',');
    if (comma == uri.npos) return malformed("a data URI has no comma");
    std::string data = percent_decoded(uri.substr(comma + 1));
    if (uri.substr(0, comma).ends_with(";base64")) return base64_decoded(data);
    return data;
  }
  std::string path = percent_decoded(uri);
  std::replace(path.begin(), path.end(), '\\', '/');
  const bool has_scheme_or_drive = path.find(':') < path.find('/');
  if (has_scheme_or_drive || path.starts_with('/') || path.find('\0') != path.npos) {
    return Error{ErrorCode::unsupported,
                 in_quotes(uri) + " is not the relative path of a local file"};
  }
  auto bytes = loader(path, size);
  if (!bytes) return located(in_quotes(path), bytes.error());
  return bytes;
}

Chunks split_chunks(std::string_view bytes) {
  if (!bytes.starts_with("glTF")) return {bytes, {}};
  constexpr std::size_t header_size = 12, chunk_header_size = 8;
  if (bytes.size() < header_size) throw malformed("the GLB header is cut short");
  if (const auto version = load_number<std::uint32_t>(&bytes[4]); version != 2) {
    throw Error{ErrorCode::unsupported,
                "GLB version " + std::to_string(version) + " is not supported, only 2"};
  }
  const std::size_t length = load_number<std::uint32_t>(&bytes[8]);
  if (length > bytes.size()) throw located("the GLB header", claims_too_much(length, bytes.size()));

  Chunks chunks;
  for (std::size_t at = header_size; at + chunk_header_size <= length;) {
    const std::size_t size = load_number<std::uint32_t>(&bytes[at]);
    const std::string_view type = bytes.substr(at + 4, 4);
    at += chunk_header_size;
    if (size > length - at) throw located("a GLB chunk", claims_too_much(size, length - at));
    if (type == "JSON" && chunks.json.empty()) chunks.json = bytes.substr(at, size);
    if (type.starts_with("BIN") && chunks.binary.empty()) chunks.binary = bytes.substr(at, size);
    at += size;
  }
  while (chunks.json.ends_with('\0')) chunks.json.remove_suffix(1);  // Should be spaces.
  if (chunks.json.empty()) throw malformed("the GLB file has no JSON chunk");
  return chunks;
}

std::string_view Buffers::view(const Field& index) {
  const Field view = index.item_of(document_["bufferViews"]);
  Field compressed = view["extensions"]["EXT_meshopt_compression"];
  if (!compressed && is_required("KHR_meshopt_compression")) {
    // Otherwise the view has a plain copy, which needs no particular meshoptimizer.
    compressed = view["extensions"]["KHR_meshopt_compression"];
  }
  if (!compressed) return range(view);
  const auto [entry, is_new] = decompressed_views_.try_emplace(index.whole());
  if (is_new) entry->second = decode_meshopt(range(compressed), compressed);
  return entry->second;
}

bool Buffers::is_required(std::string_view extension) const {
  return std::ranges::any_of(document_["extensionsRequired"].items(),
                             [&](const Field& name) { return name.text() == extension; });
}

std::string_view Buffers::range(const Field& view) {
  const std::string_view bytes = buffer(view["buffer"]);
  const std::uint64_t offset = view["byteOffset"].whole_or(0), size = view["byteLength"].whole();
  if (offset + size > bytes.size()) view.refuse("reaches past the end of its buffer");
  return bytes.substr(offset, size);
}

std::string_view Buffers::buffer(const Field& index) {
  const Field buffer = index.item_of(document_["buffers"]), uri = buffer["uri"];
  const std::uint64_t size = buffer["byteLength"].whole();
  std::string_view bytes = binary_chunk_;
  if (uri || index.whole() > 0) {
    const auto [entry, is_new] = loaded_buffers_.try_emplace(index.whole());
    if (is_new) entry->second = uri.check(load_uri(uri.text(), size, loader_));
    bytes = entry->second;
  }
  if (size > bytes.size()) buffer.refuse(claims_too_much(size, bytes.size()).message);
  return bytes.substr(0, size);
}

}  // namespace nestbox::detail::gltf
