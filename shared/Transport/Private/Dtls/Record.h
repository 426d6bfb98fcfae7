#pragma once

#include <Troupe/Internal/Bytes.h>

#include <optional>

namespace Troupe
{
/// What is left of IPv6's guaranteed 1,280 bytes after its header and UDP's.
inline constexpr size_t MaxDatagramBytes = 1232;

enum class ERecordType : uint8
{
    ChangeCipher = 20,
    Alert = 21,
    Handshake = 22,
    Message = 23,
};

/// One whole DTLS 1.2 record (RFC 6347, 4.1), seen from outside: nothing here is authenticated.
class FRecord
{
public:
    static constexpr size_t HeaderBytes = 13;

    /// Splits the first record off, unless what is there is cut short or could belong to no session of ours.
    static std::optional<FRecord> Take(FBytesView& Datagram)
    {
        if (Datagram.size() <= HeaderBytes)
        {
            return std::nullopt;
        }
        const auto Type = static_cast<ERecordType>(Datagram[0]);
        const size_t Version = ReadWord(Datagram, 1);
        const size_t Epoch = ReadWord(Datagram, 3);
        const size_t Size = HeaderBytes + ReadWord(Datagram, 11);
        const bool bPlain = Epoch == 0 && Type >= ERecordType::ChangeCipher && Type <= ERecordType::Handshake &&
                            (Version == Dtls12 || Version == Dtls10);
        const bool bSealed =
            Epoch == 1 && Type >= ERecordType::Alert && Type <= ERecordType::Message && Version == Dtls12;
        if (!(bPlain || bSealed) || Size == HeaderBytes || Size > Datagram.size())
        {
            return std::nullopt;
        }
        const FRecord Record(Datagram.first(Size));
        Datagram = Datagram.subspan(Size);
        return Record;
    }

    /// Splits as many records as fit in one datagram off a run that a session of ours wrote.
    static FBytesView TakeDatagram(FBytesView& Records)
    {
        size_t Size = Records.size();
        if (Size > MaxDatagramBytes)
        {
            size_t Next = HeaderBytes + ReadWord(Records, 11);
            do
            {
                Size = Next;
                Next += Next < Records.size() ? HeaderBytes + ReadWord(Records, Next + 11) : MaxDatagramBytes;
            } while (Next <= MaxDatagramBytes);
        }
        const FBytesView Datagram = Records.first(Size);
        Records = Records.subspan(Size);
        return Datagram;
    }

    FBytesView GetBytes() const { return Bytes; }
    size_t GetBodySize() const { return Bytes.size() - HeaderBytes; }
    ERecordType GetType() const { return static_cast<ERecordType>(Bytes[0]); }
    /// Renegotiation is off, so there is one epoch in the clear and one under the cipher.
    bool IsSealed() const { return Bytes[4] == 1; }

    /// The random value that tells one client's attempt from the next. Empty unless the record starts a ClientHello.
    FBytesView GetHelloRandom() const
    {
        constexpr size_t FragmentOffsetAt = HeaderBytes + 6;
        constexpr size_t RandomAt = HeaderBytes + 14;
        constexpr size_t RandomBytes = 32;
        const bool bHello = !IsSealed() && GetType() == ERecordType::Handshake &&
                            Bytes.size() >= RandomAt + RandomBytes && Bytes[HeaderBytes] == ClientHello &&
                            Bytes[FragmentOffsetAt] == 0 && ReadWord(Bytes, FragmentOffsetAt + 1) == 0;
        return bHello ? Bytes.subspan(RandomAt, RandomBytes) : FBytesView();
    }

private:
    /// Hellos carry the older version in their record, for the sake of older peers.
    static constexpr size_t Dtls10 = 0xFEFF;
    static constexpr size_t Dtls12 = 0xFEFD;
    static constexpr uint8 ClientHello = 1;

    explicit FRecord(FBytesView InBytes) : Bytes(InBytes) {}

    static size_t ReadWord(FBytesView From, size_t At) { return size_t{From[At]} << 8 | From[At + 1]; }

    FBytesView Bytes;
};
}
