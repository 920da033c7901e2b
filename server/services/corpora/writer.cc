#include "server/services/corpora/writer.h"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <fmt/format.h>

#include "engine/status.h"
#include "engine/text/words/words.h"

namespace pith {
namespace {

// A transaction's worth: other writers wait for no more than this.
constexpr size_t kBatchBytes = 2 << 20;
constexpr size_t kBatchCases = 4000;

constexpr size_t kLongestId = 1024;
constexpr int kMostAnswers = 1000;

bool IsBlank(std::string_view text) {
  return std::ranges::all_of(text, absl::ascii_isspace);
}

void DropBlank(google::protobuf::RepeatedPtrField<std::string>& texts) {
  texts.erase(std::remove_if(texts.begin(), texts.end(), IsBlank), texts.end());
}

// The end of a long one, which has the line, and nothing that is not printable.
std::string Printable(std::string_view origin) {
  constexpr size_t kLongest = 300;
  origin.remove_prefix(origin.size() - std::min(origin.size(), kLongest));
  const std::string quoted = fmt::format("{:?}", origin);
  return quoted.substr(1, quoted.size() - 2);
}

absl::Status PastLimit(std::string_view what, size_t limit,
                       std::string_view unit) {
  return absl::InvalidArgumentError(
      fmt::format("{} is past the limit of {} {}", what, limit, unit));
}

}  // namespace

absl::Status CorpusWriter::Add(v1::Case& item, std::string_view origin) {
  const int64_t place = facts_.cases + 1;
  if (item.id().empty()) item.set_id(std::to_string(place));
  DropBlank(*item.mutable_references());
  DropBlank(*item.mutable_extract());
  DropBlank(*item.mutable_answers());
  DropBlank(*item.mutable_evidence());
  item.DiscardUnknownFields();
  storage::CaseRow row{.id = item.id(),
                       .body = item.SerializeAsString(),
                       .origin = origin.empty() ? fmt::format("case {}", place)
                                                : Printable(origin)};
  facts_.bytes += std::ssize(row.body);
  Count(item);
  if (const absl::Status fault = Check(item); !fault.ok()) {
    return {fault.code(),
            fmt::format("{}: {}", row.origin, std::string(fault.message()))};
  }
  checksum_.Add(row.body);
  pending_bytes_ += row.body.size();
  pending_.push_back(std::move(row));
  const bool full =
      pending_bytes_ >= kBatchBytes || pending_.size() >= kBatchCases;
  return full ? Flush() : absl::OkStatus();
}

absl::StatusOr<storage::Corpus> CorpusWriter::Publish(
    std::optional<int> words) {
  if (!has_text_) {
    return absl::InvalidArgumentError(
        facts_.cases == 0
            ? "the corpus is empty; it needs at least one case"
            : "no case of the corpus has a text; check which field holds it");
  }
  PITH_RETURN_IF_ERROR(Flush());
  facts_.words = words.value_or(MedianLength());
  facts_.checksum = checksum_.Finish();
  return draft_->Publish(facts_);
}

absl::Status CorpusWriter::Check(const v1::Case& item) const {
  PITH_ASSIGN_OR_RETURN(const Input input, InputOf(item));
  size_t bytes = 0;
  for (const Text& text : input.texts) bytes += text.text.size();
  if (bytes > limits_.text.max_text) {
    return PastLimit("the text", limits_.text.max_text, "bytes (--max-text)");
  }
  if (item.id().size() > kLongestId) {
    return PastLimit("the id", kLongestId, "bytes");
  }
  if (item.answers_size() + item.evidence_size() > kMostAnswers) {
    return PastLimit("the case", kMostAnswers,
                     "answers and sentences of evidence");
  }
  if (std::cmp_greater(facts_.cases, limits_.corpus_cases)) {
    return PastLimit("the corpus", limits_.corpus_cases,
                     "cases (--max-corpus-cases)");
  }
  if (std::cmp_greater(facts_.bytes, limits_.corpus_bytes)) {
    return PastLimit("the corpus", limits_.corpus_bytes,
                     "bytes (--max-corpus)");
  }
  return absl::OkStatus();
}

void CorpusWriter::Count(const v1::Case& item) {
  ++facts_.cases;
  facts_.cases_with_references += !item.references().empty();
  facts_.cases_with_extract += !item.extract().empty();
  facts_.cases_with_answers += item.answers_size() + item.evidence_size() > 0;
  has_text_ |=
      !IsBlank(item.text()) ||
      !std::ranges::all_of(item.documents(), IsBlank, &v1::Document::text);
  for (const std::string& reference : item.references()) {
    ++lengths_[CountWords(reference)];
  }
  if (item.references().empty() && !item.extract().empty()) {
    ++lengths_[CountWords(absl::StrJoin(item.extract(), " "))];
  }
}

absl::Status CorpusWriter::Flush() {
  pending_bytes_ = 0;
  return draft_->Append(std::exchange(pending_, {}));
}

int CorpusWriter::MedianLength() const {
  int64_t total = 0;
  for (const auto& [length, count] : lengths_) total += count;
  for (int64_t seen = 0; const auto& [length, count] : lengths_) {
    seen += count;
    if (2 * seen > total) return std::max(static_cast<int>(length), 1);
  }
  return 0;
}

}  // namespace pith
