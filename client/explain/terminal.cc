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
    case Stretch::kMarkup:
      break;
  }
  return "\n\n";
}

std::vector<std::string> Heading(const v1::Explanation& explanation) {
  std::vector<std::string> row = {"rank", "score"};
  for (const v1::Reason& reason : explanation.reasons())
    row.push_back(reason.name());
  return row;
}

std::vector<std::string> Figures(const v1::Explanation& explanation,
                                 int index) {
  const v1::SummarySentence& sentence = explanation.sentences(index);
  std::vector<std::string> row = {
      sentence.rank() > 0 ? fmt::to_string(sentence.rank()) : "",
      fmt::format("{:.3f}", sentence.score())};
  for (const v1::Reason& reason : explanation.reasons()) {
    row.push_back(fmt::format("{:.3f}", reason.values().at(index)));
  }
  return row;
}

// A row for each sentence.
Table AllSentences(const v1::Explanation& explanation) {
  Table rows = {Heading(explanation)};
  rows.back().emplace_back("sentence");
  for (int i = 0; i < explanation.sentences_size(); ++i) {
    rows.push_back(Figures(explanation, i));
    rows.back().push_back(explanation.sentences(i).text());
  }
  return rows;
}

// A column for each of the first few chosen, so that many reasons fit a screen.
Table ChosenSentences(const v1::Explanation& explanation) {
  constexpr int kMostColumns = 8;
  Table rows;
  for (const std::string& name : Heading(explanation)) rows.push_back({name});
  for (int i = 0; i < explanation.sentences_size(); ++i) {
    const int rank = explanation.sentences(i).rank();
    if (rank == 0 || rank > kMostColumns) continue;
    const std::vector<std::string> figures = Figures(explanation, i);
    for (size_t row = 0; row < rows.size(); ++row)
      rows[row].push_back(figures[row]);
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
  for (const v1::Topic& topic : explanation.topics())
    PrintText(Describe(topic) + "\n");
  Print("\n");
  PrintTable(UseColour() ? ChosenSentences(explanation)
                         : AllSentences(explanation));
}

}  // namespace pith::client
