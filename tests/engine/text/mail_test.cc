// Mail: what is read, whose words it is, and where it stands.

#include <absl/strings/escaping.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "engine/text/formats/mail/attribution.h"
#include "engine/text/formats/mail/charset.h"
#include "tests/engine/text/made_up.h"
#include "tests/engine/text/reading.h"

namespace pith {
namespace {

using ::testing::HasSubstr;
using Strings = std::vector<std::string>;

std::string Mail(std::string_view body, std::string_view fields = "",
                 std::string_view from = "Ann Lund <ann@a.example>") {
  return fmt::format(
      "From: {}\nTo: bo@b.example\nSubject: Re: [crew] The lock\n{}\n{}", from,
      fields, body);
}

std::string Refusal(const std::string& mail) {
  return std::string(Analyze({.texts = {{mail}}}).status().message());
}

TEST(Mail, TheSubjectIsTheTitleAndTheSenderSpeaks) {
  const std::string mail =
      "Received: from a.example\n\tby b.example\nFrom: "
      "=?utf-8?q?=C3=85sa_Lund?= <asa@a.example>\n"
      "Subject: =?iso-8859-1?q?Re=3A_Caf=E9?= hours\n\nHi Bo,\n\nWe open at "
      "nine.\n\nBest regards,\nÅsa\nHead Baker\n";
  for (const Format format : {Format::kText, Format::kMail}) {
    EXPECT_EQ(Lines(mail, format), Strings{"Åsa Lund: We open at nine."});
    EXPECT_EQ(PassageOf(DocumentOf(mail, format), 0, Dateline::kTrim).section,
              "Café hours");
  }
}

TEST(Mail, ASpanHoldsItsSentenceAsItWasEncoded) {
  const std::string mail =
      Mail("It is open. It costs =80=\n400 a day.\n",
           "Content-Type: text/plain; "
           "charset=iso-8859-1\nContent-Transfer-Encoding: quoted-printable\n");
  const Passage passage = PassageOf(DocumentOf(mail), 1, Dateline::kTrim);
  EXPECT_EQ(passage.text, "It costs €400 a day.");
  EXPECT_EQ(mail.substr(passage.begin, passage.end - passage.begin),
            "It costs =80=\n400 a day.");
}

TEST(Mail, SevenBitCharsetsAndFlowedLinesAreUndone) {
  EXPECT_EQ(Lines(Mail("\x1B$BF|K\\8l$G$9!#\x1B(B\n",
                       "Content-Type: text/plain; charset=ISO-2022-JP\n")),
            Strings{"Ann Lund: 日本語です。"});
  EXPECT_EQ(Lines(Mail("It costs 12 \n000 and  \nNo more.\n",
                       "Content-Type: text/plain; format=flowed; delsp=yes\n")),
            Strings{"Ann Lund: It costs 12000 and No more."});
}

TEST(Mail, EightBitPartsBecomeUtf8ByWhatEachDeclares) {
  const std::string mbox =
      "From a Mon\n" +
      Mail("It costs \x80 5.\n\n",
           "Content-Type: text/plain; charset=latin1\n") +
      "From b Mon\n" +
      Mail("\xE4\xC1.\n", "Content-Type: text/plain; charset=koi8-r\n",
           "Bo <b@b>");
  EXPECT_EQ(Lines(MailInUtf8(mbox).value()),
            (Strings{"Ann Lund: It costs € 5.", "Bo: Да."}));
  EXPECT_THAT(std::string(MailInUtf8(Mail("Caf\xE9.")).status().message()),
              HasSubstr("declares no charset"));
}

TEST(Mail, OneAlternativeIsReadAndNoAttachment) {
  EXPECT_EQ(Lines(Mail(
                "--a\nContent-Type: multipart/alternative; "
                "boundary=b\n\n--b\n\nIt is shut.\n--b\n"
                "Content-Type: text/html\n\n<p>It is "
                "shut.\n--b--\n--a\nContent-Disposition: attachment\n\nA log.\n"
                "--a\nContent-Type: message/rfc822\n\nFrom: Bo <b@b>\n\nIs it "
                "open?\n--a--\n",
                "Content-Type: multipart/mixed; boundary=a\n")),
            (Strings{"Ann Lund: It is shut.", "Bo: Is it open?"}));
}

TEST(Mail, AMessageOfAnUnknownTypeOfTextIsPlainText) {
  EXPECT_EQ(Lines(Mail("It is shut.\n", "Content-Type: text/asciidoc\n")),
            Strings{"Ann Lund: It is shut."});
}

TEST(Mail, AQuotationMayStandAlone) {
  EXPECT_EQ(Lines(Mail("> It is shut.\n")), Strings{"It is shut."});
}

TEST(Mail, HtmlHasQuotesAndSignaturesToo) {
  EXPECT_EQ(
      Lines(Mail("<div>It is <b>shut</b> &amp; dry.<br>-- <br>Ann<br>Keeper of "
                 "locks</div><div>On Mon, 3 Mar 2025 at 09:13, Bo "
                 "&lt;<a href=x>b@b.example</a>&gt; wrote:</div><blockquote>Is "
                 "it open?</blockquote>",
                 "Content-Type: text/html\n")),
      (Strings{"Ann Lund: It is shut & dry.", "Bo: Is it open?"}));
}

TEST(Mail, QuotesKeepTheirOwnSpeakerOrHaveNone) {
  EXPECT_EQ(
      Lines(Mail(
          "On Mon, 3 Mar 2025 at 09:13, Bo Ek <bo@b.example>\nwrote:\n> Cy "
          "wrote:\n> > It leaks.\n> > > Does it?\n>\n"
          "> Can you mend\n> it today?\n\nYes.\n\n> And the gate?\n\nNo.\n")),
      (Strings{"Cy: It leaks.", "Does it?", "Bo Ek: Can you mend it today?",
               "Ann Lund: Yes.", "Bo Ek: And the gate?", "Ann Lund: No."}));
}

TEST(Mail, APastedHeaderStartsAnotherAuthorsWords) {
  EXPECT_EQ(Lines("Agreed.\n\n________________\nVon: Ek, Bo "
                  "[mailto:b@b.example]\nGesendet: Montag\nAn: Ann; "
                  "Cy;\nDi\nBetreff: AW: Lock\n\nWe shut it.\n"),
            (Strings{"Agreed.", "Ek, Bo: We shut it."}));
  EXPECT_EQ(Lines("From: Oslo\nTo: Bergen\nDate: Monday\n\nIt sails.").back(),
            "It sails.");
  EXPECT_EQ(
      Lines(Mail("Original message was lost, so here it is:\n\nIt sails."))
          .size(),
      2);
}

TEST(Mail, AttributionsOfTheCommonPrograms) {
  for (const std::string_view line :
       {"On Mar 3, 2025, at 9:13 AM, Bo Ek <b@b.example> wrote:",
        "On 3/3/25 09:13, \"Bo Ek\" wrote:",
        "On Mon, Mar 03, 2025 at 09:13:55AM +0100, Bo Ek wrote:",
        "On Monday, Bo Ek wrote:",
        "Bo Ek <b@b.example> writes:",
        "Bo Ek wrote on 03/03/2025 09:13:",
        "Am 03.03.2025 um 09:13 schrieb Bo Ek:",
        "Bo Ek <b@b> schrieb am Mo., 3. März 2025, 09:13:",
        "Le lun. 3 mars 2025 à 09:13, Bo Ek <b@b> a écrit :",
        "2025-03-03 9:13 GMT+01:00 Bo Ek <b@b>:",
        "Quoting Bo Ek <b@b>:",
        "El lun, 3 mar 2025 a las 9:13, Bo Ek (<b@b>) escribió:",
        "El 3/3/25, 9:13 a. m., Bo Ek <b@b> escribió:",
        "ma 3.3.2025 klo 9.13 Bo Ek (b@b) kirjoitti:",
        "po 3. 3. 2025 v 9:13 odesílatel Bo Ek <b@b> napsal:",
        "Le 3 mars 2025 à 09:13, « Bo Ek » <b@b> a écrit :",
        "On 3 Mar 2025, at 9:13 pm AEDT, Bo Ek wrote:",
        "On Monday, March 3, 2025 at 9:13:01 AM UTC-8 Bo Ek wrote:",
        "---- On Mon, 03 Mar 2025 09:13:00 +0100 Bo Ek <b@b> wrote ----",
        "Bo Ek <b@b> 于2025年3月3日周一 09:13写道："}) {
    EXPECT_EQ(AttributionOf(line).value_or(Attribution{}).author, "Bo Ek")
        << line;
  }
  EXPECT_FALSE(AttributionOf("Here is the code that I wrote:"));
}

TEST(Mail, AnAttributionInAnUnlistedLanguageNeedsItsQuote) {
  const std::string line = "2025-03-03, pr, 09:13 Bo Ek <b@b.example> rašė:\n";
  EXPECT_EQ(Lines(Mail(line + "> It leaks.\n")), Strings{"Bo Ek: It leaks."});
  EXPECT_EQ(
      Lines(Mail(
          "Send this by 09:13 to Bo <b@b.example> from me:\n\nIt leaks.\n")),
      (Strings{"Ann Lund: Send this by 09:13 to Bo <b@b.example> from me:",
               "Ann Lund: It leaks."}));
}

TEST(Mail, TheEndOfAWrappedAddressIsNoQuotingMark) {
  EXPECT_EQ(Lines(Mail("On Mon, 3 Mar 2025 at 09:13, Bo Ek <bo@b.example\n> "
                       "wrote:\n\n> It leaks.\n")),
            Strings{"Bo Ek: It leaks."});
}

TEST(Mail, AThreadCopiedFromABrowserHasItsSenders) {
  EXPECT_EQ(
      Lines("Ann Lund <a@a.example>\nMon, Mar 3, 9:13 AM (2 days ago)\nto "
            "me\n\nIt leaks.\n\n"
            "Bo Ek <b@b.example>\n10:13 AM (1 hour ago)\nto Ann\n\nShut it.\n"),
      (Strings{"Ann Lund: It leaks.", "Bo Ek: Shut it."}));
}

TEST(Mail, WarningsAboutStrangersGo) {
  EXPECT_EQ(
      Lines(Mail(
          "You don't often get email from ann@a.example.\n\nCAUTION: External "
          "email. Do not click links or open attachments.\n\nIt leaks.\n")),
      Strings{"Ann Lund: It leaks."});
}

TEST(Mail, DisclaimersAndFootersGoButAPostscriptStays) {
  EXPECT_EQ(Lines(Mail("The plan is confidential.\n\nThanks,\nAnn\n+47 555 "
                       "0100\n\nP.S. Bring the key.\n\nSent from my iPhone\n\n"
                       "This email is confidential. If you are not the "
                       "intended\nrecipient, delete it.\n"
                       "______________\ncrew mailing "
                       "list\nhttps://a.example/listinfo/crew\n")),
            (Strings{"Ann Lund: The plan is confidential.",
                     "Ann Lund: P.S. Bring the key."}));
  EXPECT_EQ(Lines(Mail("Thanks!\n\nAnn\n")), Strings{"Ann Lund: Thanks!"});
}

TEST(Mail, WhatCannotBeReadIsRefusedByItsCause) {
  EXPECT_THAT(Refusal(Mail("--a\n\nx\n--a--\n",
                           "Content-Type: multipart/encrypted; boundary=a\n")),
              HasSubstr("encrypted"));
  EXPECT_THAT(
      Refusal(Mail(
          "=E9",
          "Content-Type: text/plain; "
          "charset=elvish\nContent-Transfer-Encoding: quoted-printable\n")),
      HasSubstr("\"elvish\""));
  EXPECT_THAT(
      Refusal(Mail("It leaks.", "Content-Type: multipart/mixed; boundary=a\n")),
      HasSubstr("boundary"));
  EXPECT_THAT(Refusal(Mail("x", Repeat("Cc: a@b\n", 1001))),
              HasSubstr("1000 fields"));
  EXPECT_THAT(
      Refusal(Mail(
          Repeat("--a\nContent-Type: multipart/mixed; boundary=a\n\n", 101),
          "Content-Type: multipart/mixed; boundary=a\n")),
      HasSubstr("100 multiparts"));
  const std::string many_parts =
      "From a Mon\n" + Mail(Repeat("--a\n", 19'000) + "\n",
                            "Content-Type: multipart/mixed; boundary=a\n");
  EXPECT_THAT(Refusal(Repeat(many_parts, 11)), HasSubstr("200000 messages"));
}

std::string QuotedPrintable(std::string_view text) {
  std::string encoded;
  size_t width = 0;
  for (const char byte : text) {
    if (width > 30) {
      encoded += encoded.size() % 2 == 0 ? "=\n" : "= \n";
      width = 0;
    }
    encoded += static_cast<uint8_t>(byte) > 127 || byte == '='
                   ? fmt::format("={:02X}", static_cast<uint8_t>(byte))
                   : std::string(1, byte);
    width = byte == '\n' ? 0 : width + 1;
  }
  return encoded;
}

std::string Base64(const std::string& text) {
  std::string encoded;
  for (size_t at = 0; at < text.size(); at += 57)
    encoded += absl::Base64Escape(text.substr(at, 57)) + "\n";
  return encoded;
}

TEST(Mail, AListsFooterMayBeAPartOfItsOwn) {
  EXPECT_EQ(Lines(Mail("--b\n\nThe lock leaks.\n--b\n\n__________________\n"
                       "locks mailing list\nlocks@a.example\n"
                       "https://a.example/listinfo/locks\n--b--\n",
                       "Content-Type: multipart/mixed; boundary=b\n",
                       "Ann <a@a.example>")),
            Strings{"Ann: The lock leaks."});
}

TEST(Mail, InitialsMayMarkAQuotation) {
  EXPECT_EQ(Lines(Mail("Ann Lund <a@a.example> writes:\n\n AL> The lock "
                       "leaks.\n AL>\n AL> Who has the key?\n\nI have it.\n",
                       "", "Bo <b@a.example>")),
            (Strings{"Ann Lund: The lock leaks.", "Ann Lund: Who has the key?",
                     "Bo: I have it."}));
}

// Each reply quotes the whole thread so far.
RC_GTEST_PROP(AnyThread, HasEachSentenceOnceUnderItsAuthor, ()) {
  const bool whole_mbox = *rc::gen::arbitrary<bool>();
  Strings expected;
  std::string mbox;
  std::string quoted;
  for (const Speech& speech : MadeUpConversation()) {
    const std::string from = fmt::format("{} <x@a.example>", speech.speaker);
    std::string body = Wrapped(absl::StrJoin(speech.sentences, " "),
                               *rc::gen::inRange<size_t>(60, 76)) +
                       "\n\n-- \nThe crew\n\n" + quoted;
    quoted = fmt::format("On 3 Mar 2025 at 09:13, {} wrote:\n> {}\n", from,
                         absl::StrReplaceAll(body, {{"\n", "\n> "}}));
    const int encoding = *rc::gen::inRange(0, 3);
    if (encoding > 0)
      body = encoding == 1 ? QuotedPrintable(body) : Base64(body);
    if (!whole_mbox) mbox.clear();
    mbox += "From x Mon Mar  3 09:13:55 2025\n" +
            Mail(body,
                 fmt::format("Content-Transfer-Encoding: {}\n",
                             std::array{"8bit", "quoted-printable",
                                        "base64"}[encoding]),
                 from) +
            "\n";
    const Strings lines = LinesOf({speech});
    expected.insert(whole_mbox ? expected.end() : expected.begin(),
                    lines.begin(), lines.end());
  }
  if (*rc::gen::arbitrary<bool>()) {
    mbox = absl::StrReplaceAll(
        mbox, {{"\n", *rc::gen::element<std::string>("\r\n", "\r")}});
  }
  RC_LOG() << mbox;
  RC_ASSERT(Lines(mbox) == expected);
}

// Each reply stands above the last, with a header between them and no ">".
RC_GTEST_PROP(AnyTopPostedThread, KeepsEveryWordWithItsAuthor, ()) {
  const std::vector<Speech> speeches = MadeUpConversation();
  std::string body;
  for (const Speech& speech : speeches) {
    const std::string header = *rc::gen::element<std::string>(
        "________________\nFrom: {} <x@a.example>\nSent: Monday, March 3, 2025 "
        "9:13 AM\nTo: Bo\nSubject: RE: Lock\n",
        "-----Ursprüngliche Nachricht-----\nVon: {} "
        "[mailto:x@a.example]\nGesendet: Montag\nAn: Bo\nBetreff: Lock\n",
        "---------- Forwarded message ---------\nFrom: {} "
        "<x@a.example>\nSubject: Lock\nTo: Bo <b@b.example>, Cy "
        "<\nc@c.example>\n",
        "Début du message réexpédié :\n\nDe : {} <x@a.example>\nObjet : "
        "Lock\nRépondre à : x@a.example\n",
        "-------- Přeposlaná zpráva --------\nPředmět: Lock\nOd: {} "
        "<x@a.example>\nKomu: b@b.example\n",
        "Nuo: {} <x@a.example>\nIšsiųsta: 2025 m. kovo 3 d. 09:13\nKam: "
        "Bo\nTema: Lock\n");
    if (!body.empty())
      body += fmt::format(fmt::runtime(header), speech.speaker) + "\n";
    body += Wrapped(absl::StrJoin(speech.sentences, " "), 72) + "\n\n";
  }
  const std::string mail =
      Mail(body, "", speeches[0].speaker + " <x@a.example>");
  RC_LOG() << mail;
  RC_ASSERT(Lines(mail) == LinesOf(speeches));
}

RC_GTEST_PROP(AnyBase64, HasSpansThatDecodeToTheirSentences, ()) {
  const auto in_latin = [](const std::string& text) {
    return absl::StrReplaceAll(text,
                               {{"é", "\xE9"}, {"ï", "\xEF"}, {"€", "\x80"}});
  };
  const bool latin = *rc::gen::arbitrary<bool>();
  const std::string text =
      absl::StrJoin(MadeUpConversation()[0].sentences, " ");
  const std::string mail =
      Mail(Base64(latin ? in_latin(text) : text),
           "Content-Type: text/plain; "
           "charset=latin1\nContent-Transfer-Encoding: base64\n");
  const Document document = DocumentOf(mail);
  RC_ASSERT(!document.sentences.empty());
  for (uint32_t i = 0; i < document.sentences.size(); ++i) {
    const Passage passage = PassageOf(document, i, Dateline::kKeep);
    std::string decoded;
    RC_ASSERT(absl::Base64Unescape(
        mail.substr(passage.begin, passage.end - passage.begin), &decoded));
    RC_ASSERT(decoded.contains(latin ? in_latin(passage.text) : passage.text));
  }
}

}  // namespace
}  // namespace pith
