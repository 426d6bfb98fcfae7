#include "Dtls/Footprint.h"

#include <Troupe/Internal/Prefetch.h>

#include <algorithm>
#include <sys/uio.h>
#include <unistd.h>
#include <vector>

namespace Troupe
{
namespace
{
enum EUse : uint8
{
    Opening = 1,
    Sealing = 2,
    Either = Opening | Sealing,
};

/// Bytes of the block that is found from the SSL by following the pointers at these offsets. 0 is no step.
struct FHotRange
{
    EUse Use = Either;
    std::array<uint16, 2> Path{};
    uint16 First = 0;
    uint16 Last = 0;
};

constexpr uint16 BioField = 16;
constexpr uint16 TimerField = 1208;
constexpr uint16 ReadCipherField = 2120;
constexpr uint16 ReadDigestField = 2144;
constexpr uint16 WriteCipherField = 2168;
constexpr uint16 WriteDigestField = 2192;
constexpr uint16 SessionField = 2328;
constexpr uint16 ReadBufferField = 3192;
constexpr uint16 WriteBufferField = 3240;
constexpr uint16 RecordLayerField = 7456;
constexpr uint16 KeysInCipher = 168;

// Found by single-stepping SSL_read and SSL_write with the heap protected.
constexpr FHotRange HotRanges[] = {
    {Either, {}, 0, 169},
    {Either, {}, 408, 440},
    {Either, {}, 1208, 1216},
    {Either, {}, 1344, 1344},
    {Either, {}, 2120, 2192},
    {Either, {}, 2328, 2328},
    {Either, {}, 2536, 2584},
    {Either, {}, 3168, 3272},
    {Either, {}, 7336, 7456},
    {Either, {BioField}, 8, 104},
    {Either, {SessionField}, 872, 872},
    {Either, {RecordLayerField}, 0, 80},

    {Opening, {}, 4780, 4848},
    {Opening, {TimerField}, 496, 504},
    {Opening, {RecordLayerField, 48}, 0, 0},
    {Opening, {RecordLayerField, 64}, 0, 0},
    {Opening, {RecordLayerField, 80}, 0, 0},
    {Opening, {ReadBufferField}, 0, 112},
    {Opening, {ReadDigestField}, 0, 0},
    {Opening, {ReadCipherField}, 0, 16},
    {Opening, {ReadCipherField}, KeysInCipher, KeysInCipher},
    {Opening, {ReadCipherField, KeysInCipher}, 16, 472},
    {Opening, {ReadCipherField, KeysInCipher}, 600, 944},

    {Sealing, {WriteDigestField}, 0, 0},
    {Sealing, {WriteCipherField}, 0, 16},
    {Sealing, {WriteCipherField}, KeysInCipher, KeysInCipher},
    {Sealing, {WriteCipherField, KeysInCipher}, 16, 472},
    {Sealing, {WriteCipherField, KeysInCipher}, 600, 944},
    {Sealing, {WriteBufferField}, 0, 448},
};

/// Through the kernel, which gives null for a wrong guess where a plain read might crash.
const char* PeekAtPointer(const char* Block, uint16 Offset)
{
    const char* Pointer = nullptr;
    const iovec To{static_cast<void*>(&Pointer), sizeof Pointer};
    const iovec From{const_cast<char*>(Block) + Offset, sizeof Pointer};
    return process_vm_readv(getpid(), &To, 1, &From, 1, 0) == sizeof Pointer ? Pointer : nullptr;
}

FFootprint::FLines FindLines(const SSL& Ssl, bool bLayoutKnown, FBytesView Owner, EUse Use)
{
    std::vector<const void*> Found;
    const auto GetPage = [](const void* Line) { return reinterpret_cast<uintptr_t>(Line) / 4096; };
    const auto Add = [&](const void* Line)
    {
        if (std::ranges::count(Found, Line) == 0)
        {
            Found.insert(std::ranges::count(Found, GetPage(Line), GetPage) == 0 ? Found.begin() : Found.end(), Line);
        }
    };
    ForEachCacheLine(Owner.data(), Owner.size(), Add);
    for (const FHotRange& Range : std::span(HotRanges).first(bLayoutKnown ? std::size(HotRanges) : 1))
    {
        const char* Block = (Range.Use & Use) != 0 ? reinterpret_cast<const char*>(&Ssl) : nullptr;
        for (const uint16 Offset : Range.Path)
        {
            Block = Block != nullptr && Offset != 0 ? PeekAtPointer(Block, Offset) : Block;
        }
        ForEachCacheLine(Block != nullptr ? Block + Range.First : nullptr, Range.Last - Range.First + 1, Add);
    }

    FFootprint::FLines Lines{};
    Found.resize(Lines.size(), Found.front());
    std::ranges::copy(Found, Lines.begin());
    return Lines;
}
}

FFootprint::FFootprint(const SSL& Ssl, FBytesView Owner)
{
    const auto Holds = [&](uint16 Field, const void* Pointer)
    { return PeekAtPointer(reinterpret_cast<const char*>(&Ssl), Field) == Pointer; };
    const bool bLayoutKnown = Holds(BioField, SSL_get_rbio(&Ssl)) && Holds(SessionField, SSL_get_session(&Ssl));
    ToOpen = FindLines(Ssl, bLayoutKnown, Owner, Opening);
    ToSeal = FindLines(Ssl, bLayoutKnown, Owner, Sealing);
}
}
