#include "client/files/decoder.h"

#include <simdjson.h>

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include "client/failure.h"
#include "engine/text/formats/html/encoding.h"

namespace pith::client {
namespace {

[[noreturn]] void NotValid(std::string_view encoding) {
  throw Failure(
      "not valid {}; name the file's encoding with --encoding, such as "
      "--encoding windows-1252",
      encoding);
}

// As browsers do, it shows a damaged character as U+FFFD. Where most are, the
// declaration is wrong.
std::string DecodeAsDeclared(std::string_view bytes, const char* encoding) {
  const icu::UnicodeString units(bytes.data(), bytes.size(), encoding);
  const std::u16string_view view(units.getBuffer(), units.length());
  const auto beyond_ascii = [](char16_t unit) { return unit >= 0x80; };
  if (units.isBogus() || 2 * std::ranges::count(view, u'\uFFFD') >
                             std::ranges::count_if(view, beyond_ascii)) {
    NotValid(fmt::format("{}, which the page declares", encoding));
  }
  std::string text;
  return units.toUTF8String(text);
}

}  // namespace

Decoder::Converter Decoder::Open(const char* encoding) {
  UErrorCode error = U_ZERO_ERROR;
  Converter converter(ucnv_open(encoding, &error), ucnv_close);
  ucnv_setToUCallBack(converter.get(), UCNV_TO_U_CALLBACK_STOP, nullptr,
                      nullptr, nullptr, &error);
  return converter;
}

Decoder::Decoder(const std::string& encoding)
    : from_(Open(encoding.empty() ? "UTF-8" : encoding.c_str())),
      to_(Open("UTF-8")) {
  if (from_ != nullptr) return;
  throw WrongCall(
      "--encoding {:?} is unknown; use a name such as windows-1252, utf-16le "
      "or shift_jis",
      encoding);
}

void Decoder::Append(std::string_view bytes, std::string& out) {
  UErrorCode error = U_ZERO_ERROR;
  const char* source = bytes.empty() ? "" : bytes.data();
  const char* const end = source + bytes.size();
  if (!std::exchange(started_, true)) {
    const char* marked =
        ucnv_detectUnicodeSignature(source, bytes.size(), nullptr, &error);
    if (marked != nullptr) from_ = Open(marked);
  }
  if (ucnv_getType(from_.get()) == UCNV_UTF8) {
    out += bytes;
    return;
  }
  std::array<UChar, 1024> pivot{};
  UChar* pivot_read = pivot.data();
  UChar* pivot_write = pivot.data();
  std::array<char, 8192> block{};
  do {
    error = U_ZERO_ERROR;
    char* target = block.data();
    ucnv_convertEx(to_.get(), from_.get(), &target, block.end(), &source, end,
                   pivot.data(), &pivot_read, &pivot_write, pivot.end(),
                   /*reset=*/false, /*flush=*/bytes.empty(), &error);
    out.append(block.data(), target);
  } while (error == U_BUFFER_OVERFLOW_ERROR);
  if (U_SUCCESS(error)) return;
  error = U_ZERO_ERROR;
  NotValid(ucnv_getName(from_.get(), &error));
}

std::string DecodeHtml(std::string_view bytes, const std::string& encoding) {
  std::string text;
  Decoder decoder(encoding);
  decoder.Append(bytes, text);
  decoder.Append({}, text);
  // ISO-2022-JP is ASCII with escapes.
  if (encoding.empty() && !text.starts_with("\uFEFF") &&
      (!simdjson::validate_utf8(text) || text.contains('\x1B'))) {
    if (const char* declared = DeclaredEncoding(bytes)) {
      text = DecodeAsDeclared(bytes, declared);
    }
  }
  CheckText(text);
  return text;
}

void CheckText(std::string_view text) {
  if (text.contains('\0')) {
    throw Failure(
        "has NUL bytes, as binary data does; save it as text, or if it is "
        "UTF-16, add --encoding utf-16le");
  }
  if (!simdjson::validate_utf8(text)) NotValid("UTF-8");
}

std::string_view WithoutMark(std::string_view text) {
  constexpr std::string_view kMark = "\uFEFF";
  return text.substr(text.starts_with(kMark) ? kMark.size() : 0);
}

}  // namespace pith::client
