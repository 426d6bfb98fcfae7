#include "Variables.h"

#include <Troupe/Internal/Log.h>

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include <unistd.h>

namespace Troupe
{
namespace
{
constexpr absl::string_view VariablePrefix = "TROUPE_";

std::string GetVariableName(const std::string& Key)
{
    return absl::StrCat(VariablePrefix, absl::AsciiStrToUpper(absl::StrReplaceAll(Key, {{"-", "_"}})));
}

/// For a Service named troupe or troupe-*, Kubernetes sets TROUPE_SERVICE_HOST, TROUPE_SERVICE_PORT and the like,
/// TROUPE_PORT=udp://10.0.0.1:7777, and a few that start with TROUPE_PORT_7777_UDP.
bool IsServiceLink(const std::string& Name, const std::string& Value)
{
    return absl::StrContains(Name, "_SERVICE_") || absl::StrContains(Name, "_PORT_") ||
           (Name.ends_with("_PORT") && absl::StrContains(Value, "://"));
}
}

void ReadVariables(FSettingList& Settings)
{
    for (FSetting& Setting : Settings.All)
    {
        const std::string Name = GetVariableName(Setting.Key);
        const char* Value = std::getenv(Name.c_str());
        if (Value != nullptr && Setting.Kind == ESettingKind::Assignments)
        {
            for (const absl::string_view Each : absl::StrSplit(Value, absl::ByAnyChar(";\n"), absl::SkipWhitespace()))
            {
                Setting.Give(ESettingSource::Variable, Name, std::string(absl::StripAsciiWhitespace(Each)));
            }
        }
        else if (Value != nullptr)
        {
            // A secret that was made from a file, or a line of a CRLF .env file, ends in what nobody meant.
            Setting.Give(ESettingSource::Variable, Name, std::string(absl::StripAsciiWhitespace(Value)));
        }
    }
}

void WarnOfUnknownVariables(const FSettingList& Settings)
{
    for (char** Entry = environ; *Entry != nullptr; ++Entry)
    {
        const std::pair<std::string, std::string> Variable = absl::StrSplit(*Entry, absl::MaxSplits('=', 1));
        const std::string& Name = Variable.first;
        // TROUPE_BIN is for Troupe's scripts.
        if (!absl::StartsWith(Name, VariablePrefix) || Name == "TROUPE_BIN" || IsServiceLink(Name, Variable.second))
        {
            continue;
        }
        const std::string Nearest = GetVariableName(Settings.FindNearestKey(Name.substr(VariablePrefix.size())));
        if (Nearest != Name)
        {
            Log(ELogLevel::Warning, absl::StrCat("ignoring ", Name, ", which is no setting; the nearest is ", Nearest));
        }
    }
}
}
