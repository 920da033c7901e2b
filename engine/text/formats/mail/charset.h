// From the charsets that mail declares to UTF-8.
#pragma once

#include <string>
#include <string_view>

#include <absl/status/statusor.h>

#include "engine/text/formats/mail/mime.h"
#include "engine/text/formats/prose.h"

namespace pith {

// A body as UTF-8, without blocks. Fails for a charset that nobody knows.
absl::StatusOr<Prose> DecodeBody(const Body& body, std::string_view source);

// Raw mail whose 8-bit parts are in other charsets, with those in UTF-8, which
// is all that a request can carry. Fails if such a part declares no charset.
absl::StatusOr<std::string> MailInUtf8(std::string_view bytes);

}  // namespace pith
