#include "client/model/alias_words.h"

#include <algorithm>

#include <absl/strings/ascii.h>

#include "client/failure.h"

namespace pith::client {
namespace {

bool IsVersion(const std::string& label) {
  return label == "latest" || std::ranges::all_of(label, absl::ascii_isdigit);
}

}  // namespace

AliasMove ReadAliasWords(const std::vector<std::string>& words) {
  const std::string name = words.front().substr(0, words.front().find('@'));
  std::vector<std::string> labels;
  for (const std::string& word : words) {
    const size_t at = word.find('@');
    if (at == std::string::npos) {
      if (word != name) labels.push_back(word);
    } else if (word.substr(0, at) == name) {
      labels.push_back(word.substr(at + 1));
    } else {
      throw WrongCall(
          "{:?} is not a version of {:?}; an alias stays within its model, and "
          "comes after its name, as in `pith model alias legal@prod legal@2`",
          word, name);
    }
  }
  if (labels.size() == 2) {
    if (IsVersion(labels[0])) std::swap(labels[0], labels[1]);
    if (IsVersion(labels[1]) || words.back().starts_with(name + "@")) {
      return {.alias = labels[0], .target = name + "@" + labels[1]};
    }
  }
  throw WrongCall(
      "give an alias and the version for it to point at, as in `pith model "
      "alias legal@prod legal@2`");
}

}  // namespace pith::client
