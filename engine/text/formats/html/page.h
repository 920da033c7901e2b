// A web page as blocks of text, and the elements that they stand in.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "engine/text/formats/html/tags.h"
#include "engine/text/formats/prose.h"

namespace pith {

enum class Reading {
  kShown,      // What a browser shows.
  kHiddenToo,  // Also the blocks that a script might show.
  kWhole,      // What it shows, with no guess at what links and <br> mean.
};

// One that holds text.
struct Element {
  uint32_t parent;  // It comes before this one.
  uint32_t hints;   // Hint
  uint32_t style;   // A hash of its tag and its first class.
  Tag tag;
};

// Where a block stands.
struct Placement {
  uint32_t element;  // The innermost that holds all of it.
  uint32_t link_bytes;
  Tag tag;         // Of the innermost block element, such as "p".
  uint8_t quotes;  // The <blockquote> elements around it.
  bool by_image;   // An image stands in it, or just before it.
};

struct Page {
  Prose prose;
  std::vector<Placement> places;  // One for each block.
  std::vector<Element> elements;  // The first is the page itself.
  // From the head, with their character references.
  std::string_view title;
  std::string_view social_title;
  std::string_view description;
  size_t hidden_bytes = 0;  // Of text that Reading::kHiddenToo may add.
};

}  // namespace pith
