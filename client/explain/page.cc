#include <fmt/format.h>

#include "client/explain/explain.h"
#include "client/explain/shading.h"
#include "client/html.h"
#include "client/terminal/output.h"

namespace pith::client {
namespace {

constexpr std::string_view kHead = R"(<!doctype html>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Summary</title>
<style>
body { max-width: 46rem; margin: 2rem auto; padding: 0 1rem; font: 1.05rem/1.6 system-ui, sans-serif; color: #1b1f24; background: #fff }
h1, h2 { font-size: 1.15rem }
h2 { margin-top: 2rem; padding-top: 1rem; border-top: 1px solid #d0d7de }
.source { white-space: pre-wrap; overflow-wrap: anywhere; unicode-bidi: plaintext; color: #68717c }
.source span { color: #1b1f24; background: rgb(64 132 244 / calc(var(--shade) * var(--shade) * .35)) }
mark { background: #ffdf5d }
.note { font-size: .85rem; color: #68717c }
h3 { margin: 0 0 .4rem; font-size: 1.05rem; color: #1b1f24 }
</style>
)";

// The page may land on a terminal too.
std::string Inert(std::string_view text) { return EscapeHtml(Printable(text)); }

std::string Tooltip(const v1::Explanation& explanation, int sentence) {
  std::string text =
      fmt::format("score {:.3g}", explanation.sentences(sentence).score());
  for (const v1::Reason& reason : explanation.reasons()) {
    text +=
        fmt::format(", {} {:.3g}", reason.name(), reason.values().at(sentence));
  }
  return Inert(text);
}

std::string Render(const Stretch& stretch, const v1::Explanation& explanation) {
  std::string text = Inert(stretch.text);
  switch (stretch.kind) {
    case Stretch::kChosen:
      return fmt::format(R"(<mark title="rank {}, {}">{}</mark>)",
                         explanation.sentences(stretch.sentence).rank(),
                         Tooltip(explanation, stretch.sentence), text);
    case Stretch::kPassedOver:
      return fmt::format(R"(<span style="--shade:{:.2f}" title="{}">{}</span>)",
                         stretch.shade, Tooltip(explanation, stretch.sentence),
                         text);
    case Stretch::kHeading:
      return fmt::format("<h3>{}</h3>", text);
    case Stretch::kBetween:
      break;
  }
  return text;
}

}  // namespace

std::string ExplanationPage(const v1::SummarizeRequest& request,
                            const v1::SummarizeResponse& response) {
  const v1::Explanation& explanation = response.explanation();
  std::string page = fmt::format("{}<h1>Summary</h1>\n", kHead);
  for (const v1::SummarySentence& sentence : response.sentences()) {
    page += fmt::format("<p dir=\"auto\">{}</p>\n", Inert(sentence.text()));
  }
  page += fmt::format(
      "<p class=\"note\">Chosen by {}, and yellow below. The deeper the blue, "
      "the higher the score. Point at a sentence for the reasons.</p>\n",
      Inert(MethodName(response)));
  for (const v1::Topic& topic : explanation.topics()) {
    page += fmt::format("<p class=\"note\">{}</p>\n", Inert(Describe(topic)));
  }
  int number = 0;
  for (const std::vector<Stretch>& document : Shade(request, explanation)) {
    page += request.documents_size() == 1
                ? "<h2>Source</h2>\n"
                : fmt::format("<h2>Source {}</h2>\n", ++number);
    page += "<div class=\"source\">";
    for (const Stretch& stretch : document) {
      page += Render(stretch, explanation);
    }
    page += "</div>\n";
  }
  return page;
}

}  // namespace pith::client
