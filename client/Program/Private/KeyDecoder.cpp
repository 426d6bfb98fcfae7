#include "KeyDecoder.h"

namespace Troupe
{
namespace
{
std::string NamePlainKey(char Byte)
{
    switch (Byte)
    {
    case '\t': return "Tab";
    case '\n':
    case '\r': return "Enter";
    default: return Byte >= ' ' && Byte <= '~' ? std::string(1, Byte) : std::string();
    }
}

std::string NameSequence(char LastByte)
{
    constexpr const char* Arrows[] = {"Up", "Down", "Right", "Left"};
    return LastByte >= 'A' && LastByte <= 'D' ? Arrows[LastByte - 'A'] : "";
}
}

std::vector<std::string> FKeyDecoder::Decode(std::string_view Bytes)
{
    std::vector<std::string> Keys;
    if (Bytes.empty() && Place == EPlace::AfterEscape)
    {
        Place = EPlace::Outside;
        Keys.emplace_back("Escape");
    }
    for (const char Byte : Bytes)
    {
        if (Byte == '\x1b')
        {
            Place = EPlace::AfterEscape;
        }
        else if (Place == EPlace::Outside)
        {
            Keys.push_back(NamePlainKey(Byte));
        }
        else if (Place == EPlace::AfterEscape)
        {
            Place = Byte == '[' || Byte == 'O' ? EPlace::InSequence : EPlace::Outside;
        }
        else if (Byte >= '@')
        {
            Place = EPlace::Outside;
            Keys.push_back(NameSequence(Byte));
        }
    }
    std::erase(Keys, "");
    return Keys;
}
}
