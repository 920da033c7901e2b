// What surrounds the message in a mail's body.
#pragma once

#include <span>
#include <string_view>

#include "engine/text/formats/mail/reply.h"

namespace pith {

// Among the lines of one author, makes kOther of the greeting, the signature,
// disclaimers and footers, and kCode of a patch.
void MarkTrimmings(std::span<MailLine> lines, std::string_view author);

}  // namespace pith
