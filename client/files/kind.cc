#include "client/files/kind.h"

#include <simdjson.h>

#include <algorithm>
#include <string>
#include <utility>

#include "client/failure.h"
#include "client/files/decoder.h"
#include "client/files/office/archive.h"
#include "engine/text/affixes.h"
#include "engine/text/characters.h"
#include "engine/text/formats/mail/mailbox.h"

namespace pith::client {
namespace {

using namespace std::
    string_view_literals;  // NOLINT(google-build-using-namespace)

constexpr size_t kNone = std::string_view::npos;

constexpr std::pair<std::string_view, Kind> kExtensions[] = {
    {".md", Kind::kMarkdown},    {".markdown", Kind::kMarkdown},
    {".mdown", Kind::kMarkdown}, {".mkd", Kind::kMarkdown},
    {".mdx", Kind::kMarkdown},   {".qmd", Kind::kMarkdown},
    {".rmd", Kind::kMarkdown},   {".html", Kind::kHtml},
    {".htm", Kind::kHtml},       {".xhtml", Kind::kHtml},
    {".eml", Kind::kMail},       {".mbox", Kind::kMail},
    {".vtt", Kind::kTranscript}, {".srt", Kind::kTranscript},
    {".sbv", Kind::kTranscript}, {".rst", Kind::kRst},
    {".ipynb", Kind::kNotebook}, {".pdf", Kind::kPdf},
    {".docx", Kind::kDocx},      {".odt", Kind::kOdt},
    {".epub", Kind::kEpub},      {".rtf", Kind::kRtf},
    {".pptx", Kind::kSlides}};

constexpr std::string_view kImage =
    "an image; run OCR on it, and summarize the text";
constexpr std::string_view kRecording =
    "a recording; transcribe it, and summarize the transcript";
constexpr std::string_view kArchive =
    "an archive; unpack it, and give its folder to pith summarize --each";
constexpr std::string_view kSpreadsheet =
    "a spreadsheet; save its texts as JSON Lines, and give that to --jsonl";
constexpr std::string_view kAssSubtitles =
    "subtitles in the format ASS; turn them into .srt, as with ffmpeg";

struct Signature {
  size_t offset;
  std::string_view bytes;
  std::string_view verdict;
};

constexpr Signature kSignatures[] = {
    {0, "\x89PNG", kImage},
    {0, "\xFF\xD8\xFF", kImage},
    {0, "GIF87a", kImage},
    {0, "GIF89a", kImage},
    {0, "II*\0"sv, kImage},
    {0, "MM\0*"sv, kImage},
    {8, "WEBPVP8", kImage},
    {4, "ftyphei", kImage},
    {4, "ftypavif", kImage},
    {3, "\x18\x66typ", kRecording},
    {3, "\x1C\x66typ", kRecording},
    {2, "\0 ftyp"sv, kRecording},
    {3, "\x14\x66typ", kRecording},
    {8, "WAVEfmt", kRecording},
    {0, "ID3\x03", kRecording},
    {0, "ID3\x04", kRecording},
    {0, "OggS\0"sv, kRecording},
    {0, "fLaC\0"sv, kRecording},
    {0, "\x1A\x45\xDF\xA3", kRecording},
    {0, "PAR1\x15",
     "a Parquet table; export its texts as JSON Lines, and give that to "
     "--jsonl"},
    {0, "SQLite format 3\0"sv,
     "an SQLite database; export its texts as JSON Lines, and give that to "
     "--jsonl"},
    {0, "!BDN",
     "an Outlook mailbox (.pst); turn it into mbox files, as with readpst"},
    {0, "[Script Info]", kAssSubtitles},
    {3, "[Script Info]", kAssSubtitles},
    {0, "%!PS", "PostScript; turn it into a PDF file, as with ps2pdf"},
    {0, "7z\xBC\xAF", kArchive},
    {0, "Rar!\x1A", kArchive},
    {0, "\xFD\x37zXZ", kArchive},
    {0, "\x28\xB5\x2F\xFD", kArchive},
    {4, "1AY&SY", kArchive},
    {257, "ustar\0"sv, kArchive},
    {257, "ustar  \0"sv, kArchive}};

[[noreturn]] void Refuse(std::string_view verdict) {
  throw Failure("it is {}", verdict);
}

// Microsoft's old container names its streams in UTF-16.
[[noreturn]] void RefuseCompoundFile(std::string_view bytes) {
  const auto has = [&](std::string_view name) {
    std::string wide;
    for (const char letter : name) wide += {letter, '\0'};
    return bytes.contains(wide);
  };
  if (has("__substg1.0_")) Refuse("an Outlook message (.msg); save it as .eml");
  if (has("EncryptedPackage"))
    Refuse("an Office file with a password; save it without one");
  if (has("PowerPoint Document"))
    Refuse("an old PowerPoint file (.ppt); save it as .pptx");
  if (has("WordDocument")) Refuse("an old Word file (.doc); save it as .docx");
  if (has("Workbook")) Refuse(kSpreadsheet);
  Refuse(
      "an old Office file, such as .doc or .msg; save it as .docx, .pptx, .eml "
      "or PDF");
}

Kind KindOfArchive(std::string_view bytes) {
  Archive archive(bytes);
  if (archive.Has("ppt/presentation.xml")) return Kind::kSlides;
  if (archive.Has("word/document.xml") || archive.Has("word/document2.xml"))
    return Kind::kDocx;
  const std::string type = archive.Read("mimetype").value_or("");
  if (type.contains("opendocument.text")) return Kind::kOdt;
  if (type.contains("epub") || archive.Has("META-INF/container.xml"))
    return Kind::kEpub;
  if (type.contains("presentation"))
    Refuse("an OpenDocument presentation; save it as .pptx");
  if (type.contains("spreadsheet") || archive.Has("xl/workbook.xml"))
    Refuse(kSpreadsheet);
  if (archive.Has("Index/Document.iwa"))
    Refuse(
        "a file of Pages, Keynote or Numbers; export it as .docx, .pptx or "
        "PDF");
  Refuse(kArchive);
}

// Text in UTF-16 or UTF-32 has NUL bytes too, but on one side of each pair.
bool IsBinary(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") ||
      bytes.starts_with("\0\0\xFE\xFF"sv))
    return false;
  bytes = bytes.substr(0, 4096);
  size_t zeros[2] = {};
  for (size_t at = 0; at < bytes.size(); ++at)
    zeros[at % 2] += bytes[at] == '\0';
  const bool has_control = bytes.find_first_of("\x01\x02\x03") != kNone;
  return has_control &&
         std::min(zeros[0], zeros[1]) * 4 > std::max(zeros[0], zeros[1]);
}

bool IsJson(std::string_view text) {
  simdjson::dom::parser parser;
  return (text.starts_with('{') || text.starts_with('[')) &&
         (text.ends_with('}') || text.ends_with(']')) &&
         parser.parse(simdjson::padded_string(text)).error() ==
             simdjson::SUCCESS;
}

// Whether the first lines have the same number of fields, under a header of
// bare names. Prose has a space after a comma.
bool IsTable(std::string_view text, char separator) {
  constexpr int kEnough = 5;
  const std::string_view header = text.substr(0, text.find('\n'));
  const auto columns = std::ranges::count(header, separator);
  if (columns == 0 || header.find(std::string{separator, ' '}) != kNone ||
      header.size() > 40 * static_cast<size_t>(columns + 1) ||
      !IsLetter(CharacterAt(header, SkipToWord(header, 0)).code) ||
      header.find_first_of(".:") != kNone) {
    return false;
  }
  int rows = 0;
  ptrdiff_t fields = 0;
  bool quoted = false;
  for (size_t at = 0; at < text.size() && rows < kEnough; ++at) {
    quoted ^= text[at] == '"';
    fields += !quoted && text[at] == separator;
    if (at + 1 < text.size() && (quoted || text[at] != '\n')) continue;
    if (std::exchange(fields, 0) != columns) return false;
    ++rows;
  }
  return rows >= 3;
}

}  // namespace

