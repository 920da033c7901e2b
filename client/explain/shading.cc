#include "client/explain/shading.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/text/formats/html/tags.h"
#include "engine/text/formats/html/tokenizer.h"

namespace pith::client {
namespace {

// Whether its source is no reading for a person.
bool IsEncoded(v1::Format format) {
  return format == v1::FORMAT_HTML || format == v1::FORMAT_WHOLE_HTML ||
         format == v1::FORMAT_MAIL;
}

// Whether the source between two sentences parts their paragraphs.
bool BreaksParagraph(std::string_view between) {
  HtmlTokenizer tokenizer(between);
  for (HtmlToken token; (token = tokenizer.Next()).type != HtmlToken::kEnd;) {
    if (token.type == HtmlToken::kText
            ? std::ranges::count(token.text, '\n') > 1
            : IsA(kTags.IndexOf(token.text), kBlockTag) ||
                  IsNamed(token.text, "br")) {
      return true;
    }
  }
  return false;
}

}  // namespace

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
    const bool encoded = IsEncoded(document.format() != v1::FORMAT_UNSPECIFIED
                                       ? document.format()
                                       : request.format());
    std::string_view section;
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
      std::string_view between = source.substr(shown, begin - shown);
      if (encoded)
        between = stretches.empty()          ? ""
                  : BreaksParagraph(between) ? "\n\n"
                                             : " ";
      stretches.push_back({Stretch::kBetween, between});
      if (encoded && sentence.section() != section) {
        section = sentence.section();
        stretches.push_back({Stretch::kHeading, section});
      }
      stretches.push_back(
          {sentence.rank() > 0 ? Stretch::kChosen : Stretch::kPassedOver,
           encoded ? sentence.text() : source.substr(begin, end - begin), next,
           lower / scores.size()});
      shown = end;
    }
    if (!encoded)
      stretches.push_back({Stretch::kBetween, source.substr(shown)});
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
