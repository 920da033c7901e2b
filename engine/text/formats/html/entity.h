#pragma once

#include <string>
#include <string_view>

namespace pith {

// The character that "&eacute;", "&#233;" or "&#xE9" stands for. An unknown
// name stands for itself.
std::string DecodeEntity(std::string_view entity);

}  // namespace pith
