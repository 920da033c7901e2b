#include <rapidcheck.h>
#include <simdjson.h>

#include <map>

#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/message_differencer.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>
#include <unicode/unistr.h>

#include "client/json/parser.h"
#include "client/json/printer.h"
#include "client/json/repair.h"
#include "client/terminal/output.h"
#include "compat/json_options.h"
#include "pith/v1/admin.pb.h"
#include "pith/v1/corpora.pb.h"
#include "pith/v1/evaluation.pb.h"

namespace pith::client {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using google::protobuf::util::MessageDifferencer;

int Below(int end) { return *rc::gen::resize(100, rc::gen::inRange(0, end)); }

// Of controls and Latin, of separators and punctuation, and of emoji.
std::string AnyText() {
  constexpr int kBlocks[] = {0, 0x2000, 0x1f600};
  icu::UnicodeString units;
  for (int left = Below(5); left > 0; --left) {
    units.append(kBlocks[Below(3)] + Below(0x100));
  }
  std::string text;
  return units.toUTF8String(text);
}

void FillAtRandom(Message& message, int depth);

void PutAtRandom(Message& message, const FieldDescriptor* field, int depth) {
  const auto& reflection = *message.GetReflection();
#define PUT(Type, value)                                               \
  (field->is_repeated() ? reflection.Add##Type(&message, field, value) \
                        : reflection.Set##Type(&message, field, value))
  const int number = Below(1'000'000);
  switch (field->cpp_type()) {
    case FieldDescriptor::CPPTYPE_INT32:
      return PUT(Int32, number);
    case FieldDescriptor::CPPTYPE_UINT32:
      return PUT(UInt32, number);
    case FieldDescriptor::CPPTYPE_INT64:
      return PUT(Int64, number);
    case FieldDescriptor::CPPTYPE_UINT64:
      return PUT(UInt64, number);
    case FieldDescriptor::CPPTYPE_FLOAT:
      return PUT(Float, number / -7.0F);
    case FieldDescriptor::CPPTYPE_DOUBLE:
      return PUT(Double, (number + 1) / (number % 7 * 1e9));
    case FieldDescriptor::CPPTYPE_BOOL:
      return PUT(Bool, number % 2 == 0);
    case FieldDescriptor::CPPTYPE_STRING:
      return PUT(String, AnyText());
    case FieldDescriptor::CPPTYPE_ENUM:
      return PUT(EnumValue, number % field->enum_type()->value_count());
    case FieldDescriptor::CPPTYPE_MESSAGE:
      FillAtRandom(field->is_repeated()
                       ? *reflection.AddMessage(&message, field)
                       : *reflection.MutableMessage(&message, field),
                   depth + 1);
  }
#undef PUT
}

void FillAtRandom(Message& message, int depth) {
  const auto& type = *message.GetDescriptor();
  for (int i = 0; i < type.field_count() && depth < 5; ++i) {
    const FieldDescriptor* field = type.field(i);
    // A map must not get one key twice.
    for (int times = Below(field->is_map() ? 2 : 3); times > 0; --times) {
      PutAtRandom(message, field, depth);
    }
  }
}

// JSON with its keys sorted, and each number as a float: printers differ in how
// many digits they spend on one.
std::string Canonical(simdjson::dom::element value) {
  if (value.is_number()) {
    return fmt::to_string(static_cast<float>(double(value)));
  }
  std::string text = value.is_array() ? "[" : "{";
  if (value.is_array()) {
    for (const auto item : simdjson::dom::array(value)) {
      text += Canonical(item) + ",";
    }
  } else if (value.is_object()) {
    std::multimap<std::string, std::string> sorted;
    for (const auto [key, item] : simdjson::dom::object(value)) {
      sorted.emplace(key, Canonical(item));
    }
    for (const auto& [key, item] : sorted) {
      text += fmt::format("{}:{},", key, item);
    }
  } else {
    return simdjson::minify(value);
  }
  return text + "}";
}

std::string Canonical(const std::string& json) {
  simdjson::dom::parser parser;
  return Canonical(parser.parse(json).value());
}

std::string JsonOf(const Message& message, JsonForm form = JsonForm::kFull) {
  std::string json;
  AppendJson(message, json, form);
  return json;
}

std::string LibrarysJsonOf(const Message& message) {
  google::protobuf::util::JsonPrintOptions options;
  compat::PrintDefaults(options);
  options.preserve_proto_field_names = true;
  std::string json;
  RC_ASSERT(MessageToJsonString(message, &json, options).ok());
  return json;
}

template <class Type>
void PrintsAsTheLibraryDoes() {
  Type message;
  FillAtRandom(message, 0);
  const std::string json = JsonOf(message);
  RC_ASSERT(Canonical(json) == Canonical(LibrarysJsonOf(message)));
  RC_ASSERT(Printable(json) == json);
  Type read_back;
  RC_ASSERT(google::protobuf::util::JsonStringToMessage(json, &read_back).ok());
  RC_ASSERT(MessageDifferencer::Equals(read_back, message));
}

RC_GTEST_PROP(JsonPrinter, EqualsTheLibrarys, ()) {
  PrintsAsTheLibraryDoes<v1::SummarizeResponse>();
  PrintsAsTheLibraryDoes<v1::ListCorporaResponse>();
  PrintsAsTheLibraryDoes<v1::BackupResponse>();
  PrintsAsTheLibraryDoes<v1::Run>();
}

TEST(JsonPrinter, SortsTheKeysOfMaps) {
  v1::SystemScores scores;
  for (const char* name : {"rouge-l", "rouge-2", "rouge-su4", "rouge-1"}) {
    (*scores.mutable_metrics())[name];
  }
  EXPECT_EQ(
      JsonOf(scores, JsonForm::kTerse),
      R"({"metrics":{"rouge-1":{},"rouge-2":{},"rouge-l":{},"rouge-su4":{}}})");
}

constexpr Key kCaseKeys[] = {{"id"},        {"title"},      {"text"},
                             {"documents"}, {"references"}, {"query"},
                             {"extract"},   {"language"},   {"format"},
                             {"answers"},   {"evidence"}};

RC_GTEST_PROP(JsonParser, ReadsWhatEitherPrinterWrites, ()) {
  v1::Case item;
  FillAtRandom(item, 0);
  for (const std::string& json :
       {LibrarysJsonOf(item), JsonOf(item), JsonOf(item, JsonForm::kTerse)}) {
    v1::Case read;
    ParseJson(json, kCaseKeys, read);
    RC_ASSERT(MessageDifferencer::Equals(read, item));
  }
}

TEST(JsonParser, TakesWhatPeopleWrite) {
  v1::Case item;
  item.set_title("Kept");
  item.add_references("Replaced");
  ParseJson(R"({"ID": 17, "title": null, "references": "One", "format": "HTML",
                "documents": ["Bare", {"text": "Whole", "url": 1}], "other": {}})",
            kCaseKeys, item);
  EXPECT_EQ(
      JsonOf(item, JsonForm::kTerse),
      R"({"id":"17","title":"Kept","documents":[{"text":"Bare"},{"text":"Whole"}],)"
      R"("references":["One"],"format":"html"})");
}

