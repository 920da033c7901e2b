// A Slack message as people see it.
#pragma once

#include <string_view>

#include <absl/container/flat_hash_map.h>

#include "engine/text/formats/transcript/turns.h"

namespace pith {

// People's names, by their ids.
using SlackNames = absl::flat_hash_map<std::string_view, std::string_view>;

// Adds the text of a JSON string in the source, without its escapes and Slack's
// markup.
void WriteSlackMessage(std::string_view text, const SlackNames& names,
                       TurnWriter& writer);

}  // namespace pith
