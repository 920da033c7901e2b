#include "engine/tokens/pattern.h"

#include <new>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <fmt/format.h>
#include <pcre2.h>

#include "engine/quote.h"
#include "engine/tokens/stand_ins.h"

namespace pith {

struct Pattern::Code {
  std::unique_ptr<pcre2_code, void (*)(pcre2_code*)> compiled;
  bool machine_code;  // Some systems forbid it.
};

absl::StatusOr<Pattern> Pattern::Compile(std::string_view regex, Keep keep) {
  int error = 0;
  size_t offset = 0;
  // In the package tokenizers, "^" and "$" match at each line.
  Code code = {
      {pcre2_compile(
           reinterpret_cast<PCRE2_SPTR>(regex.data()), regex.size(),
           PCRE2_UTF | PCRE2_UCP | PCRE2_MULTILINE | PCRE2_NEVER_BACKSLASH_C,
           &error, &offset, nullptr),
       pcre2_code_free}};
  // PCRE2 would take the "&&" of a class for two ampersands.
  if (code.compiled == nullptr || regex.contains("&&")) {
    return absl::InvalidArgumentError(
        fmt::format("the tokenizer splits text by the expression {}, which "
                    "Pith cannot read",
                    Quote(regex)));
  }
  code.machine_code =
      pcre2_jit_compile(code.compiled.get(), PCRE2_JIT_COMPLETE) == 0;
  Pattern pattern;
  pattern.code_ = std::make_shared<const Code>(std::move(code));
  pattern.keep_ = keep;
  return pattern;
}

bool Pattern::Split(std::string_view text,
                    absl::FunctionRef<void(std::string_view)> visit) const {
  thread_local const std::unique_ptr<pcre2_match_data,
                                     void (*)(pcre2_match_data*)>
      kept(pcre2_match_data_create(1, nullptr), pcre2_match_data_free);
  pcre2_match_data* const match = kept.get();
  if (match == nullptr) throw std::bad_alloc();
  const size_t* const found = pcre2_get_ovector_pointer(match);
  const std::string replaced = WithStandIns(text);
  const auto* subject = reinterpret_cast<PCRE2_SPTR>(
      replaced.empty() ? text.data() : replaced.data());
  const auto search = code_->machine_code ? pcre2_jit_match : pcre2_match;

  for (size_t at = 0; at < text.size();) {
    const int result =
        search(code_->compiled.get(), subject, text.size(), at,
               PCRE2_NO_UTF_CHECK | PCRE2_NOTEMPTY, match, nullptr);
    if (result < 0 && result != PCRE2_ERROR_NOMATCH) return false;
    const size_t begin = result < 0 ? text.size() : found[0];
    const size_t end = result < 0 ? text.size() : found[1];
    if (begin < at || end < begin || end == at) return false;
    if (begin > at && keep_ != kMatches) visit(text.substr(at, begin - at));
    if (end > begin && keep_ != kGaps) visit(text.substr(begin, end - begin));
    at = end;
  }
  return true;
}

}  // namespace pith
