#include "server/services/corpora/cases.h"

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <fmt/format.h>

#include "engine/quote.h"
#include "engine/rouge/answers.h"
#include "engine/status.h"
#include "engine/text/words/words.h"
#include "server/services/requests.h"

namespace pith {
namespace {

absl::Status Corrupt(const storage::Corpus& corpus) {
  return absl::DataLossError(
      fmt::format("the store's copy of the corpus {} is corrupt; delete it and "
                  "import it again, or restore a backup",
                  Quote(corpus.name)));
}

absl::Status ForEachPage(
    storage::Store& store, const storage::Corpus& corpus,
    absl::FunctionRef<absl::Status(const std::vector<std::string>&)> visit) {
  constexpr int kMostCases = 2000;
  CorpusChecksum checksum;
  for (int64_t position = 0;;) {
    PITH_ASSIGN_OR_RETURN(
        const auto bodies,
        storage::ReadCases(store, corpus, position, kMostCases));
    for (const std::string& body : bodies) checksum.Add(body);
    position += std::ssize(bodies);
    if (bodies.empty() || position >= corpus.cases) {
      const bool sound =
          position == corpus.cases && checksum.Finish() == corpus.checksum;
      return sound ? visit(bodies) : Corrupt(corpus);
    }
    PITH_RETURN_IF_ERROR(visit(bodies));
  }
}

}  // namespace

absl::StatusOr<storage::Corpus> FindCorpus(LazyStore& store,
                                           std::string_view name) {
  PITH_ASSIGN_OR_RETURN(storage::Store * opened, store.OpenIfPresent());
  if (opened == nullptr) return storage::NoSuchCorpus(name);
  return storage::GetCorpus(*opened, name);
}

absl::Status ParseCase(const storage::Corpus& corpus, const std::string& body,
                       v1::Case& item) {
  return item.ParseFromString(body) ? absl::OkStatus() : Corrupt(corpus);
}

void CorpusChecksum::Add(std::string_view body) {
  sha256_.Add(fmt::format("{}:", body.size())).Add(body);
}

std::string CorpusChecksum::Finish() {
  return absl::BytesToHexString(sha256_.Finish());
}

absl::Status VerifyCorpus(storage::Store& store, const storage::Corpus& corpus,
                          absl::FunctionRef<bool()> stopped) {
  return ForEachPage(store, corpus, [&](const std::vector<std::string>&) {
    return stopped() ? absl::CancelledError("the call has ended")
                     : absl::OkStatus();
  });
}

absl::Status ForEachBatch(
    storage::Store& store, const storage::Corpus& corpus,
    absl::FunctionRef<absl::Status(std::vector<v1::Case>&)> visit) {
  return ForEachPage(
      store, corpus, [&](const std::vector<std::string>& bodies) {
        std::vector<v1::Case> cases(bodies.size());
        for (size_t i = 0; i < bodies.size(); ++i) {
          PITH_RETURN_IF_ERROR(ParseCase(corpus, bodies[i], cases[i]));
        }
        return visit(cases);
      });
}

absl::StatusOr<Input> InputOf(const v1::Case& item) {
  PITH_ASSIGN_OR_RETURN(Input input, InputOf(item, item.title()));
  input.query = item.query();
  input.references.assign(item.references().begin(), item.references().end());
  return input;
}

int WordsAtCut(const v1::Case& item, double cut) {
  size_t words = CountWords(item.text());
  for (const v1::Document& document : item.documents()) {
    words += CountWords(document.text());
  }
  return rouge::WordsAtCut(words, cut);
}

uint64_t Fingerprint(const v1::Case& item) {
  std::string text = item.text();
  for (const v1::Document& document : item.documents()) text += document.text();
  size_t kept = 0;
  for (const char c : text) {  // Without a branch, which would be mispredicted.
    text[kept] = c;
    kept += !absl::ascii_isspace(c);
  }
  const std::string digest = Sha256().Add({text.data(), kept}).Finish();
  uint64_t fingerprint = 0;  // The first bytes, with the lowest first.
  for (size_t n = sizeof fingerprint; n-- > 0;) {
    fingerprint = fingerprint << 8 | static_cast<uint8_t>(digest[n]);
  }
  return fingerprint;
}

absl::Status AboutCase(const std::string& corpus, const v1::Case& item,
                       const absl::Status& failure) {
  if (failure.ok()) return failure;
  return {failure.code(),
          fmt::format("case {} of the corpus {}: {}", Quote(item.id()),
                      Quote(corpus), std::string(failure.message()))};
}

}  // namespace pith
