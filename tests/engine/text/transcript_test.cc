// Subtitles, transcripts and chats: who said what, and when.

#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "tests/engine/text/made_up.h"
#include "tests/engine/text/reading.h"

namespace pith {
namespace {

using Strings = std::vector<std::string>;

std::string Cues(const Strings& texts) {
  std::string cues;
  for (size_t i = 0; i < texts.size(); ++i) {
    cues += fmt::format(
        "{0}\n00:{1:02}:{2:02},000 --> 00:{1:02}:{2:02},900\n{3}\n\n", i + 1,
        i / 60, i % 60, texts[i]);
  }
  return cues;
}

TEST(Cues, ASentenceHasTheTimeOfItsFirstCueAndASpanOverAll) {
  const std::string cues = Cues(
      {"[Music]", "It leaks. We must", "<i>shut</i> it\n{\\an8}by 9", "30"});
  const Passage passage = PassageOf(DocumentOf(cues), 1, Dateline::kKeep);
  EXPECT_EQ(passage.text, "We must shut it by 9 30");
  EXPECT_EQ(passage.time, 1);
  EXPECT_EQ(passage.begin, cues.find("We"));
  EXPECT_EQ(passage.end, cues.size() - 2);
  EXPECT_EQ(PassageOf(DocumentOf("It leaks."), 0, Dateline::kKeep).time,
            std::nullopt);
}

TEST(Cues, WebVttHasVoicesNotesAndEntities) {
  EXPECT_EQ(Lines("\uFEFFWEBVTT\nKind: captions\n\nNOTE "
                  "Check\nthis.\n\nab-1\n00:01.000 --> 00:02.000 align:start\n"
                  "<v.loud Ann>R&amp;D is &lt; 5.</v> <v bo>Is "
                  "it?</v>\n\n00:03.000 --> 00:04.000\n-5 is cold.\n"),
            (Strings{"Ann: R&D is < 5.", "bo: Is it?", "-5 is cold."}));
}

TEST(Cues, AnUnnamedCueIsNobodysWhereNamesAreRepeated) {
  EXPECT_EQ(Lines(Cues({"Ann: It leaks.", "Ann: It is old.", "Who said so?",
                        "Bo: I did.", "Ann: Yes."}))[2],
            "Who said so?");
  EXPECT_EQ(
      Lines(Cues({"Ann: It leaks.", "It is old.", "Bo: I know.", "- Do you?"})),
      (Strings{"Ann: It leaks.", "Ann: It is old.", "Bo: I know.", "Do you?"}));
  EXPECT_EQ(Lines(Cues({"Ann: It leaks.", "Bo: It is old.", "Who said so?",
                        "Ann: I did.", "Bo: Yes."}))[2],
            "Who said so?");
  EXPECT_EQ(
      Lines(
          Cues({"We sail to", "Oslo: the capital.", "The plan is this: go."})),
      (Strings{"We sail to Oslo: the capital.", "The plan is this: go."}));
}

TEST(Cues, ScrolledAndTranslatedLinesComeOnce) {
  EXPECT_EQ(Lines(Cues({"we must", "we must\nshut<00:00:01.500><c> the</c>",
                        "shut the\nlock"})),
            Strings{"we must shut the lock"});
  EXPECT_EQ(Lines(Cues({"闸门漏水。\nIt leaks.", "它很旧。\nIt is old.",
                        "关上它。\nShut it."})),
            (Strings{"闸门漏水。", "它很旧。", "关上它。"}));
  EXPECT_EQ(Lines(Cues({"No.", "No.", "Why?", "It leaks."})).size(), 4);
}

TEST(Chats, NoticesAndReactionsAreNotProse) {
  EXPECT_EQ(
      Lines(
          "[03/03/2025, 09:13:01] Ann added Bo\n[03/03/2025, 09:13:55] Ann: it "
          "leaks\nAddress: Quay 4\n"
          "\u200E[03/03/2025, 09:14:00] +47 555 0100: \u200Eimage "
          "omitted\n[03/03/2025, 09:15:00] +47 555 0100: I left the meeting\n"),
      (Strings{"Ann: it leaks", "Ann: Address: Quay 4",
               "+47 555 0100: I left the meeting"}));
}

TEST(Chats, WhatsAppsOwnWordsAreKnownInAnyLanguage) {
  EXPECT_EQ(
      Lines(
          "[03.03.25, 09:13:01] ~\u202FAnn: Es leckt \u200E<Diese Nachricht "
          "wurde bearbeitet.>\n"
          "[03.03.25, 09:14:01] Bo: \u200EBild weggelassen\n"
          "[03.03.25, 09:15:01] Bo: <Medien ausgeschlossen>\n"
          "[03.03.25, 09:16:01] Bo: IMG-20250303-WA0001.jpg (Datei angehängt)\n"
          "[03.03.25, 09:17:01] Bo: Drück <Enter>\n"),
      (Strings{"Ann: Es leckt", "Bo: Drück <Enter>"}));
}

TEST(Chats, NobodyOnIrcIsCalledJoins) {
  EXPECT_EQ(
      Lines("--- Log opened Mon Mar 03\nMar 03 00:01:01 <ann> It leaks.\n" +
            Repeat("Mar 03 00:01:02 *** Joins: bo (bo@b.example)\n", 3) +
            "Mar 03 00:01:03 * bo waves.\nMar 03 00:01:04 <bo> Shut it.\n--- "
            "Log closed Mon Mar 03\n"),
      (Strings{"ann: It leaks.", "bo: Shut it."}));
}

TEST(Chats, AHostIsNoPartOfANick) {
  EXPECT_EQ(Lines("[03 Mar 09:13] <ann!n=ann@a-1.example> It leaks.\n"
                  "[03 Mar 09:14] <bo!~bo@192.0.2.7> Shut it.\n"
                  "[03 Mar 09:14] --- irc.a.example changed mode: +o bo\n"
                  "[03 Mar 09:15] <ann!n=ann@a-1.example> It is shut.\n"),
            (Strings{"ann: It leaks.", "bo: Shut it.", "ann: It is shut."}));
}

TEST(Chats, EmojiCodesAndEmbeddedPagesAreNobodysWords) {
  EXPECT_EQ(
      Lines("[3/3/2025 9:13] ann\nit leaks :sob: at 9:10:30 "
            "<:wet:123>\n\n{Embed}\nA page says so.\n\n"
            "[3/3/2025 9:14] bo (pinned)\nshut it\n\n[3/3/2025 9:15] ann\nsee "
            "a::b::c\n"),
      (Strings{"ann: it leaks at 9:10:30", "bo: shut it", "ann: see a::b::c"}));
  EXPECT_EQ(Lines("Ann\n9:13 AM\nIt leaks. (edited)\n:+1:\n2\nBo\n:palm_tree: "
                  "9:14 AM\nHow many?\nAnn\n9:15 AM\n2\n"),
            (Strings{"Ann: It leaks.", "Bo: How many?", "Ann: 2"}));
}

TEST(Chats, ZoomsMessagesStandAloneButItsCaptionsRunOn) {
  EXPECT_EQ(Lines("14:00:01\t From  Ann : It leaks.\n14:00:02\t From  Bo : "
                  "shut(gate)\n14:00:03\t From  Bo : that is all.\n"),
            (Strings{"Ann: It leaks.", "Bo: shut(gate)", "Bo: that is all."}));
  EXPECT_EQ(Lines("[Ann] 10:00:01\nWe must shut the\n\n[Ann] 10:00:02\nOslo "
                  "lock\n\n[Ann] 10:00:03\nby nine\n\n[Bo] 10:00:04\nI will\n"),
            (Strings{"Ann: We must shut the Oslo lock by nine", "Bo: I will"}));
}

TEST(Chats, ATimeOfDayIsNoTimeInARecording) {
  const auto time = [](std::string_view text) {
    return PassageOf(DocumentOf(text), 1, Dateline::kKeep).time;
  };
  EXPECT_EQ(time("Ann   0:10\nIt leaks.\n\nBo   1:02:03\nShut it."), 3723);
  EXPECT_EQ(time("[14:10] <ann> it leaks\n[14:12] <bo> shut it"), std::nullopt);
}

TEST(Chats, SlacksMarkupAndEventsGo) {
  EXPECT_EQ(
      Lines(
          R"([{"type":"message","subtype":"channel_join","user":"U2","text":"<@U2> has joined","ts":"1"},
    {"type":"message","user":"U1","ts":"2","reactions":[{"name":"tada"}],
     "text":"<@U2> *see* <https:\/\/a.example|the plan> :tada: at 10:30:15, ~5 days, 2*3 \ud83d\ude00\n```x = 1;```"},
    {"type":"message","user":"U2","user_profile":{"real_name":"Bo Ek"},"text":"&gt; Caf\u00e9 \"A\"","ts":"3"}])"),
      (Strings{"U1: @Bo Ek see the plan at 10:30:15, ~5 days, 2*3 😀",
               "Bo Ek: Café \"A\""}));
}

TEST(Chats, SlacksEscapesMayBeInEitherCaseOrHalfAPair) {
  EXPECT_EQ(
      Lines(
          R"([{"type":"message","user":"U1","ts":"1","text":"Caf\u00E9 \uFFFD \ufffd \uD83D shut."}])"),
      Strings{"U1: Café � � � shut."});
}

TEST(Turns, AnUnsureNameIsNobodyAndATimeInProseIsNoName) {
  EXPECT_EQ(Lines("Ann: It leaks.\n\nBo: Where?\n\nquay phone: At the "
                  "gate.\n\nAnn: Yes.\n\nIt is old.\n\nBo: So.")[2],
            "quay phone: At the gate.");
  EXPECT_EQ(
      Lines("Ann   0:10\nWe meet at 10:30\nBring keys.\n\nBo   0:20\nFine."),
      (Strings{"Ann: We meet at 10:30", "Ann: Bring keys.", "Bo: Fine."}));
}

TEST(Turns, TimetablesAndVersesAreNoTranscripts) {
  for (const std::string_view text :
       {"09:00 Welcome: a word from us.\n10:00 Locks: how they work.\n11:00 "
        "Lunch is served.\n12:00 We leave.",
        "Monday 9:00 Welcome: a word from us.\nMarch 3 10:00 Locks: how they "
        "work.\nMonday 11:00 Lunch",
        "John 3:16\nIt is long.\n\nJohn 3:17\nIt is short.\n\nJohn 3:18\nIt "
        "ends."}) {
    const Document document = DocumentOf(text);
    for (uint32_t i = 0; i < document.sentences.size(); ++i) {
      EXPECT_EQ(PassageOf(document, i, Dateline::kKeep).speaker, "") << text;
    }
  }
}

TEST(Turns, ANameAloneOnItsLineSpeaksButARepeatedHeadingDoesNot) {
  EXPECT_EQ(Lines(Repeat("Ann Lund\nIt leaks.\n\nOperator\nGo on.\n\n", 2))[2],
            "Ann Lund: It leaks.");
  EXPECT_EQ(Lines(Repeat("It leaks.\n\nAnn\n\nGo on.\n\nBo\n\n", 3))[1],
            "Go on.");
  EXPECT_EQ(Lines("Soup\n\nIngredients\n\nTake "
                  "leeks.\n\nMethod\n\nBoil.\n\nPie\n\nIngredients\n\nTake "
                  "plums.\n\nMethod\n\nBake.")[0],
            "Take leeks.");
}

TEST(Turns, AWrappedLineOfAStoryIsNoTurn) {
  const std::string story =
      "She said this: go.\n\nHe said that: stay.\n\n" +
      Repeat(
          "The keeper looked at the gate for a long time and saw its "
          "true\nsize: it was far too small for the boat.\n\n",
          2);
  EXPECT_EQ(Lines(story).size(), 4);
}

TEST(Turns, TeamsWritesThemInADocument) {
  EXPECT_EQ(Lines("<p>0:0:0.0 --&gt; 0:0:1.510<br>Ann Lund<br>It "
                  "leaks.<p>0:0:3.2 --&gt; 0:0:4.250<br>Bo<br>Shut it.",
                  Format::kWholeHtml),
            (Strings{"Ann Lund: It leaks.", "Bo: Shut it."}));
}

// {0} is the speaker, {1} the speech and {2} a number of seconds.
RC_GTEST_PROP(AnyLog, KeepsEveryWordWithItsSpeaker, ()) {
  const std::string layout = *rc::gen::element<std::string>(
      "{0}: {1}\n", "{0}: {1}\n\n", "[00:{2:02}] {0}: {1}\n",
      "00:00:{2:02}\t{0}:\t{1}\n",
      "10:00:{2:02} From {0} to Everyone:\n\t{1}\n",
      "3/3/25, 9:{2:02}\u202FAM - {0}: {1}\n", "{0}   0:{2:02}\n{1}\n\n",
      "[{0}] 10:00:{2:02}\n{1}\n\n", "{0} (00:{2:02}):\n{1}\n\n",
      "{0} [00:{2:02}]: {1}\n", "[9:{2:02} AM] {0}\n{1}\n",
      "{0}\n0:{2:02}\n{1}\n", "00:00:{2:02} {0}\n{1}\n",
      "3/3/25, 9:{2:02} p.\u00A0m. - {0}: {1}\n",
      "3.3.2025 klo 9.{2:02} - {0}: {1}\n",
      "[2025/3/3 下午3:05:{2:02}] {0}: {1}\n",
      "2025. 3. 3. 오후 3:{2:02} - {0}: {1}\n",
      "[9:{2:02} AM, 3/3/2025] {0}: {1}\n",
      "[03-Mar-25 09:{2:02} AM] {0}\n{1}\n\n",
      "Mar 03, 2025  9:13:{2:02} AM\n{0}\n{1}\n\n",
      "[Monday 9:{2:02} AM] {0}\n{1}\n",
      "{0}, [3 Mar 2025 at 09:{2:02}]:\n{1}\n\n",
      "[00:{2:02} - 00:59] {0}: {1}\n",
      "3/3/25\u00A09:{2:02}\u00A0-\u00A0{0}: {1}\n",
      "\x1B[32m[10:{2:02}] {0}: {1}\n",
      "10:00:{2:02} Von {0} an Alle:\n\t{1}\n",
      "0:0:{2}.0 --> 0:0:{2}.9\n{0}\n{1}\n");
  const std::vector<Speech> speeches = MadeUpConversation();
  std::string text;
  int seconds = 0;
  for (const Speech& speech : speeches) {
    text += fmt::format(fmt::runtime(layout), speech.speaker,
                        absl::StrJoin(speech.sentences, " "), seconds++);
  }
  if (*rc::gen::arbitrary<bool>())
    text = "\uFEFF" + absl::StrReplaceAll(text, {{"\n", "\r\n"}});
  RC_LOG() << text;
  RC_ASSERT(Lines(text) == LinesOf(speeches));
}

RC_GTEST_PROP(AnyCues, KeepEveryWordWithItsSpeaker, ()) {
  const std::string layout =
      *rc::gen::element<std::string>("{}: {}", "<v {}>{}</v>");
  const std::vector<Speech> speeches = MadeUpConversation();
  Strings cues;
  for (const Speech& speech : speeches) {
    const std::string text = Wrapped(absl::StrJoin(speech.sentences, " "),
                                     *rc::gen::inRange<size_t>(10, 80));
    for (const auto piece : absl::StrSplit(text, '\n')) {
      cues.push_back(fmt::format(fmt::runtime(layout), speech.speaker,
                                 std::string(piece)));
    }
  }
  const std::string text = Cues(cues);
  RC_LOG() << text;
  RC_ASSERT(Lines(text) == LinesOf(speeches));
}

// As YouTube writes them: each line comes in, stands alone, and moves up.
RC_GTEST_PROP(AnyRollingCaptions, HaveEveryWordOnce, ()) {
  Strings sentences(*rc::gen::resize(100, rc::gen::inRange<size_t>(4, 9)));
  for (size_t i = 0; i < sentences.size(); ++i)
    sentences[i] = MadeUpSentence(static_cast<int>(i));
  Strings cues;
  std::string last;
  for (const std::string& line : Strings(
           absl::StrSplit(Wrapped(absl::StrJoin(sentences, " "), 40), '\n'))) {
    cues.push_back(
        last + "\n" +
        absl::StrReplaceAll(line, {{" ", "<00:00:01.000><c> </c>"}}));
    cues.push_back(last = line);
  }
  RC_ASSERT(Lines(Cues(cues)) == sentences);
}

RC_GTEST_PROP(AnySlackExport, KeepsEveryWordWithItsSpeaker, ()) {
  const std::vector<Speech> speeches = MadeUpConversation();
  Strings messages;
  for (const Speech& speech : speeches) {
    const std::string text =
        absl::StrJoin(speech.sentences, *rc::gen::element(" ", "\\n"));
    messages.push_back(fmt::format(
        R"({{"type":"message","text":"{}","user_profile":{{"real_name":"{}"}},"ts":"1.0"}})",
        absl::StrReplaceAll(
            text, {{"&", "&amp;"}, {"€", "\\u20ac"}, {"keeper", "*keeper*"}}),
        speech.speaker));
  }
  RC_ASSERT(Lines("[" + absl::StrJoin(messages, ",\n") + "]") ==
            LinesOf(speeches));
}

}  // namespace
}  // namespace pith
