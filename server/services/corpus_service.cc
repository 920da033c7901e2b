// pith.v1.CorpusService

#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include "engine/quote.h"
#include "pith/v1/corpora.pb.h"
#include "server/services/calls/routes.h"
#include "server/services/corpora/cases.h"
#include "server/services/corpora/shuffle.h"
#include "server/services/corpora/writer.h"
#include "server/services/host.h"
#include "server/services/names.h"
#include "server/services/paging.h"
#include "server/services/timestamp.h"

namespace pith {
namespace {

using Import = v1::ImportCorpusRequest;

void Fill(const storage::Corpus& corpus, v1::Corpus& message) {
  message.set_name(corpus.name);
  message.set_cases(corpus.cases);
  message.set_words(corpus.words);
  message.set_cases_with_references(corpus.cases_with_references);
  message.set_cases_with_extract(corpus.cases_with_extract);
  message.set_cases_with_answers(corpus.cases_with_answers);
  message.set_checksum(corpus.checksum);
  *message.mutable_create_time() = ToProto(corpus.create_time);
}

absl::StatusOr<std::unique_ptr<CorpusWriter>> BeginCorpus(
    Host& host, const std::string& name) {
  PITH_RETURN_IF_ERROR(CheckName("corpus name", name));
  PITH_ASSIGN_OR_RETURN(storage::Store * store, host.store().OpenOrCreate());
  PITH_ASSIGN_OR_RETURN(auto draft, storage::CorpusDraft::Begin(*store, name));
  return std::make_unique<CorpusWriter>(std::move(draft), host.limits());
}

absl::Status AddBatch(Import::Batch& batch, CorpusWriter& writer) {
  const bool has_origins = !batch.origins().empty();
  if (has_origins && batch.origins_size() != batch.cases_size()) {
    return absl::InvalidArgumentError(
        "batch.origins is not as long as batch.cases; give one each, or none");
  }
  for (int i = 0; i < batch.cases_size(); ++i) {
    PITH_RETURN_IF_ERROR(writer.Add(*batch.mutable_cases(i),
                                    has_origins ? batch.origins(i) : ""));
  }
  return absl::OkStatus();
}

absl::StatusOr<Import> ReadPart(Reader<Import>& reader) {
  Import request;
  PITH_ASSIGN_OR_RETURN(const bool came, reader.Read(request));
  if (came) return request;
  return absl::InvalidArgumentError(
      "the import ended before its commit, so nothing was stored");
}

absl::Status OutOfOrder() {
  return absl::InvalidArgumentError(
      "an import is one header, then batches, then one commit");
}

absl::Status ImportCorpus(Call& call, Reader<Import>& reader,
                          v1::ImportCorpusResponse& response) {
  PITH_ASSIGN_OR_RETURN(Import part, ReadPart(reader));
  if (!part.has_header()) return OutOfOrder();
  std::optional<int> words;
  if (part.header().has_words()) words = part.header().words();
  if (words.value_or(1) <= 0) {
    return absl::InvalidArgumentError(
        "words must be at least 1; leave it out for the references' median");
  }
  PITH_ASSIGN_OR_RETURN(const auto writer,
                        BeginCorpus(call.host(), part.header().name()));
  while (true) {
    PITH_ASSIGN_OR_RETURN(part, ReadPart(reader));
    if (!part.has_batch()) break;
    PITH_RETURN_IF_ERROR(AddBatch(*part.mutable_batch(), *writer));
  }
  if (!part.has_commit()) return OutOfOrder();
  if (part.commit().cases() != writer->cases()) {
    return absl::InvalidArgumentError(
        fmt::format("commit.cases is {}, but {} arrived, so nothing was stored",
                    part.commit().cases(), writer->cases()));
  }
  PITH_ASSIGN_OR_RETURN(const storage::Corpus corpus, writer->Publish(words));
  Fill(corpus, *response.mutable_corpus());
  return absl::OkStatus();
}

// Stops with the call.
absl::Status ForEachCase(Call& call, storage::Store& store,
                         const storage::Corpus& corpus,
                         absl::FunctionRef<absl::Status(v1::Case&)> visit) {
  return ForEachBatch(store, corpus, [&](std::vector<v1::Case>& cases) {
    if (call.Stopped()) return absl::CancelledError("the call has ended");
    for (v1::Case& item : cases) PITH_RETURN_IF_ERROR(visit(item));
    return absl::OkStatus();
  });
}

// Whether each case goes to the test part.
absl::StatusOr<std::vector<bool>> ChooseTestCases(
    Call& call, storage::Store& store, const storage::Corpus& corpus,
    const v1::SplitCorpusRequest& request) {
  const double share = request.has_test_share() ? request.test_share() : 0.2;
  if (!(share > 0 && share < 1)) {
    return absl::InvalidArgumentError(fmt::format(
        "the test share is {}; give one between 0 and 1, such as 0.2", share));
  }
  std::vector<uint64_t> keys;
  PITH_RETURN_IF_ERROR(ForEachCase(call, store, corpus, [&](v1::Case& item) {
    keys.push_back(ShuffleKey(Fingerprint(item), request.seed()));
    return absl::OkStatus();
  }));
  const std::optional<uint64_t> threshold = Quantile(keys, share);
  if (!threshold) {
    return absl::FailedPreconditionError(
        fmt::format("the corpus {} has only one text, so it cannot be split",
                    Quote(corpus.name)));
  }
  std::vector<bool> is_test;
  is_test.reserve(keys.size());
  for (const uint64_t key : keys) is_test.push_back(key < *threshold);
  return is_test;
}

absl::Status SplitCorpus(Call& call, const v1::SplitCorpusRequest& request,
                         v1::SplitCorpusResponse& response) {
  Host& host = call.host();
  PITH_ASSIGN_OR_RETURN(const auto corpus,
                        FindCorpus(host.store(), request.name()));
  PITH_ASSIGN_OR_RETURN(storage::Store * store, host.store().OpenExisting());
  PITH_ASSIGN_OR_RETURN(const auto is_test,
                        ChooseTestCases(call, *store, corpus, request));
  const auto begin = [&](const std::string& name, const char* suffix) {
    return BeginCorpus(host, name.empty() ? corpus.name + suffix : name);
  };
  PITH_ASSIGN_OR_RETURN(const auto train,
                        begin(request.train_name(), ".train"));
  PITH_ASSIGN_OR_RETURN(const auto test, begin(request.test_name(), ".test"));
  size_t position = 0;
  PITH_RETURN_IF_ERROR(ForEachCase(call, *store, corpus, [&](v1::Case& item) {
    return (is_test.at(position++) ? test : train)->Add(item, "");
  }));
  return store->Atomically([&]() -> absl::Status {
    PITH_ASSIGN_OR_RETURN(const auto first, train->Publish(corpus.words));
    PITH_ASSIGN_OR_RETURN(const auto second, test->Publish(corpus.words));
    Fill(first, *response.mutable_train());
    Fill(second, *response.mutable_test());
    return absl::OkStatus();
  });
}

absl::Status GetCorpus(Call& call, const v1::GetCorpusRequest& request,
                       v1::GetCorpusResponse& response) {
  PITH_ASSIGN_OR_RETURN(const auto corpus,
                        FindCorpus(call.host().store(), request.name()));
  Fill(corpus, *response.mutable_corpus());
  return absl::OkStatus();
}

absl::Status ListCorpora(Call& call, const v1::ListCorporaRequest& request,
                         v1::ListCorporaResponse& response) {
  PITH_ASSIGN_OR_RETURN(const int size, PageSize(request.page_size()));
  PITH_ASSIGN_OR_RETURN(storage::Store * store,
                        call.host().store().OpenIfPresent());
  if (store == nullptr) return absl::OkStatus();
  PITH_ASSIGN_OR_RETURN(
      const auto corpora,
      storage::ListCorpora(*store, request.page_token(), size + 1));
  for (const storage::Corpus& corpus : corpora) {
    Fill(corpus, *response.add_corpora());
  }
  response.set_next_page_token(
      EndPage(*response.mutable_corpora(), size, &v1::Corpus::name));
  return absl::OkStatus();
}

// A token is "ID:POSITION", so that no page comes from a later namesake.
absl::StatusOr<int64_t> PositionOf(const std::string& token,
                                   const storage::Corpus& corpus) {
  if (token.empty()) return 0;
  const std::pair<std::string, std::string> parts = absl::StrSplit(token, ':');
  uint32_t position = 0;
  if (!absl::SimpleAtoi(parts.second, &position)) return BadPageToken();
  if (parts.first == std::to_string(corpus.id)) return position;
  return absl::AbortedError(
      fmt::format("the corpus {} was replaced while it was being read",
                  Quote(corpus.name)));
}

absl::Status ListCases(Call& call, const v1::ListCasesRequest& request,
                       v1::ListCasesResponse& response) {
  PITH_ASSIGN_OR_RETURN(const int size, PageSize(request.page_size()));
  PITH_ASSIGN_OR_RETURN(const auto corpus,
                        FindCorpus(call.host().store(), request.corpus()));
  PITH_ASSIGN_OR_RETURN(int64_t position,
                        PositionOf(request.page_token(), corpus));
  PITH_ASSIGN_OR_RETURN(storage::Store * store,
                        call.host().store().OpenExisting());
  PITH_ASSIGN_OR_RETURN(const auto bodies,
                        storage::ReadCases(*store, corpus, position, size));
  // Best before the first case goes out, but a look at the start of a huge
  // corpus should not wait for all of it.
  constexpr int64_t kQuickToVerify = 256 << 20;
  const bool is_first = position == 0;
  position += std::ssize(bodies);
  const bool is_last = position >= corpus.cases || bodies.empty();
  if (corpus.bytes <= kQuickToVerify ? is_first : is_last) {
    PITH_RETURN_IF_ERROR(
        VerifyCorpus(*store, corpus, [&] { return call.Stopped(); }));
  }
  for (const std::string& body : bodies) {
    PITH_RETURN_IF_ERROR(ParseCase(corpus, body, *response.add_cases()));
  }
  if (!is_last) {
    response.set_next_page_token(fmt::format("{}:{}", corpus.id, position));
  }
  return absl::OkStatus();
}

absl::Status DeleteCorpus(Call& call, const v1::DeleteCorpusRequest& request,
                          v1::DeleteCorpusResponse&) {
  LazyStore& lazy = call.host().store();
  PITH_RETURN_IF_ERROR(FindCorpus(lazy, request.name()).status());
  PITH_ASSIGN_OR_RETURN(storage::Store * store, lazy.OpenExisting());
  return storage::DeleteCorpus(*store, request.name());
}

}  // namespace

void AddCorpusRoutes(Routes& routes) {
  routes.Add(ImportCorpus);
  routes.Add(SplitCorpus);
  routes.Add(GetCorpus);
  routes.Add(ListCorpora);
  routes.Add(ListCases);
  routes.Add(DeleteCorpus);
}

}  // namespace pith
