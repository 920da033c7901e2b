#include "client/scores/files.h"

#include <algorithm>
#include <utility>

#include <absl/strings/match.h>
#include <absl/strings/str_split.h>

#include "client/failure.h"
#include "client/files/text.h"
#include "client/json/parser.h"

namespace pith::client {
namespace {

std::string ReadSummary(const std::string& path, const std::string& encoding) {
  return std::string(WithoutMark(ReadText(path, encoding)));
}

void CheckOnePipe(const std::string& candidate,
                  const std::vector<std::string>& references) {
  if (std::ranges::count(references, "-") > (candidate == "-" ? 0 : 1)) {
    throw WrongCall("only one of the files can be standard input");
  }
}

struct LineFile {
  LineFile(const std::string& path, const std::string& encoding)
      : name(FileName(path)) {
    const std::string text = ReadSummary(path, encoding);
    lines = absl::StrSplit(text, absl::StrContains(text, '\n') ? '\n' : '\r');
    if (lines.back().empty()) lines.pop_back();
    for (std::string& line : lines) {
      if (line.ends_with('\r')) line.pop_back();
    }
  }

  std::string name;
  std::vector<std::string> lines;
};

// Blank lines at the end of the longer file do no harm.
void CheckAligned(const LineFile& shortest, const LineFile& file) {
  if (std::all_of(file.lines.begin() + std::ssize(shortest.lines),
                  file.lines.end(), IsBlank)) {
    return;
  }
  throw Failure(
      "{} ends at line {} and {} at line {}; with --lines, each file needs one "
      "line for each summary, a blank one for an empty summary",
      shortest.name, shortest.lines.size(), file.name, file.lines.size());
}

}  // namespace

v1::Pair ReadPair(const std::string& candidate,
                  const std::vector<std::string>& references,
                  const std::string& encoding) {
  CheckOnePipe(candidate, references);
  v1::Pair pair;
  pair.set_candidate(ReadSummary(candidate, encoding));
  for (const std::string& path : references)
    pair.add_references(ReadSummary(path, encoding));
  return pair;
}

void ForEachAlignedPair(
    const std::string& candidate, const std::vector<std::string>& references,
    const std::string& encoding,
    const std::function<void(int64_t line, v1::Pair)>& take) {
  CheckOnePipe(candidate, references);
  std::vector<LineFile> files;
  files.emplace_back(candidate, encoding);
  for (const std::string& path : references) files.emplace_back(path, encoding);
  const LineFile& shortest = *std::ranges::min_element(
      files, {}, [](const LineFile& file) { return file.lines.size(); });
  for (const LineFile& file : files) CheckAligned(shortest, file);

  for (int64_t i = 0; i < std::ssize(shortest.lines); ++i) {
    const auto blank = [i](const LineFile& file) {
      return IsBlank(file.lines[i]);
    };
    if (std::ranges::all_of(files, blank)) continue;
    v1::Pair pair;
    pair.set_id(std::to_string(i + 1));
    pair.set_candidate(std::move(files[0].lines[i]));
    for (size_t f = 1; f < files.size(); ++f)
      pair.add_references(std::move(files[f].lines[i]));
    take(i + 1, std::move(pair));
  }
}

v1::Predictions ReadPredictions(const std::string& path,
                                const std::string& encoding) {
  constexpr Key kKeys[] = {{"id"},
                           {"summary", "candidate"},
                           {"prediction", "candidate"},
                           {"candidate"}};
  v1::Predictions predictions;
  LineReader reader(path, encoding);
  for (Line line; reader.Next(line);) {
    if (IsBlank(line.text)) continue;
    WithErrorPrefix(fmt::format("{}:{}", reader.name(), line.number), [&] {
      v1::Pair pair;
      ParseJson(line.text, kKeys, pair);
      if (pair.id().empty() || !pair.has_candidate()) {
        throw Failure(
            R"(each line needs the "id" of its case and a "summary")");
      }
      if (!predictions.mutable_summaries()
               ->insert({pair.id(), pair.candidate()})
               .second) {
        throw Failure("the id {:?} comes twice; keep one summary of each case",
                      pair.id());
      }
    });
  }
  return predictions;
}

}  // namespace pith::client
