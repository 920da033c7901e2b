// A text's blocks, written so that a test can compare them.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "engine/text/characters.h"
#include "engine/text/formats/prose.h"

namespace pith {

// "h2 Title" or "row a | b", for each block that is not furniture.
inline std::vector<std::string> BlocksOf(const Prose& prose) {
  constexpr auto kNames =
      std::to_array<std::string_view>({"p", "item", "h", "caption", "footnote",
                                       "reference", "header", "row", "code"});
  std::vector<std::string> blocks;
  for (const Block& block : prose.blocks()) {
    const auto kind = static_cast<size_t>(block.kind);
    if (kind >= kNames.size()) continue;
    const std::string_view text = prose.TextOf(block);
    blocks.push_back(
        std::string(kNames[kind]) +
        (block.kind == BlockKind::kHeading ? std::to_string(block.level) : "") +
        " " +
        (block.kind == BlockKind::kCode ? std::string(text)
                                        : FoldSpaces(text)));
  }
  return blocks;
}

// The part of the source that a block stands for.
inline std::string_view SpanOf(const Prose& prose, size_t block,
                               std::string_view source) {
  const std::string_view text = prose.TextOf(prose.blocks().at(block));
  return source.substr(prose.SourceBegin(text),
                       prose.SourceEnd(text) - prose.SourceBegin(text));
}

}  // namespace pith