Kind KindOf(std::string_view bytes, std::string_view extension) {
  if (bytes.starts_with("%PDF-")) return Kind::kPdf;
  if (bytes.starts_with("PK\x03\x04")) return KindOfArchive(bytes);
  if (bytes.starts_with("\xD0\xCF\x11\xE0")) RefuseCompoundFile(bytes);
  for (const auto& [offset, signature, verdict] : kSignatures) {
    if (bytes.substr(std::min(offset, bytes.size())).starts_with(signature))
      Refuse(verdict);
  }
  const std::string_view start = Trim(WithoutMark(bytes).substr(0, 64));
  if (start.starts_with("{\\rtf")) return Kind::kRtf;
  const auto* named = std::ranges::find(
      kExtensions, extension, &std::pair<std::string_view, Kind>::first);
  if (named != std::end(kExtensions) && named->second >= Kind::kPdf)
    return named->second;
  if (named == std::end(kExtensions) && IsRawMail(bytes)) return Kind::kMail;
  if (extension != ".eml" && extension != ".mbox" && IsBinary(bytes)) {
    Refuse(
        "binary data of no kind that Pith knows; give it text, mail, PDF or an "
        "Office file");
  }
  if (named != std::end(kExtensions)) return named->second;
  const bool page =
      StartsWithIgnoreCase(start, "<!doctype html") ||
      StartsWithIgnoreCase(start, "<html") ||
      (start.starts_with("<?xml") && bytes.substr(0, 512).contains("html"));
  return page ? Kind::kHtml : Kind::kText;
}

void RefuseData(std::string_view text, std::string_view extension) {
  text = Trim(WithoutMark(text));
  if (text.empty()) return;
  const std::string_view line = Trim(text.substr(0, text.find('\n')));
  if (extension == ".jsonl" || extension == ".ndjson" ||
      (line.size() < text.size() && line.starts_with('{') && IsJson(line))) {
    Refuse(
        "JSON Lines; give it to --jsonl, with each text under the key "
        "\"text\"");
  }
  if (extension == ".json" && !IsJson(text)) {
    Refuse("not valid JSON; mend it, or add --format text to read it as it is");
  }
  if (extension == ".json" ||
      (text.substr(0, 4096).contains("\"") && IsJson(text))) {
    Refuse(
        "JSON, and no export of Slack; take its text out, as with jq -r, or "
        "give JSON Lines to --jsonl");
  }
  if (extension == ".csv" || extension == ".tsv" || IsTable(text, ',') ||
      IsTable(text, ';')) {
    Refuse(
        "a CSV table; turn its rows into JSON Lines with the key \"text\", and "
        "give that to --jsonl");
  }
  if (extension == ".svg" || text.starts_with("<svg")) Refuse(kImage);
  if (extension == ".xml" || text.starts_with("<?xml")) {
    Refuse(
        "XML; take its text out, or add --format whole-html to read all of it");
  }
}

}  // namespace pith::client
