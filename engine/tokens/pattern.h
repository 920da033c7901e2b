// The regular expressions that cut a text into pieces before BPE.
#pragma once

#include <memory>
#include <string_view>

#include <absl/functional/function_ref.h>
#include <absl/status/statusor.h>

namespace pith {

// GPT-2's, which a tokenizer.json implies by the name ByteLevel.
inline constexpr std::string_view kGpt2Pattern =
    R"('s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+)";

// Cheap to copy, and safe to share between threads.
class Pattern {
 public:
  // What becomes of the matches, and of the text between them.
  enum Keep { kBoth, kMatches, kGaps };

  static absl::StatusOr<Pattern> Compile(std::string_view regex, Keep keep);

  // Calls `visit` with each piece of valid UTF-8. Returns false if the
  // expression takes more steps than PCRE2 allows.
  bool Split(std::string_view text,
             absl::FunctionRef<void(std::string_view)> visit) const;

 private:
  struct Code;

  std::shared_ptr<const Code> code_;
  Keep keep_ = kBoth;
};

}  // namespace pith
