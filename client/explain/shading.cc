#include "client/explain/shading.h"

#include <algorithm>

#include <fmt/format.h>

namespace pith::client {

std::vector<std::vector<Stretch>> Shade(const v1::SummarizeRequest& request,
                                        const v1::Explanation& explanation) {
  const auto& sentences = explanation.sentences();
  std::vector<float> scores;
  for (const auto& sentence : sentences) scores.push_back(sentence.score());
  std::ranges::sort(scores);

  std::vector<std::vector<Stretch>> documents;
  int next = 0;
  for (int number = 0; number < request.documents_size(); ++number) {
    const v1::Document& document = request.documents(number);
    const std::string_view source = document.text();
    const bool html = document.format() == v1::FORMAT_HTML ||
                      request.format() == v1::FORMAT_HTML;
    const auto between = [html](std::string_view text) {
      if (!html) return Stretch{Stretch::kBetween, text};
      const bool markup = text.find('<') != std::string_view::npos;
      return markup ? Stretch{Stretch::kMarkup, text}
                    : Stretch{Stretch::kBetween, " "};
    };
    std::vector<Stretch>& stretches = documents.emplace_back();
    size_t shown = 0;
    for (; next < sentences.size() && sentences[next].document() == number;
         ++next) {
      const v1::SummarySentence& sentence = sentences[next];
      const size_t begin =
          std::clamp<size_t>(sentence.begin(), shown, source.size());
      const size_t end =
          std::clamp<size_t>(sentence.end(), begin, source.size());
      const double lower =
          std::ranges::lower_bound(scores, sentence.score()) - scores.begin();
      stretches.push_back(between(source.substr(shown, begin - shown)));
      stretches.push_back(
          {sentence.rank() > 0 ? Stretch::kChosen : Stretch::kPassedOver,
           html ? sentence.text() : source.substr(begin, end - begin), next,
           lower / scores.size()});
      shown = end;
    }
    stretches.push_back(between(source.substr(shown)));
  }
  return documents;
}

std::string MethodName(const v1::SummarizeResponse& response) {
  if (response.model().empty()) return response.method();
  return fmt::format("{} with {}", response.method(), response.model());
}

std::string Describe(const v1::Topic& topic) {
  return fmt::format("Topic of weight {:.2f}: {}", topic.weight(),
                     fmt::join(topic.terms(), ", "));
}

}  // namespace pith::client
