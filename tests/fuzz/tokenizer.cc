// Loads each input as a tokenizer's file, and counts the input's own tokens
// and those of a text in many scripts.

#include "pith/tokenizer.h"

#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "engine/text/characters.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view file(reinterpret_cast<const char*>(data), size);
  const auto tokenizer = pith::LoadTokenizer(file);
  if (!tokenizer.ok()) return 0;
  for (const std::string_view text :
       {file.substr(0, pith::ValidPrefix(file)),
        std::string_view("It's 2024:  e\u0301 図書館 😀\u180E\r\n<end> abc")}) {
    // The second count comes from what the first has remembered.
    const size_t count = (*tokenizer)->Count(text);
    if ((*tokenizer)->Count(text) != count) std::abort();
  }
  if ((*tokenizer)->Count("") != 0) std::abort();
  return 0;
}
