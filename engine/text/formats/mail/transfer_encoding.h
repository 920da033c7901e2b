// Base64 and quoted-printable, decoded with their offsets in the source.
#pragma once

#include <string_view>

#include "engine/text/formats/mail/mime.h"
#include "engine/text/formats/prose.h"

namespace pith {

// The bytes that a body's transfer encoding stands for. `source` holds it.
Prose TransferDecoded(const Body& body, std::string_view source);

}  // namespace pith
