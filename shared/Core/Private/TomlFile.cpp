#include <Troupe/Internal/TomlFile.h>

#include <Troupe/Core/Error.h>

#include <absl/strings/ascii.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>

namespace Troupe
{
std::string ReadFileStart(const std::string& Path, size_t MaxBytes)
{
    std::ifstream File(Path, std::ios::binary);
    std::string Text;
    for (std::array<char, 16384> Block{}; File && Text.size() < MaxBytes;)
    {
        File.read(Block.data(), static_cast<std::streamsize>(std::min(Block.size(), MaxBytes - Text.size())));
        Text.append(Block.data(), static_cast<size_t>(File.gcount()));
    }
    if (!File && !File.eof())
    {
        throw FError("cannot read " + Path + ": " + std::strerror(errno));
    }
    return Text;
}

std::optional<size_t> FindLineOfTooManyDots(std::string_view Text)
{
    constexpr size_t MaxDots = 100;
    size_t Line = 1;
    size_t Dots = 0;
    // Keys can be digits too, but of two dots in a row of those, one counts.
    bool bInFraction = false;
    for (size_t Index = 0; Index < Text.size(); ++Index)
    {
        const char Byte = Text[Index];
        const bool bPoint = Byte == '.' && !bInFraction && Index > 0 && Index + 1 < Text.size() &&
                            absl::ascii_isdigit(Text[Index - 1]) && absl::ascii_isdigit(Text[Index + 1]);
        bInFraction = bPoint || (bInFraction && (absl::ascii_isalnum(Byte) || Byte == '_' || Byte == '-'));
        Line += Byte == '\n' ? 1 : 0;
        Dots = Byte == '\n' ? 0 : Dots + (Byte == '.' && !bPoint ? 1 : 0);
        if (Dots > MaxDots)
        {
            return Line;
        }
    }
    return std::nullopt;
}
}
