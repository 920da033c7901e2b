// Reads a tokenizer.json, as the package tokenizers writes it.

#include <simdjson.h>

#include <array>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "engine/quote.h"
#include "engine/status.h"
#include "engine/text/characters.h"
#include "engine/tokens/files.h"
#include "engine/tokens/pipeline.h"

namespace pith {
namespace {

using Json = simdjson::simdjson_result<simdjson::dom::element>;

constexpr size_t kMostSteps = 32;
constexpr size_t kLongestAdded = 256;

absl::Status Damaged(std::string_view what) {
  return absl::InvalidArgumentError(
      fmt::format("the tokenizer is damaged: {}", what));
}

template <typename T>
T ValueOr(Json json, T otherwise) {
  T value;
  return json.get(value) == simdjson::SUCCESS ? value : otherwise;
}

std::string_view StringOf(Json json) {
  return ValueOr<std::string_view>(json, "");
}
bool IsAbsent(Json json) {
  return json.error() != simdjson::SUCCESS || json.is_null();
}

absl::Status OtherStep(std::string_view part, Json step) {
  return OtherKind(
      fmt::format("BPE with the {} {}", part, Quote(StringOf(step["type"]))));
}

// Calls `read` with the step, or with each step of a Sequence.
template <typename Read>
absl::Status ForEachStep(Json step, std::string_view list, Read read) {
  if (IsAbsent(step)) return absl::OkStatus();
  simdjson::dom::array steps;
  if (step[list].get(steps) != simdjson::SUCCESS) return read(step);
  for (const simdjson::dom::element inner : steps) {
    PITH_RETURN_IF_ERROR(
        ForEachStep(Json(simdjson::dom::element(inner)), list, read));
  }
  return absl::OkStatus();
}

// GPT-2 writes the bytes that are not visible in Latin-1 as U+0100 and on.
// Appends the token's bytes, and returns false if it is not written so.
bool AppendBytes(std::string_view token, std::string& bytes) {
  static constexpr auto kBytes = [] {
    std::array<int16_t, 256 + 68> table{};
    table.fill(-1);
    for (int16_t byte = 0, next = 256; byte < 256; ++byte) {
      const bool visible =
          (byte > ' ' && byte < 0x7F) || (byte > 0xA0 && byte != 0xAD);
      table[visible ? byte : next++] = byte;
    }
    return table;
  }();
  return AllOf(token, [&](char32_t code) {
    if (code >= kBytes.size() || kBytes[code] < 0) return false;
    bytes += static_cast<char>(kBytes[code]);
    return true;
  });
}

absl::Status CheckKind(Json file) {
  const Json model = file["model"];
  if (!model.is_object())
    return OtherKind(
        "JSON without a \"model\", such as a vocab.json or a configuration");
  std::string_view type = StringOf(model["type"]);
  // Old files name no type.
  if (type.empty()) {
    type = !IsAbsent(model["merges"])  ? "BPE"
           : model["vocab"].is_array() ? "Unigram"
                                       : "WordPiece";
  }
  if (type != "BPE") return OtherKind(fmt::format("a {} model", Quote(type)));
  if (ValueOr(model["byte_fallback"], false))
    return OtherKind("SentencePiece BPE, with byte fallback");
  if (!StringOf(model["continuing_subword_prefix"]).empty() ||
      !StringOf(model["end_of_word_suffix"]).empty()) {
    return OtherKind("BPE that marks the ends of words");
  }
  if (ValueOr(model["dropout"], 0.0) > 0) return OtherKind("BPE with dropout");
  return absl::OkStatus();
}

absl::Status AddMerges(simdjson::dom::array merges, Bpe& bpe) {
  std::string bytes;
  for (const simdjson::dom::element merge : merges) {
    // Either "a b" or ["a", "b"].
    std::string_view left;
    std::string_view right;
    if (merge.get(left) == simdjson::SUCCESS) {
      right = left.substr(left.find(' ') + 1);
      left = left.substr(0, left.find(' '));
    } else {
      left = StringOf(merge.at(0));
      right = StringOf(merge.at(1));
    }
    bytes.clear();
    if (!AppendBytes(left, bytes)) continue;
    const size_t split = bytes.size();
    if (AppendBytes(right, bytes) && !bpe.AddMerge(bytes, split)) {
      return Damaged(
          fmt::format("it merges {} and {}, which are not in its vocabulary",
                      Quote(left), Quote(right)));
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<Bpe> ReadModel(Json model) {
  simdjson::dom::object vocabulary;
  simdjson::dom::array merges;
  if (model["vocab"].get(vocabulary) != simdjson::SUCCESS ||
      model["merges"].get(merges) != simdjson::SUCCESS) {
    return Damaged("it lacks \"vocab\" or \"merges\"");
  }
  size_t tokens = 0;
  size_t total = 0;
  for (const auto [token, id] : vocabulary) {
    ++tokens;
    total += token.size();
  }
  Bpe bpe(ValueOr(model["ignore_merges"], false) ? Bpe::kByListUnlessWhole
                                                 : Bpe::kByList,
          tokens, total);
  std::string bytes;
  for (const auto [token, number] : vocabulary) {
    bytes.clear();
    // Merging never reaches a token that is not written in bytes.
    if (token.empty() || !AppendBytes(token, bytes)) continue;
    uint64_t id = 0;
    if (number.get(id) != simdjson::SUCCESS || id >= Bpe::kNone ||
        !bpe.AddToken(bytes, id)) {
      return Damaged(fmt::format("the token {} is there twice, or has no id",
                                 Quote(token)));
    }
  }
  if (model["unk_token"].is_string())
    bpe.SetUnknown(ValueOr(model["fuse_unk"], false));
  PITH_RETURN_IF_ERROR(AddMerges(merges, bpe));
  return bpe;
}

absl::Status AddNormalizer(Json step,
                           std::vector<const icu::Normalizer2*>& forms) {
  const std::string_view type = StringOf(step["type"]);
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* form =
      type == "NFC"    ? icu::Normalizer2::getNFCInstance(status)
      : type == "NFD"  ? icu::Normalizer2::getNFDInstance(status)
      : type == "NFKC" ? icu::Normalizer2::getNFKCInstance(status)
      : type == "NFKD" ? icu::Normalizer2::getNFKDInstance(status)
                       : nullptr;
  if (form == nullptr || forms.size() == kMostSteps)
    return OtherStep("normalizer", step);
  forms.push_back(form);
  return absl::OkStatus();
}

absl::StatusOr<Pattern> PatternOf(Json step) {
  const std::string_view type = StringOf(step["type"]);
  if (type == "Digits") {
    return Pattern::Compile(
        ValueOr(step["individual_digits"], false) ? R"(\p{N})" : R"(\p{N}+)",
        Pattern::kBoth);
  }
  std::string regex(StringOf(step["pattern"]["Regex"]));
  if (type != "Split") return OtherStep("pre-tokenizer", step);
  for (const char byte : StringOf(step["pattern"]["String"])) {
    if (static_cast<uint8_t>(byte) < 0x80 && !IsWordCharacter(byte))
      regex += '\\';
    regex += byte;
  }
  const std::string_view behavior =
      ValueOr<std::string_view>(step["behavior"], "Isolated");
  const bool inverted = ValueOr(step["invert"], false);
  if (behavior == "Isolated") return Pattern::Compile(regex, Pattern::kBoth);
  if (behavior == "Removed") {
    return Pattern::Compile(regex,
                            inverted ? Pattern::kMatches : Pattern::kGaps);
  }
  if (behavior == "Contiguous" && !inverted) {
    return Pattern::Compile(fmt::format("(?:{})++", regex), Pattern::kBoth);
  }
  return OtherKind(
      fmt::format("BPE that splits with the behavior {}", Quote(behavior)));
}

absl::StatusOr<std::vector<Pipeline::Step>> ReadSteps(Json pre_tokenizer) {
  std::vector<Pipeline::Step> steps;
  bool bytes = false;
  PITH_RETURN_IF_ERROR(ForEachStep(
      pre_tokenizer, "pretokenizers", [&](Json step) -> absl::Status {
        if (bytes || steps.size() == kMostSteps)
          return OtherStep("late pre-tokenizer", step);
        bytes = StringOf(step["type"]) == "ByteLevel";
        Pipeline::Step& added = steps.emplace_back();
        added.adds_space = bytes && ValueOr(step["add_prefix_space"], true);
        if (bytes && !ValueOr(step["use_regex"], true)) return absl::OkStatus();
        PITH_ASSIGN_OR_RETURN(
            added.pattern, bytes
                               ? Pattern::Compile(kGpt2Pattern, Pattern::kBoth)
                               : PatternOf(step));
        return absl::OkStatus();
      }));
  if (!bytes) return OtherKind("BPE over characters");
  if (!steps.back().adds_space && !steps.back().pattern) steps.pop_back();
  return steps;
}

absl::Status AddTokens(Json list, Pipeline& pipeline) {
  simdjson::dom::array tokens;
  if (list.get(tokens) != simdjson::SUCCESS) return absl::OkStatus();
  for (const simdjson::dom::element token : tokens) {
    const std::string_view content = StringOf(token["content"]);
    if (content.empty()) continue;
    if (content.size() > kLongestAdded) {
      return Damaged(
          fmt::format("an added token has over {} bytes", kLongestAdded));
    }
    const AddedTokens::Options options = {ValueOr(token["lstrip"], false),
                                          ValueOr(token["rstrip"], false),
                                          ValueOr(token["single_word"], false)};
    if (ValueOr(token["normalized"], false)) {
      pipeline.normalized.Add(
          pipeline.Normalize(content).value_or(std::string(content)), options);
    } else {
      pipeline.as_written.Add(content, options);
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::shared_ptr<const TokenCounter>> ReadTokenizerJson(
    std::string_view bytes) {
  simdjson::dom::parser parser;
  const Json file = parser.parse(bytes.data(), bytes.size());
  if (file.error() != simdjson::SUCCESS) return Damaged("it is not valid JSON");
  PITH_RETURN_IF_ERROR(CheckKind(file));
  PITH_ASSIGN_OR_RETURN(auto steps, ReadSteps(file["pre_tokenizer"]));
  PITH_ASSIGN_OR_RETURN(Bpe bpe, ReadModel(file["model"]));
  auto pipeline = std::make_shared<Pipeline>(std::move(bpe));
  pipeline->steps = std::move(steps);
  PITH_RETURN_IF_ERROR(ForEachStep(
      file["normalizer"], "normalizers",
      [&](Json step) { return AddNormalizer(step, pipeline->forms); }));
  PITH_RETURN_IF_ERROR(AddTokens(file["added_tokens"], *pipeline));
  return pipeline;
}

}  // namespace pith
