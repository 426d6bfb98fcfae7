#pragma once

#include <Troupe/Internal/CommandLine.h>

#include <Troupe/Internal/Nearest.h>

#include <algorithm>
#include <deque>
#include <map>

namespace Troupe
{
enum class ESettingKind : uint8
{
    Text,
    Number,
    /// Its flag takes no value, and stands for "true".
    Switch,
    /// Any number of NAME=VALUE.
    Assignments
};

/// From the weakest to the strongest.
enum class ESettingSource : uint8
{
    File,
    Variable,
    Flag
};

struct FGivenValue
{
    /// What an error about it starts with.
    std::string Origin;
    std::string Text;
};

/// One flag, with the variable and the key in a file that stand for it.
struct FSetting
{
    void Give(ESettingSource Source, std::string Origin, std::string Text)
    {
        Given.emplace(Source, FGivenValue{std::move(Origin), std::move(Text)});
    }

    /// The flag without its dashes.
    std::string Key;
    ESettingKind Kind = ESettingKind::Text;
    FCommandLine::FReader Read;
    bool bAllowedInFile = true;
    std::multimap<ESettingSource, FGivenValue> Given;
};

struct FSettingList
{
    FSetting* Find(std::string_view Key)
    {
        const auto Found = std::ranges::find(All, Key, &FSetting::Key);
        return Found != All.end() ? &*Found : nullptr;
    }

    std::string FindNearestKey(std::string_view Text) const
    {
        std::vector<std::string> Keys(All.size());
        std::ranges::transform(All, Keys.begin(), &FSetting::Key);
        return FindNearest(Text, Keys);
    }

    /// In order of declaration. None ever moves.
    std::deque<FSetting> All;
};
}
