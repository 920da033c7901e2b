#include "engine/text/formats/mail/charset.h"

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include <absl/strings/ascii.h>
#include <fmt/format.h>
#include <unicode/ucnv.h>

#include "engine/quote.h"
#include "engine/status.h"
#include "engine/text/affixes.h"
#include "engine/text/characters.h"
#include "engine/text/formats/html/encoding.h"
#include "engine/text/formats/mail/transfer_encoding.h"

namespace pith {
namespace {

using Converter = std::unique_ptr<UConverter, void (*)(UConverter*)>;

absl::StatusOr<Converter> Open(const std::string& charset) {
  // Without one, mail is in US-ASCII (RFC 2045).
  const char* name = IcuEncodingOf(charset.empty() ? "us-ascii" : charset);
  const bool is_plain_name = std::ranges::all_of(charset, [](char byte) {
    return absl::ascii_isalnum(byte) || byte == '-' || byte == '_';
  });
  if (name == nullptr && is_plain_name) name = charset.c_str();
  UErrorCode error = U_ZERO_ERROR;
  Converter converter(name == nullptr ? nullptr : ucnv_open(name, &error),
                      ucnv_close);
  if (converter != nullptr) return converter;
  return absl::InvalidArgumentError(
      fmt::format("the mail is in the unknown charset {}; convert it to UTF-8",
                  Quote(charset)));
}

// Calls `visit` with each character in UTF-8, and the bytes that it came from.
// Damaged ones become U+FFFD.
template <typename Visit>
void ForEachCharacter(UConverter& converter, std::string_view bytes,
                      Visit visit) {
  const char* const end = bytes.data() + bytes.size();
  for (const char* at = bytes.data(); at < end;) {
    const char* const begin = at;
    UErrorCode error = U_ZERO_ERROR;
    UChar32 code = ucnv_getNextUChar(&converter, &at, end, &error);
    if (U_FAILURE(error)) break;
    if (code == 0x1A) code = 0xFFFD;
    // Some bytes stand for two characters.
    const char* const from = at == begin && at > bytes.data() ? at - 1 : begin;
    visit(Utf8Of(code), std::string_view(from, at));
  }
}

// A request's text is UTF-8 whatever its parts declare. Only the charsets that
// write other scripts in ASCII's bytes are left to convert.
bool IsUtf8Already(std::string_view bytes, const std::string& charset) {
  if (ValidPrefix(bytes) < bytes.size()) return false;
  const bool disguised =
      bytes.find_first_of(std::string_view("\0\x1B\x0E", 3)) != bytes.npos ||
      EndsWithIgnoreCase(charset, "utf-7") ||
      StartsWithIgnoreCase(charset, "utf-16");
  return !disguised || !std::ranges::all_of(bytes, absl::ascii_isascii);
}

// Leaves valid UTF-8 as it is.
absl::Status AppendInUtf8(std::string_view bytes, const std::string& charset,
                          std::string& out) {
  if (ValidPrefix(bytes) == bytes.size()) {
    out += bytes;
    return absl::OkStatus();
  }
  PITH_ASSIGN_OR_RETURN(const Converter converter, Open(charset));
  ForEachCharacter(
      *converter, bytes,
      [&](std::string_view text, std::string_view) { out += text; });
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Prose> DecodeBody(const Body& body, std::string_view source) {
  Prose bytes = TransferDecoded(body, source);
  if (IsUtf8Already(bytes.text(), body.charset)) return bytes;
  PITH_ASSIGN_OR_RETURN(const Converter converter, Open(body.charset));
  Prose decoded(source);
  ForEachCharacter(*converter, bytes.text(),
                   [&](std::string_view text, std::string_view from) {
                     decoded.AppendFor(text, bytes, from);
                   });
  return decoded;
}

absl::StatusOr<std::string> MailInUtf8(std::string_view bytes) {
  PITH_ASSIGN_OR_RETURN(std::vector<MailMessage> messages, ParseMail(bytes));
  std::vector<Body> bodies;
  for (MailMessage& message : messages) {
    std::ranges::move(message.bodies, std::back_inserter(bodies));
  }
  std::ranges::sort(bodies, {},
                    [](const Body& body) { return body.raw.data(); });
  std::string text;
  const char* done = bytes.data();
  for (const Body& body : bodies) {
    if (body.charset.empty() && ValidPrefix(body.raw) < body.raw.size()) {
      return absl::InvalidArgumentError(
          "not valid UTF-8, and the mail declares no charset");
    }
    // A header with 8-bit text is in the charset of the body that follows it.
    PITH_RETURN_IF_ERROR(
        AppendInUtf8({done, body.raw.data()}, body.charset, text));
    PITH_RETURN_IF_ERROR(AppendInUtf8(body.raw, body.charset, text));
    done = body.raw.data() + body.raw.size();
  }
  PITH_RETURN_IF_ERROR(
      AppendInUtf8({done, bytes.data() + bytes.size()}, "", text));
  return text;
}

}  // namespace pith
