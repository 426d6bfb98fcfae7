#include <Troupe/Core/Value.h>
#include <Troupe/Internal/Log.h>

#include <gtest/gtest.h>

#include <thread>

using namespace std::string_view_literals;
using namespace Troupe;

TEST(Printable, LeavesOrdinaryTextInAnyScript)
{
    EXPECT_EQ(Printable("C:\\é 金 שלום 🎲 {}%s"), "C:\\é 金 שלום 🎲 {}%s");
}

TEST(Printable, EscapesWhatCouldForgeALineOrCommandATerminal)
{
    EXPECT_EQ(Printable("a\r\n\t\0\x1b[2J\x7f"sv), R"(a\r\n\t\u0000\u001b[2J\u007f)");
    EXPECT_EQ(Printable("\u0085\u009b\u2028\u202e\u202c"), R"(\u0085\u009b\u2028\u202e\u202c)");
    EXPECT_EQ(Printable("\x9b \xe2\x82 é"), R"(\x9b \xe2\x82 é)");
}

TEST(Utf8, AcceptsEachLengthUpToItsLimits)
{
    EXPECT_TRUE(IsValidUtf8("\0\x7f\u0080\u07ff\u0800\ud7ff\ue000\uffff\U00010000\U0010ffff"sv));
}

TEST(Utf8, RefusesStrayTruncatedOverlongSurrogateAndOversizedSequences)
{
    for (const char* Text : {"\x80", "\xff", "\xc3", "\xe2\x82z", "\xc1\xbf", "\xe0\x9f\xbf", "\xf0\x8f\xbf\xbf",
                             "\xed\xa0\x80", "\xed\xbf\xbf", "\xf4\x90\x80\x80", "\xf8\x88\x80\x80\x80"})
    {
        EXPECT_FALSE(IsValidUtf8(Text)) << Printable(Text);
    }
}

TEST(Log, WritesOneEscapedLineToStandardError)
{
    testing::internal::CaptureStderr();
    Log(ELogLevel::Warning, "{} %v\nforged");
    const std::string Output = testing::internal::GetCapturedStderr();
    EXPECT_TRUE(Output.ends_with(": {} %v\\nforged\n")) << Output;
    EXPECT_NE(Output.find("warning"), std::string::npos);
}

TEST(Log, AsJsonGivesBackTheMessageFromALineThatIsSafeToPrint)
{
    const std::string Message = "\"}\n{\"level\":\"error\"} \\n %v \x1b[2J\u009b\u2028 金";
    SetLogFormat(ELogFormat::Json);
    testing::internal::CaptureStderr();
    Log(ELogLevel::Warning, Message + "\xff");
    const std::string Output = testing::internal::GetCapturedStderr();
    SetLogFormat(ELogFormat::Text);

    EXPECT_EQ(Printable(Output), Output.substr(0, Output.size() - 1) + "\\n");
    const FValue Line = FValue::FromJson(Output);
    EXPECT_EQ(Line["message"].AsString(), Message + "\ufffd");
    EXPECT_EQ(Line["level"].AsString(), "warning");
    EXPECT_EQ(Line["time"].AsString().size(), "2000-01-01T00:00:00.000Z"sv.size());
}

TEST(Log, DropsMessagesBelowTheLevel)
{
    const FLogCapture Capture;
    Log(ELogLevel::Debug, "dropped");
    SetLogLevel(ELogLevel::Debug);
    Log(ELogLevel::Debug, "kept");
    SetLogLevel(ELogLevel::Info);
    EXPECT_EQ(Capture.GetLines(), std::vector<std::string>{"kept"});
}

TEST(Log, TheNewestCaptureCollectsFromEveryThread)
{
    const FLogCapture Outer;
    {
        const FLogCapture Inner;
        std::thread([] { Log(ELogLevel::Error, "from a thread"); }).join();
        EXPECT_TRUE(Inner.Contains("a thread"));
    }
    Log(ELogLevel::Info, "afterwards");
    EXPECT_TRUE(Outer.Contains("afterwards"));
    EXPECT_FALSE(Outer.Contains("a thread"));
}
