#include <Troupe/Internal/Nearest.h>

#include <absl/strings/ascii.h>

#include <algorithm>
#include <utility>

namespace Troupe
{
namespace
{
constexpr size_t MaxComparedBytes = 128;

/// Without case and separators, so that tick-rate, tick_rate and TickRate are the same.
std::string Simplify(std::string_view Text)
{
    std::string Letters = absl::AsciiStrToLower(std::string(Text.substr(0, MaxComparedBytes)));
    std::erase_if(Letters, [](char Letter) { return absl::ascii_ispunct(Letter); });
    return Letters;
}

/// From 0 to 1: the share of their letters that the two have in the same order. An edit distance would favour short
/// names, and so miss a word that was added or left out.
double GetLikeness(const std::string& A, const std::string& B)
{
    std::vector<size_t> Common(B.size() + 1);
    for (const char Letter : A)
    {
        size_t Diagonal = 0;
        for (size_t Index = 1; Index <= B.size(); ++Index)
        {
            const size_t Longest = Letter == B[Index - 1] ? Diagonal + 1 : std::max(Common[Index], Common[Index - 1]);
            Diagonal = std::exchange(Common[Index], Longest);
        }
    }
    return 2.0 * Common.back() / std::max<size_t>(A.size() + B.size(), 1);
}
}

const std::string& FindNearest(std::string_view Text, const std::vector<std::string>& Names)
{
    const std::string Wanted = Simplify(Text);
    return *std::ranges::max_element(Names, {},
                                     [&](const std::string& Name) { return GetLikeness(Wanted, Simplify(Name)); });
}
}
