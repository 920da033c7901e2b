#include <fmt/format.h>

#include "client/explain/explain.h"
#include "client/explain/shading.h"
#include "client/terminal/output.h"

namespace pith::client {
namespace {

// In colours that show on light and dark backgrounds alike.
std::string Paint(const Stretch& stretch) {
  const std::string text = Printable(stretch.text);
  switch (stretch.kind) {
    case Stretch::kChosen:
      return fmt::format("\x1b[30;43m{}\x1b[0m", text);
    case Stretch::kPassedOver:
      if (stretch.shade < 0.5) return fmt::format("\x1b[0m{}", text);
      return fmt::format("\x1b[{}m{}\x1b[0m",
                         stretch.shade < 0.8 ? "36" : "1;36", text);
    case Stretch::kBetween:
      return fmt::format("\x1b[2m{}\x1b[0m", text);
    case Stretch::kHeading:
      break;
  }
  return fmt::format("\x1b[1m{}\x1b[0m\n", text);
}

constexpr int kMostColumns = 8;  // Of figures, on a terminal.

std::string Figure(float value) { return fmt::format("{:.3f}", value); }

std::string Start(const std::string& text) {
  const std::string start = fmt::format("{:.56}", text);
  return start == text ? start : start + "…";
}

Table Scores(const v1::Explanation& explanation) {
  Table rows = {{"#", "rank", "score", "sentence"}};
  for (const v1::SummarySentence& sentence : explanation.sentences()) {
    rows.push_back({fmt::to_string(rows.size()),
                    sentence.rank() > 0 ? fmt::to_string(sentence.rank()) : "",
                    Figure(sentence.score()),
                    UseColour() ? Start(sentence.text()) : sentence.text()});
  }
  return rows;
}

Table ReasonsOfAll(const v1::Explanation& explanation) {
  Table rows = {{"#"}};
  for (int i = 1; i <= explanation.sentences_size(); ++i) {
    rows.push_back({fmt::to_string(i)});
  }
  for (const v1::Reason& reason : explanation.reasons()) {
    rows.front().push_back(reason.name());
    for (int i = 0; i < explanation.sentences_size(); ++i) {
      rows[i + 1].push_back(Figure(reason.values().at(i)));
    }
  }
  return rows;
}

// A row for each reason, so that many fit a screen.
Table ReasonsOfTheFirstChosen(const v1::Explanation& explanation) {
  const Table all = ReasonsOfAll(explanation);
  Table rows(all.front().size());
  for (size_t i = 0; i < all.size(); ++i) {
    const int rank = i == 0 ? 1 : explanation.sentences(i - 1).rank();
    if (rank == 0 || rank > kMostColumns) continue;
    for (size_t j = 0; j < rows.size(); ++j) rows[j].push_back(all[i][j]);
  }
  return rows;
}

}  // namespace

void PrintExplanation(const v1::SummarizeRequest& request,
                      const v1::SummarizeResponse& response) {
  const v1::Explanation& explanation = response.explanation();
  if (UseColour()) {
    for (const std::vector<Stretch>& document : Shade(request, explanation)) {
      for (const Stretch& stretch : document) Print(Paint(stretch));
      Print("\n");
    }
    Print("Yellow is chosen; cyan scores high.\n\n");
  }
  PrintText(fmt::format("{}\n\nChosen by {}.\n", response.summary(),
                        MethodName(response)));
  for (const v1::Topic& topic : explanation.topics()) {
    PrintText(Describe(topic) + "\n");
  }
  Print("\n");
  PrintTable(Scores(explanation));
  if (explanation.reasons().empty()) return;
  Print("\n");
  const bool fits = !ToTerminal() || explanation.reasons_size() <= kMostColumns;
  PrintTable(fits ? ReasonsOfAll(explanation)
                  : ReasonsOfTheFirstChosen(explanation));
}

}  // namespace pith::client
