#include "engine/text/formats/mail/mailbox.h"

#include <algorithm>
#include <string>

#include <fmt/format.h>

#include "engine/status.h"
#include "engine/text/affixes.h"
#include "engine/text/characters.h"
#include "engine/text/formats/prose.h"

namespace pith {
namespace {

constexpr size_t kNone = std::string_view::npos;

// GMime's time is quadratic in the fields of one header and in the parameters
// of one field, it tests each line against every open boundary, and it takes
// kilobytes of memory for each part. All but the first two count in one
// message.
constexpr size_t kMostFields = 1000;  // In a header.
constexpr size_t kLongestContentField = 8 << 10;
constexpr size_t kMostHeaderBytes = 2 << 20;
constexpr size_t kMostMultiparts = 100;
constexpr size_t kMostParts = 20'000;
constexpr size_t kMostPartsOfMailbox = 200'000;  // A message is one too.

// LF, or CR in the files of old Macs.
char LineEndOf(std::string_view text) {
  constexpr size_t kLongestLine = 1000;
  const std::string_view start = text.substr(0, kLongestLine);
  return start.contains("\r") && !start.contains("\n") &&
                 start.find('\r') + 2 < start.size()
             ? '\r'
             : '\n';
}

// Removes the first line, and returns it without its end.
std::string_view TakeLine(std::string_view& text, char end) {
  std::string_view line = text.substr(0, text.find(end));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  while (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

// The "Subject" of "Subject: Hello", or "".
std::string_view FieldName(std::string_view line) {
  const size_t size = SkipWhile(line.substr(0, 80), 0, [](char32_t code) {
    return code < 0x80 && (IsWordCharacter(code) || IsAnyOf(code, U"-_."));
  });
  return line.substr(size).starts_with(':') ? line.substr(0, size) : "";
}

bool IsFolded(std::string_view line) {
  return line.starts_with(' ') || line.starts_with('\t');
}

// Without a byte-order mark, blank lines and the "From " line of mbox.
std::string_view FromHeaderOn(std::string_view text) {
  text.remove_prefix(MarkSize(text));
  text.remove_prefix(std::min(text.find_first_not_of("\r\n"), text.size()));
  if (text.starts_with("From ")) TakeLine(text, LineEndOf(text));
  return text;
}

// Where the next message of an mbox file begins, or the size of the text.
size_t MessageSize(std::string_view text) {
  const std::string start = LineEndOf(text) + std::string("From ");
  for (size_t at = text.find(start); at != kNone;
       at = text.find(start, at + 1)) {
    if (!HeaderOf(FromHeaderOn(text.substr(at + 1))).empty()) return at + 1;
  }
  return text.size();
}

// Fails for a message past a limit. Takes any line that may be a boundary for
// one.
absl::StatusOr<size_t> CountParts(std::string_view message) {
  size_t fields = 0;
  size_t content_bytes = 0;
  size_t header_bytes = 0;
  size_t multiparts = 0;
  size_t parts = 0;
  bool in_header = true;
  bool in_content_field = false;
  bool message_follows = false;
  while (!message.empty()) {
    const std::string_view line = TakeLine(message, '\n');
    const bool boundary =
        multiparts > 0 && line.starts_with("--") && !line.starts_with("--- ");
    if (boundary || (in_header && line.empty())) {
      in_header = boundary || message_follows;
      message_follows = in_content_field = false;
      fields = 0;
      parts += in_header;
    }
    if (!in_header) continue;
    if (!FieldName(line).empty()) {
      ++fields;
      content_bytes = 0;
      in_content_field = StartsWithIgnoreCase(line, "Content-");
    }
    if (fields > 0) header_bytes += line.size();
    if (in_content_field) {
      content_bytes += line.size();
      const std::string lower = absl::AsciiStrToLower(std::string(line));
      multiparts += lower.contains("multipart");
      message_follows |= lower.contains("message");
    }
    if (fields > kMostFields || content_bytes > kLongestContentField ||
        header_bytes > kMostHeaderBytes || multiparts > kMostMultiparts ||
        parts > kMostParts) {
      return absl::InvalidArgumentError(fmt::format(
          "a message is past the limit of {} fields in a header, {} bytes in a "
          "Content- field, {} bytes of headers, {} multiparts or {} parts; "
          "send its body alone",
          kMostFields, kLongestContentField, kMostHeaderBytes, kMostMultiparts,
          kMostParts));
    }
  }
  return parts;
}

}  // namespace

bool IsRawMail(std::string_view text) {
  return !HeaderOf(FromHeaderOn(text)).empty();
}

std::string_view HeaderOf(std::string_view text) {
  int known = 0;
  bool sent = false;
  bool addressed = false;  // "From: Oslo / To: Bergen" is a ticket.
  std::string_view rest = text;
  const char end = LineEndOf(text);
  for (std::string_view line; !(line = TakeLine(rest, end)).empty();) {
    const std::string_view name = FieldName(line);
    const auto is = [&](std::string_view other) {
      return EqualsIgnoreCase(name, other);
    };
    // A header that a server wrote may have a broken fold, which GMime passes
    // over. In one that was pasted, such a line starts the body.
    const bool folded = IsFolded(line) && line.data() != text.data();
    if (name.empty() && !folded && (!sent || line.starts_with("From ")))
      return "";
    sent |= is("Received") || is("Message-ID") || is("MIME-Version") ||
            is("Return-Path") || is("Content-Transfer-Encoding");
    addressed |= is("Subject") || is("Content-Type") || line.contains("@");
    known += is("From") || is("To") || is("Subject") || is("Content-Type");
  }
  return known + sent >= 2 && (sent || addressed)
             ? text.substr(0, text.size() - rest.size())
             : "";
}

absl::Status ForEachMessage(
    std::string_view text,
    absl::FunctionRef<void(std::string_view message, std::string_view lines)>
        visit) {
  size_t parts = 0;
  while (!(text = FromHeaderOn(text)).empty()) {
    const std::string_view one = text.substr(0, MessageSize(text));
    text.remove_prefix(one.size());
    std::string mended;
    if (LineEndOf(one) == '\r') std::ranges::replace(mended = one, '\r', '\n');
    const std::string_view lines = mended.empty() ? one : mended;
    PITH_ASSIGN_OR_RETURN(const size_t own_parts, CountParts(lines));
    parts += 1 + own_parts;
    if (parts > kMostPartsOfMailbox) {
      return absl::InvalidArgumentError(fmt::format(
          "the mailbox is past the limit of {} messages and parts; split it",
          kMostPartsOfMailbox));
    }
    visit(one, lines);
  }
  return absl::OkStatus();
}

}  // namespace pith
