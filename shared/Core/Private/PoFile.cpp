#include "PoFile.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Internal/Log.h>

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <absl/strings/match.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>

#include <utility>

namespace Troupe
{
namespace
{
class FPoParser
{
public:
    std::vector<FPoEntry> Parse(absl::string_view Text)
    {
        for (const absl::string_view Each : absl::StrSplit(Text, Text.find('\n') != Text.npos ? '\n' : '\r'))
        {
            ++Line;
            ReadLine(absl::StripAsciiWhitespace(Each));
        }
        EndEntry();
        return std::move(Entries);
    }

private:
    /// The last part of the entry that has begun.
    enum class EPart : uint8
    {
        None,
        Context,
        Source,
        Translation,
    };

    void Require(bool bHolds, const char* Fault) const
    {
        if (!bHolds)
        {
            throw FError("line " + std::to_string(Line) + ": " + Fault);
        }
    }

    void ReadLine(absl::string_view Text)
    {
        Require(IsValidUtf8({Text.data(), Text.size()}), "this is not UTF-8");
        if (absl::StartsWith(Text, "#"))
        {
            // The flags above an obsolete entry are its own.
            bNextIsFuzzy |= absl::StartsWith(Text, "#,") && absl::StrContains(Text, "fuzzy");
            bNextIsFuzzy &= !absl::StartsWith(Text, "#~");
        }
        else if (!Text.empty())
        {
            const size_t Quote = std::min(Text.find('"'), Text.size());
            if (Quote > 0)
            {
                BeginPart(absl::StripAsciiWhitespace(Text.substr(0, Quote)));
            }
            Require(Target != nullptr, "expected msgctxt or msgid");
            *Target += Unquote(Text.substr(Quote));
        }
    }

    void BeginPart(absl::string_view Keyword)
    {
        if (Keyword == "msgctxt" || Keyword == "msgid")
        {
            if (Keyword == "msgctxt" || Part != EPart::Context)
            {
                EndEntry();
                Entry = {.Line = Line};
                bFuzzy = std::exchange(bNextIsFuzzy, false);
            }
            Part = Keyword == "msgid" ? EPart::Source : EPart::Context;
            Target = Keyword == "msgid" ? &Entry.Source : &Entry.Context;
        }
        else if (Keyword == "msgstr" || Keyword == "msgstr[0]")
        {
            Require(Part == EPart::Source, "this msgstr has no msgid");
            Part = EPart::Translation;
            Target = &Entry.Translation;
        }
        else
        {
            Require(Keyword == "msgid_plural" || absl::StartsWith(Keyword, "msgstr["),
                    "expected msgctxt, msgid, msgstr or a comment");
            Target = &Unused;
        }
    }

    void EndEntry()
    {
        Require(Part == EPart::None || Part == EPart::Translation, "the entry before this has no msgstr");
        if (!bFuzzy && !Entry.Source.empty() && !Entry.Translation.empty())
        {
            Entries.push_back(Entry);
        }
    }

    std::string Unquote(absl::string_view Text) const
    {
        size_t End = 1;
        while (End < Text.size() && Text[End] != '"')
        {
            End += Text[End] == '\\' ? 2 : 1;
        }
        Require(End + 1 == Text.size(), "expected one string in double quotes");
        std::string Result;
        Require(absl::CUnescape(Text.substr(1, End - 1), &Result), "a backslash starts no known escape");
        return Result;
    }

    std::vector<FPoEntry> Entries;
    FPoEntry Entry;
    EPart Part = EPart::None;
    /// What a string on a line of its own continues.
    std::string* Target = nullptr;
    std::string Unused;
    int Line = 0;
    bool bFuzzy = false;
    bool bNextIsFuzzy = false;
};
}

std::vector<FPoEntry> ParsePo(std::string_view Text)
{
    return FPoParser().Parse(absl::StripPrefix({Text.data(), Text.size()}, "\xEF\xBB\xBF"));
}
}
