// A fixed list of phrases, written as one string with a bar between each two.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <absl/strings/ascii.h>

#include "engine/text/affixes.h"
#include "engine/text/characters.h"

namespace pith {

class Phrases {
 public:
  consteval explicit Phrases(const char* list) : list_(list) {
    size_t count = 0;
    for (; *list != 0; ++list) {
      if (*list == '|') {
        ++count;
      } else {
        ++sizes_.at(count);
      }
    }
    sizes_.at(count + 1) = 0;  // A list that is too long does not compile.
  }

  // The first that passes the test, or "".
  template <typename Test>
  std::string_view Find(Test test) const {
    const char* phrase = list_;
    for (const uint8_t* size = sizes_.data(); *size > 0;
         phrase += *size++ + 1) {
      if (test(std::string_view(phrase, *size))) return {phrase, *size};
    }
    return "";
  }

  template <typename Test>
  bool Any(Test test) const {
    return !Find(test).empty();
  }

  bool AnyStarts(std::string_view text) const {
    return Any([&](auto one) { return text.starts_with(one); });
  }

  bool AnyIn(std::string_view text) const {
    return Any([&](auto one) { return text.contains(one); });
  }

  // These two ignore the case of ASCII letters, which the others do not.
  bool Has(std::string_view text) const {
    return Any([&](auto one) { return EqualsIgnoreCase(text, one); });
  }

  // Whether the text's first words, taken whole, are one of them.
  bool AnyOpens(std::string_view text) const {
    return Any([&](auto one) {
      return StartsWithIgnoreCase(text, one) &&
             (text.size() == one.size() ||
              !absl::ascii_isalpha(text[one.size()]));
    });
  }

  template <typename Visit>
  void ForEach(Visit visit) const {
    Find([&](std::string_view phrase) {
      visit(phrase);
      return false;
    });
  }

  size_t CountIn(std::string_view text) const {
    size_t count = 0;
    ForEach([&](auto one) { count += text.contains(one); });
    return count;
  }

 private:
  const char* list_;
  std::array<uint8_t, 128> sizes_{};  // Up to the first 0.
};

// As the lists that are searched in any letter case have their phrases.
inline std::string Lower(std::string_view text) {
  std::string lower;
  LowerCase(text, lower);
  return lower;
}

}  // namespace pith