TEST(JsonParser, TakesWhatPythonWrites) {
  v1::Case item;
  ParseJson(R"({"id": -340282366920938463463374607431768211455, "title": NaN, )"
            R"("scores": [Infinity,-Infinity, 0.12345678901234567890], )"
            R"("text": "\"NaN\" \\ud83d \ud83d\udea2 \udea2\ud83d"})",
            kCaseKeys, item);
  EXPECT_EQ(item.id(), "-340282366920938463463374607431768211455");
  EXPECT_EQ(item.title(), "");
  EXPECT_EQ(item.text(), "\"NaN\" \\ud83d 🚢 \uFFFD\uFFFD");
  EXPECT_THROW(ParseJson(R"({"text": "\ud83d)", kCaseKeys, item), Failure);
}

RC_GTEST_PROP(JsonParser, RepairLeavesValidJsonAlone, ()) {
  v1::Case item;
  FillAtRandom(item, 0);
  RC_ASSERT(RepairJson(LibrarysJsonOf(item)) == LibrarysJsonOf(item));
}

TEST(JsonParser, DoesNotTakeAFaultyBudgetForNone) {
  constexpr Key kKeys[] = {{"budget"}};
  for (const char* budget :
       {R"({"word": 5})", R"({"words": 5, "ratio": 0.5})", R"({"words": 2.5})",
        R"({"words": 1e12})", R"({"words": "many"})", "50"}) {
    v1::SummarizeRequest request;
    EXPECT_THROW(
        ParseJson(fmt::format(R"({{"budget": {}}})", budget), kKeys, request),
        Failure)
        << budget;
  }
}

TEST(Printable, LeavesATerminalNothingToObey) {
  EXPECT_EQ(Printable("a\x1b[2Jb\xc2\x9b"
                      "c\xff\r\né\t"),
            "a\uFFFD[2Jb\uFFFDc\uFFFD\né\t");
}

}  // namespace
}  // namespace pith::client
