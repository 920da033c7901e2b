// What the library refuses. Each limit is set well above what people bring, and
// bounds time and memory.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace pith {

// Turns a limit's name, such as "max_html", into what an error calls it. A
// program that has a flag for each limit gives the flag.
using LimitNamer = std::string (*)(std::string_view limit);

inline std::string OwnName(std::string_view limit) {
  return std::string(limit);
}

// Of one request.
struct TextLimits {
  size_t max_text = 64 << 20;  // Bytes of all the texts, titles and the query.
  size_t max_html = 8 << 20;   // Bytes of the HTML among them.
  // Bytes of letters in scripts without spaces, whose words take a dictionary
  // to find.
  size_t max_unspaced_text = 24 << 20;
  size_t max_sentences = 5'000'000;
  size_t max_nesting = 512;  // Of HTML elements or Markdown blocks.

  LimitNamer name_of = OwnName;
};

// Of a method's options.
struct MethodLimits {
  int max_nmf_rank = 256;  // Also lsa's rank, and mrp's clusters.
  int max_nmf_iterations = 10'000;
};

}  // namespace pith
