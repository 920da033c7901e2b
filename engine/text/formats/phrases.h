// A fixed list of phrases, written as one string with a bar between each two.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "engine/text/affixes.h"
#include "engine/text/characters.h"

namespace pith {

class Phrases {
 public:
  constexpr explicit Phrases(std::string_view list) : list_(list) {}

  // The first that passes the test, or "".
  template <typename Test>
  std::string_view Find(Test test) const {
    for (size_t at = 0; at < list_.size();) {
      const std::string_view phrase =
          list_.substr(at, list_.find('|', at) - at);
      if (test(phrase)) return phrase;
      at += phrase.size() + 1;
    }
    return "";
  }

  // Ignores the case of ASCII letters, which the others do not.
  bool Has(std::string_view text) const {
    return !Find([&](auto one) { return EqualsIgnoreCase(text, one); }).empty();
  }

  bool AnyStarts(std::string_view text) const {
    return !Find([&](auto one) { return text.starts_with(one); }).empty();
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
    ForEach([&](auto one) { count += Contains(text, one); });
    return count;
  }

 private:
  std::string_view list_;
};

// As the lists that are searched in any letter case have their phrases.
inline std::string Lower(std::string_view text) {
  std::string lower;
  LowerCase(text, lower);
  return lower;
}

}  // namespace pith
