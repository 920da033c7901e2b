#include "engine/text/formats/mail/transfer_encoding.h"

#include <algorithm>
#include <string>

#include <absl/strings/ascii.h>
#include <gmime/gmime.h>

namespace pith {
namespace {

// The bytes of a soft line break at the start, or 0. Spaces may pad it.
size_t SoftBreakSize(std::string_view raw) {
  if (raw[0] != '=') return 0;
  const size_t end = raw.find_first_not_of(" \t", 1);
  if (end == raw.npos) return raw.size();
  if (raw.substr(end).starts_with("\r\n")) return end + 2;
  return raw[end] == '\r' || raw[end] == '\n' ? end + 1 : 0;
}

// What is decoded as one: a line of base64; or of quoted-printable, an escape
// or a run without one.
size_t UnitSize(std::string_view raw, TransferEncoding encoding) {
  if (encoding == TransferEncoding::kBase64) {
    constexpr size_t kLongestLine = 1000;
    raw = raw.substr(0, kLongestLine);
    return std::clamp<size_t>(raw.find_first_of("\r\n"), 1, raw.size());
  }
  if (raw[0] != '=') return std::min(raw.find('='), raw.size());

  const bool escape = raw.size() >= 3 && absl::ascii_isxdigit(raw[1]) &&
                      absl::ascii_isxdigit(raw[2]);
  return escape ? 3 : 1;
}

}  // namespace

Prose TransferDecoded(const Body& body, std::string_view source) {
  Prose decoded(source);
  size_t at = body.raw.data() - source.data();
  if (body.encoding == TransferEncoding::kNone) {
    decoded.Append(body.raw, at, at + body.raw.size());
    return decoded;
  }
  GMimeEncoding state;
  g_mime_encoding_init_decode(&state,
                              body.encoding == TransferEncoding::kBase64
                                  ? GMIME_CONTENT_ENCODING_BASE64
                                  : GMIME_CONTENT_ENCODING_QUOTEDPRINTABLE);
  std::string bytes;
  for (std::string_view raw = body.raw; !raw.empty();) {
    const size_t soft =
        body.encoding == TransferEncoding::kBase64 ? 0 : SoftBreakSize(raw);
    const size_t size = soft > 0 ? soft : UnitSize(raw, body.encoding);
    std::string_view unit = raw.substr(0, size - soft);
    // An "=" that starts no escape stands for itself.
    if (soft == 0 &&
        (unit != "=" || body.encoding == TransferEncoding::kBase64)) {
      bytes.resize(g_mime_encoding_outlen(&state, size));
      unit = {bytes.data(),
              g_mime_encoding_step(&state, raw.data(), size, bytes.data())};
    }
    decoded.Append(unit, at, at + size);
    raw.remove_prefix(size);
    at += size;
  }
  return decoded;
}

}  // namespace pith
