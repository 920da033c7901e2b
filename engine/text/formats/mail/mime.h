// The structure of raw mail, as GMime finds it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>

namespace pith {

enum class TransferEncoding { kNone, kQuotedPrintable, kBase64 };

// A part of a message that holds text, and is no attachment.
struct Body {
  std::string_view raw;  // In the source.
  TransferEncoding encoding;
  std::string charset;  // Empty if it declares none.
  bool html;
  bool flowed;         // A line that ends in a space goes on (RFC 3676).
  bool deletes_space;  // And that space is not part of the text.
};

struct MailMessage {
  std::string_view header;  // In the source: its own, or that of its carrier.
  std::string subject;      // Decoded, as is the next.
  std::string from;
  std::vector<Body> bodies;   // Of alternatives, just one.
  std::string_view obstacle;  // Why some of it cannot be read, and what to do.
};

// The messages of raw mail, with forwarded ones after their carriers. The
// text may be in any encoding. Fails only past a limit.
absl::StatusOr<std::vector<MailMessage>> ParseMail(std::string_view text);

}  // namespace pith
