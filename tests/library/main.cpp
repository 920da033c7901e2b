#include <iostream>

#include <pith/summarizer.h>

int main(int, char** argv) {
  const pith::Summarizer summarizer = pith::Summarizer::Create().value();
  const auto summary = summarizer.Summarize(
      {.text = argv[1]}, {.budget = {pith::Budget::kSentences, 1}});
  std::cout << summary.value().text << '\n';
}
