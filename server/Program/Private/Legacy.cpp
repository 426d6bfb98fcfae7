#include "Legacy.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Core/Value.h>

#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cstring>

namespace Troupe
{
namespace
{
constexpr const char* LegacyVariable = "TROUPE_RELOAD";
}

std::string FLegacy::ToVariable() const
{
    return std::string(LegacyVariable) + '=' +
           FValue::Object({{"trial", bTrial},
                           {"state", State},
                           {"listen", Listen},
                           {"ws", WebSocketListen},
                           {"admin", AdminListen},
                           {"data", DataDirectory},
                           {"zone", Zone},
                           {"seconds_left", SecondsLeft ? FValue(*SecondsLeft) : FValue()}})
               .ToJson();
}

std::optional<FLegacy> FLegacy::Receive()
{
    const char* Text = std::getenv(LegacyVariable);
    if (Text == nullptr)
    {
        return std::nullopt;
    }
    try
    {
        const FValue Told = FValue::FromJson(Text);
        unsetenv(LegacyVariable);
        return FLegacy{Told["trial"].AsBool(),
                       static_cast<int>(Told["state"].AsInt64()),
                       Told["listen"].AsString(),
                       Told["ws"].AsString(),
                       Told["admin"].AsString(),
                       Told["seconds_left"].IsNull() ? std::nullopt : std::optional(Told["seconds_left"].AsDouble()),
                       Told["data"].AsString(),
                       Told["zone"].AsString()};
    }
    catch (const FError&)
    {
        // Not ours, so it gets the warning of any unknown variable.
        return std::nullopt;
    }
}

FMemoryFile::FMemoryFile(FBytesView Bytes) : FMemoryFile(memfd_create("troupe-reload", MFD_CLOEXEC))
{
    while (Descriptor < 0 || !Bytes.empty())
    {
        const ssize_t Written = Descriptor < 0 ? -1 : write(Descriptor, Bytes.data(), Bytes.size());
        if (Written < 0)
        {
            throw FError(std::string("cannot keep the state in memory: ") + std::strerror(errno));
        }
        Bytes = Bytes.subspan(Written);
    }
}

FMemoryFile::~FMemoryFile()
{
    close(Descriptor);
}

std::string FMemoryFile::Read() const
{
    std::string Text;
    std::array<char, 1 << 16> Block{};
    for (ssize_t Count = 0;
         (Count = pread(Descriptor, Block.data(), Block.size(), static_cast<off_t>(Text.size()))) > 0;)
    {
        Text.append(Block.data(), Count);
    }
    return Text;
}
}
