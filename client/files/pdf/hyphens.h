// Tells "two-" / "stage" from "perfor-" / "mance" at a line's end.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include <absl/container/flat_hash_set.h>

#include "client/files/pdf/paragraphs.h"

namespace pith::client::pdf {

enum class Joint {
  kSpace,
  kNothing,     // The hyphen is true, or the script has no spaces.
  kDropHyphen,  // It only broke the word.
};

// Goes by how the document writes the same words elsewhere.
class Hyphens {
 public:
  explicit Hyphens(std::span<const Paragraph> paragraphs);

  Joint Between(std::string_view line, std::string_view next) const;

 private:
  // In lower case: each word that is whole, and each pair with a hyphen.
  absl::flat_hash_set<std::string> words_;
  bool breaks_words_;
};

}  // namespace pith::client::pdf
