#include "pith/tokenizer.h"

#include <fmt/format.h>

#include "engine/text/characters.h"
#include "engine/text/formats/prose.h"
#include "engine/tokens/files.h"

namespace pith {

absl::Status OtherKind(std::string_view kind) {
  return absl::InvalidArgumentError(fmt::format(
      "the tokenizer is {}, but Pith counts only byte-level BPE, from a "
      "tokenizer.json or a .tiktoken file; set a budget in words instead",
      kind));
}

absl::StatusOr<std::shared_ptr<const TokenCounter>> LoadTokenizer(
    std::string_view bytes) {
  if (bytes.size() > kMostTokenizerBytes) {
    return absl::InvalidArgumentError(
        fmt::format("the tokenizer has {} bytes, more than the limit of {}",
                    bytes.size(), kMostTokenizerBytes));
  }
  const std::string_view start = bytes.substr(0, 100);
  if (start.starts_with('\n') && start.contains("<unk>")) {
    return OtherKind("a SentencePiece model");
  }
  if (start.starts_with("#version")) return OtherKind("a merges.txt alone");
  if (start.starts_with("[PAD]")) return OtherKind("a WordPiece vocab.txt");
  if (start.starts_with("version https://git-lfs")) {
    return absl::InvalidArgumentError(
        "the tokenizer is only a Git LFS pointer; run `git lfs pull` first");
  }
  bytes.remove_prefix(SkipWhile(bytes, MarkSize(bytes), IsSpace));
  return bytes.starts_with('{') ? ReadTokenizerJson(bytes)
                                : ReadTiktoken(bytes);
}

}  // namespace pith
