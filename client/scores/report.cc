#include "client/scores/report.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include "client/html.h"
#include "client/scores/tables.h"

namespace pith::client {
namespace {

constexpr std::string_view kHead = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; --rule: #8885; --accent: #2b7bd0; }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 64rem; margin: 2rem auto; padding: 0 1rem; }
h2 { margin-top: 2.5rem; }
h1, h2, h3, h4, p { overflow-wrap: anywhere; }
small { opacity: .7; font-weight: normal; white-space: nowrap; }
.wide, pre { overflow-x: auto; }
table { border-collapse: collapse; border-block: 2px solid; font-variant-numeric: tabular-nums; }
th, td { padding: .25rem .75rem; text-align: right; white-space: nowrap; }
th { border-bottom: 1px solid; }
th:first-child, td:first-child { text-align: left; }
details, .caveat { margin: 1rem 0; }
.caveat { border-left: 4px solid #d9822b; padding-left: .75rem; }
figure { display: grid; grid-template-columns: fit-content(40%) 1fr; gap: 0 1rem; margin: 1.5rem 1rem 1.5rem 0; }
figure span { overflow-wrap: anywhere; }
figcaption { grid-column: 1 / -1; font-weight: bold; }
svg { width: 100%; height: 24px; overflow: visible; }
svg line { stroke: var(--rule); }
svg .interval { stroke: var(--accent); stroke-width: 2; }
svg circle { fill: var(--accent); }
svg text { fill: currentColor; font-size: 12px; text-anchor: middle; }
article { border-top: 1px solid var(--rule); }
article div { display: grid; grid-template-columns: repeat(auto-fit, minmax(16rem, 1fr)); gap: 0 1.5rem; }
article h4 { margin: 0; }
article p { white-space: pre-line; margin-top: .25rem; }
</style>
)";

std::string Points(double score) { return fmt::format("{:.2f}", 100 * score); }

std::string Title(const std::string& metric) {
  return metric.starts_with("rouge-")
             ? absl::StrReplaceAll(absl::AsciiStrToUpper(metric),
                                   {{"SUM", "sum"}})
             : metric;
}

struct Range {
  double mean;
  double low;
  double high;
};

// One for each system.
std::vector<Range> RangesOf(const v1::Run& run, const std::string& metric) {
  const auto measure = [&](const auto& scores) {
    return HeadlineOf(metric, scores);
  };
  std::vector<Range> ranges;
  for (const v1::SystemScores& system : run.systems()) {
    const v1::MeanScore& mean = system.metrics().at(metric);
    ranges.push_back(
        {measure(mean), measure(mean.low()), measure(mean.high())});
  }
  return ranges;
}

std::string HtmlTable(const Table& cells) {
  std::string html = "<div class=wide><table>\n";
  for (const auto& row : cells) {
    html += "<tr>";
    for (const std::string& cell : row) {
      html += fmt::format("<{0}>{1}</{0}>",
                          &row == &cells.front() ? "th" : "td", cell);
    }
    html += "</tr>\n";
  }
  return html + "</table></div>\n";
}

// How a table's cells are written.
struct Markup {
  std::string (*escape)(std::string_view);
  std::string_view best;   // Takes a score.
  std::string_view score;  // Takes a score and the ends of its interval.
};

Table Standings(const v1::Run& run, const Markup& markup) {
  Table table = {{"System"}};
  for (const v1::SystemScores& system : run.systems()) {
    table.push_back({markup.escape(system.system())});
  }
  for (const std::string& metric : run.options().metrics()) {
    table[0].push_back(markup.escape(Title(metric)));
    const std::vector<Range> ranges = RangesOf(run, metric);
    const double best = std::ranges::max(ranges, {}, &Range::mean).mean;
    for (size_t i = 0; i < ranges.size(); ++i) {
      const auto [mean, low, high] = ranges[i];
      const std::string_view face = mean == best ? markup.best : "{}";
      table[i + 1].push_back(
          fmt::format(fmt::runtime(markup.score),
                      fmt::format(fmt::runtime(face), Points(mean)),
                      Points(low), Points(high)));
    }
  }
  table[0].emplace_back("Words");
  for (int i = 0; i < run.systems_size(); ++i) {
    table[i + 1].push_back(fmt::format("{:.1f}", run.systems(i).words()));
  }
  return table;
}

std::string EscapeLatex(std::string_view text) {
  return absl::StrReplaceAll({text.data(), text.size()},
                             {{"\\", "\\textbackslash{}"},
                              {"~", "\\textasciitilde{}"},
                              {"^", "\\textasciicircum{}"},
                              {"&", "\\&"},
                              {"%", "\\%"},
                              {"$", "\\$"},
                              {"#", "\\#"},
                              {"_", "\\_"},
                              {"{", "\\{"},
                              {"}", "\\}"}});
}

std::string LatexTable(const v1::Run& run) {
  const Table cells = Standings(
      run, {EscapeLatex, "\\textbf{{{}}}", "{} {{\\scriptsize({}--{})}}"});
  std::string latex = fmt::format("\\begin{{tabular}}{{l{}}}\n\\toprule\n",
                                  std::string(cells[0].size() - 1, 'r'));
  for (const auto& row : cells) {
    latex += fmt::format("{} \\\\\n", fmt::join(row, " & "));
    if (&row == &cells.front()) latex += "\\midrule\n";
  }
  return latex + "\\bottomrule\n\\end{tabular}";
}

// A dot and its interval for each system, over an axis of round numbers.
std::string Chart(const v1::Run& run, const std::string& metric) {
  const std::vector<Range> ranges = RangesOf(run, metric);
  const double least = std::ranges::min(ranges, {}, &Range::low).low;
  const double most = std::ranges::max(ranges, {}, &Range::high).high;
  double step = 0.2;
  for (const double finer : {0.1, 0.05, 0.02, 0.01, 0.005, 0.002, 0.001}) {
    if (most - least <= 7 * finer) step = finer;
  }
  const int first = std::floor(least / step);
  const int last = std::max<int>(std::ceil(most / step), first + 1);
  const auto x = [&](double score) {
    return fmt::format("{:.2f}%",
                       100 * (score / step - first) / (last - first));
  };
  std::string grid;
  std::string axis;
  for (int tick = first; tick <= last; ++tick) {
    grid += fmt::format(R"(<line x1="{0}" x2="{0}" y2="24"/>)", x(tick * step));
    axis += fmt::format(R"(<text x="{}" y="16">{:g}</text>)", x(tick * step),
                        100 * tick * step);
  }
  std::string html = fmt::format("<figure><figcaption>{}</figcaption>\n",
                                 EscapeHtml(Title(metric)));
  for (int i = 0; i < run.systems_size(); ++i) {
    const auto [mean, low, high] = ranges[i];
    html += fmt::format(
        R"(<span>{}</span><svg role="img"><title>{} ({} to {})</title>{})"
        R"(<line class="interval" x1="{}" x2="{}" y1="12" y2="12"/>)"
        R"(<circle cx="{}" cy="12" r="5"/></svg>)"
        "\n",
        EscapeHtml(run.systems(i).system()), Points(mean), Points(low),
        Points(high), grid, x(low), x(high), x(mean));
  }
  return html + fmt::format("<span></span><svg>{}</svg></figure>\n", axis);
}

std::string Column(std::string_view heading, std::string_view note,
                   std::string_view text) {
  return fmt::format(
      "<section><h4>{} <small>{}</small></h4><p dir=auto>{}</p></section>\n",
      EscapeHtml(heading), note, EscapeHtml(text));
}

std::string SideBySide(const v1::Run& run, const Contrast& contrast,
                       const v1::CaseResult& result) {
  std::string columns;
  for (const int system : {contrast.baseline, contrast.challenger}) {
    const v1::ScoredSummary& summary = result.systems(system);
    columns += Column(run.systems(system).system(),
                      Points(summary.scores(0).f()), summary.summary());
  }
  const auto add = [&](const auto& texts, const char* one, const char* many) {
    if (texts.empty()) return;
    columns += Column(texts.size() == 1 ? one : many, "",
                      fmt::to_string(fmt::join(texts, "\n\n")));
  };
  add(result.references(), "Reference", "References");
  add(result.answers(), "Answer", "Answers");
  add(result.evidence(), "Evidence", "Evidence");
  const std::string query =
      result.query().empty() ? ""
                             : fmt::format("<p dir=auto><b>Query:</b> {}</p>",
                                           EscapeHtml(result.query()));
  return fmt::format("<article><h3>{}</h3>{}<div>\n{}</div></article>\n",
                     EscapeHtml(result.id()), query, columns);
}

std::string ContrastSection(const v1::Run& run, const Contrast& contrast) {
  std::string html =
      fmt::format("<h2>{} against {}</h2>\n",
                  EscapeHtml(run.systems(contrast.challenger).system()),
                  EscapeHtml(run.systems(contrast.baseline).system()));
  if (contrast.test) {
    Table cells = DifferenceTable(*contrast.test);
    for (auto& row : cells)
      std::ranges::transform(row, row.begin(), EscapeHtml);
    html += "<p>Paired t-tests, two-sided, on scores from 0 to 1.</p>\n" +
            HtmlTable(cells);
  }
  html +=
      fmt::format("<h2>Where they differ most</h2>\n<p>By {}{}.{}</p>\n",
                  run.options().metrics(0) == kAnswersKept ? "" : "the F of ",
                  EscapeHtml(Title(run.options().metrics(0))),
                  contrast.cases.empty() ? " No case differs." : "");
  for (const v1::CaseResult& result : contrast.cases)
    html += SideBySide(run, contrast, result);
  return html;
}

std::string Provenance(const v1::Run& run) {
  std::string text = fmt::format("{}. The corpus has the checksum {}.",
                                 ScoredBy(run), run.corpus_checksum());
  for (const v1::SystemScores& system : run.systems()) {
    if (system.model().empty()) continue;
    text +=
        fmt::format(" {} ran the model {}, with the checksum {}.",
                    system.system(), system.model(), system.model_checksum());
  }
  return EscapeHtml(text);
}

}  // namespace

void Contrast::Consider(const v1::CaseResult& result, size_t most) {
  const auto gap = [this](const v1::CaseResult& one) {
    return std::abs(one.systems(challenger).scores(0).f() -
                    one.systems(baseline).scores(0).f());
  };
  const auto place =
      std::ranges::upper_bound(cases, gap(result), std::greater(), gap);
  if (gap(result) == 0 || place - cases.begin() >= std::ptrdiff_t(most)) return;
  cases.insert(place, result);
  if (cases.size() > most) cases.pop_back();
}

std::string ReportPage(const v1::Run& run,
                       const std::optional<Contrast>& contrast) {
  std::string page(kHead);
  page += fmt::format(
      "<title>{0}</title>\n<h1>{0}</h1>\n",
      EscapeHtml(fmt::format("Run {}: {}", run.id(), Setting(run))));
  for (const std::string& caveat : Caveats(run)) {
    page += fmt::format("<p class=caveat>{}</p>\n", EscapeHtml(caveat));
  }
  page +=
      "<p>Means × 100 (for ROUGE, of F), with 95% bootstrap intervals.</p>\n";
  page += HtmlTable(
      Standings(run, {EscapeHtml, "<b>{}</b>", "{} <small>({}–{})</small>"}));
  page += fmt::format(
      "<details><summary>As LaTeX</summary><pre>{}</pre></details>\n",
      EscapeHtml(LatexTable(run)));
  for (const std::string& metric : run.options().metrics())
    page += Chart(run, metric);
  if (contrast) page += ContrastSection(run, *contrast);
  return page +
         fmt::format("<h2>Method</h2>\n<p>{}</p>\n</html>\n", Provenance(run));
}

}  // namespace pith::client
