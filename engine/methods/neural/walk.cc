#include "engine/methods/neural/walk.h"

#include <cmath>
#include <utility>

#include "engine/net/log_count.h"
#include "engine/ratios.h"
#include "engine/text/words/content.h"

namespace pith {

Walk::Walk(const Profile& profile)
    : profile_(profile),
      document_(profile.document),
      trails_(profile.terms.size()) {
  StepTo(0);
}

Step Walk::Next() {
  Step step = ahead_;
  if (step.sentence + 1 < document_.sentences.size()) {
    StepTo(step.sentence + 1);
    step.flow.likeness_to_next = ahead_.flow.likeness_to_previous;
  }
  return step;
}

void Walk::StepTo(uint32_t sentence) {
  ahead_.sentence = sentence;
  MoveTo(sentence, ahead_.standing);
  ahead_.flow = FlowAt(sentence);
}

void Walk::MoveTo(uint32_t sentence, Standing& standing) {
  const Sentence& subject = document_.sentences[sentence];
  const Source& source = document_.sources[subject.source];
  const bool opens = sentence == source.first_sentence;
  const auto sentences_until = [&](SentenceFlag flag) {
    const uint32_t last = source.first_sentence + source.sentence_count - 1;
    uint32_t i = sentence;
    while (i < last && !(document_.sentences[i + 1].flags & flag)) ++i;
    return i + 1 - sentence;
  };
  if (opens || subject.flags & kStartsParagraph) {
    standing.paragraph = opens ? 0 : standing.paragraph + 1;
    standing.paragraph_size = sentences_until(kStartsParagraph);
  }
  standing.since_heading += 1;
  if (opens || subject.flags & kFollowsHeading) {
    standing.section += sentence > 0;
    standing.section_size = sentences_until(kFollowsHeading);
    standing.since_heading = 0;
  }
  if (!opens) return;
  standing.title_size = 0;
  for (const Token& token : source.title) {
    if (!IsContent(token)) continue;
    uint32_t& titled = trails_[token.term].titled;
    standing.title_size +=
        std::exchange(titled, subject.source) != subject.source;
  }
}

Flow Walk::FlowAt(uint32_t sentence) {
  constexpr uint32_t kOpeningWords = 50;
  const uint32_t source = document_.sentences[sentence].source;
  const std::span content = profile_.content.Of(sentence);
  Flow flow;
  uint64_t others = 0, earlier = 0, reach = 0;
  uint32_t echoed = 0, shared = 0;
  for (const TermId id : content) {
    const TermProfile& term = profile_.terms[id];
    Trail& trail = trails_[id];
    const bool is_new = trail.uses == 0;
    others += term.sentences - 1;
    earlier += trail.uses;
    reach += term.last_sentence - sentence;
    echoed += (term.sentences > 1) * (term.before < kOpeningWords);
    shared += trail.next_sentence == sentence;
    flow.new_terms += is_new;
    flow.lone_terms += term.sentences == 1;
    flow.title_terms += trail.titled == source;
    flow.query_terms += term.in_query;
    const float spread = Log(term.sentences);
    flow.spread += spread;
    flow.new_spread += spread * is_new;
    flow.new_name_spread += spread * (is_new * (term.names > 0));
    trail.uses += 1;
    trail.next_sentence = sentence + 1;
  }
  flow.reach = reach;
  flow.lateness = Share(earlier, others);
  flow.echo = Share(echoed, content.size() - flow.lone_terms);
  if (sentence != document_.sources[source].first_sentence) {
    const size_t previous = profile_.content.Of(sentence - 1).size();
    flow.likeness_to_previous =
        Share(shared, std::sqrt(1.0f * content.size() * previous));
  }
  return flow;
}

}  // namespace pith
