#include <Troupe/Core/Name.h>
#include <Troupe/Core/Rotator.h>
#include <Troupe/Core/Value.h>

#include "ErrorOf.h"

#include <gtest/gtest.h>

using namespace std::string_view_literals;
using Troupe::FValue;

namespace
{
static_assert(!std::is_constructible_v<FValue, int32*>);

std::string ParseErrorOf(std::string_view Json)
{
    return ErrorOf([Json] { FValue::FromJson(Json); });
}
}

TEST(Value, TakesItsKindFromTheArgument)
{
    const FValue All = FValue::Array({nullptr, true, int8{-1}, UINT64_MAX, 0.5f, 2.0, "a", "b"sv, std::string("c"),
                                      FString("d"), FName("e"), NAME_None});
    EXPECT_EQ(All.ToJson(), R"([null,true,-1,18446744073709551615,0.5,2.0,"a","b","c","d","e","None"])");
    EXPECT_EQ(All[0].GetKind(), FValue::EKind::Null);
    EXPECT_EQ(All[3].GetKind(), FValue::EKind::Integer);
    EXPECT_EQ(All[5].GetKind(), FValue::EKind::Float);
    EXPECT_EQ(FValue(FVector(1, 2, 3)).ToJson(), R"({"X":1.0,"Y":2.0,"Z":3.0})");
    EXPECT_EQ(FValue(FRotator(1, 2, 3)).ToJson(), R"({"Pitch":1.0,"Yaw":2.0,"Roll":3.0})");
}

TEST(Value, ConvertsNumbersThatFit)
{
    EXPECT_EQ(FValue(7u).AsInt64(), 7);
    EXPECT_EQ(FValue(7).AsUInt64(), 7u);
    EXPECT_EQ(FValue(-7).AsDouble(), -7);
    EXPECT_EQ(FValue(-0x1p63).AsInt64(), INT64_MIN);
    EXPECT_EQ(FValue(0x1p63).AsUInt64(), uint64{1} << 63);
    EXPECT_THROW(FValue(0x1p63).AsInt64(), Troupe::FError);
    EXPECT_THROW(FValue(0x1p64).AsUInt64(), Troupe::FError);
    EXPECT_THROW(FValue(UINT64_MAX).AsInt64(), Troupe::FError);
    EXPECT_THROW(FValue(std::nan("")).AsInt64(), Troupe::FError);
}

TEST(Value, ErrorsSayWhatWasFound)
{
    EXPECT_EQ(ErrorOf([] { FValue(1.5).AsInt64(); }), "expected a signed 64-bit integer, found 1.5");
    EXPECT_EQ(ErrorOf([] { FValue(-1).AsUInt64(); }), "expected an unsigned 64-bit integer, found -1");
    EXPECT_EQ(ErrorOf([] { FValue("a\n").AsDouble(); }), R"(expected a number, found the string "a\n")");
    EXPECT_EQ(ErrorOf([] { FValue(1).AsBool(); }), "expected a boolean, found 1");
    EXPECT_EQ(ErrorOf([] { FValue().AsString(); }), "expected a string, found null");
    EXPECT_EQ(ErrorOf([] { FValue::Array({})["X"]; }), "expected an object, found an array");
    EXPECT_EQ(ErrorOf([] { FValue::Array({})[0]; }), "index 0 is out of range for size 0");
    EXPECT_EQ(ErrorOf([] { FValue(FVector{})["x"]; }), R"(the object has no member "x")");
    EXPECT_LT(ErrorOf([] { FValue(std::string(9999, 'a')).AsArray(); }).size(), 100u);
}

TEST(Value, ComparesNumbersByExactValue)
{
    EXPECT_TRUE(FValue(1) == 1u);
    EXPECT_TRUE(FValue(1) == 1.0);
    EXPECT_FALSE(FValue(1) == true);
    EXPECT_FALSE(FValue(-1) == UINT64_MAX);
    EXPECT_FALSE(FValue((int64{1} << 53) + 1) == 0x1p53);
    EXPECT_FALSE(FValue("a") == "A");
    EXPECT_TRUE(FValue(FVector(1, 2, 3)) == FValue::FromJson(R"({"X": 1, "Y": 2, "Z": 3})"));
}

TEST(Value, MayBeAssignedItsOwnPart)
{
    FValue Value = FValue::FromJson(R"({"Inner": [1, 2]})");
    Value = Value["Inner"];
    EXPECT_EQ(Value.ToJson(), "[1,2]");
}

TEST(ValueJson, KeepsOrderAndPrecision)
{
    const std::string Json = R"({"z":[-9223372036854775808,18446744073709551615,0.1,{}],"a":{"金":"\u0000"},"":[]})";
    const FValue Value = FValue::FromJson(Json);
    EXPECT_EQ(Value.ToJson(), Json);
    EXPECT_EQ(Value["a"]["金"].AsString(), "\0"sv);
    EXPECT_EQ(Value.Find("b"), nullptr);
}

TEST(ValueJson, ReadsABomAndCrlf)
{
    EXPECT_EQ(FValue::FromJson("\xef\xbb\xbf[1,\r\n2]\r\n").ToJson(), "[1,2]");
}

TEST(ValueJson, WritesOnePrintableLine)
{
    EXPECT_EQ(FValue("\n\x1b\x7f\u009b\u2028\"\\").ToJson(), R"("\n\u001b\u007f\u009b\u2028\"\\")");
    EXPECT_EQ(FValue::Object({{"a\xff", 1}}).ToJson(), "{\"a\ufffd\":1}");
    EXPECT_EQ(FValue::Array({NAN, INFINITY, -INFINITY}).ToJson(), R"(["NaN","Infinity","-Infinity"])");
}

TEST(ValueJson, RefusesBadInputInOneShortLine)
{
    EXPECT_TRUE(ParseErrorOf("[1,\n?]").starts_with("invalid JSON: parse error at line 2, column 1"));
    EXPECT_EQ(ParseErrorOf(R"({"a\n":1,"b":2,"a\n":3})"), R"(invalid JSON: an object repeats the name "a\n")");
    EXPECT_EQ(ParseErrorOf("1\0 2"sv), "invalid JSON: a NUL at byte 1");
    EXPECT_LT(ParseErrorOf('"' + std::string(9999, 'a')).size(), 250u);
    for (const char* Json : {"", "1 2", "[", "1e999", "\"\xff\"", R"("\ud800")"})
    {
        EXPECT_TRUE(ParseErrorOf(Json).starts_with("invalid JSON: ")) << Json;
    }
}

TEST(ValueJson, LimitsNesting)
{
    const auto Nest = [](size_t Depth) { return std::string(Depth, '[') + std::string(Depth, ']'); };
    EXPECT_EQ(FValue::FromJson(Nest(FValue::MaxJsonDepth)).ToJson(), Nest(FValue::MaxJsonDepth));
    EXPECT_EQ(ParseErrorOf(Nest(FValue::MaxJsonDepth + 1)), "invalid JSON: nested deeper than 128 levels");
}
