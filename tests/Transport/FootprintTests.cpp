#include "Dtls/Footprint.h"
#include "Dtls/ServerContext.h"
#include "Dtls/Session.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <malloc.h>
#include <set>
#include <sys/uio.h>
#include <unistd.h>

namespace Troupe
{
namespace
{
/// Both ends of a session. A failure here means that OpenSSL has moved things, and the offsets need finding anew.
class Footprints : public testing::Test
{
protected:
    static constexpr size_t LineBytes = 64;

    void SetUp() override
    {
        if (OPENSSL_version_major() != 3 || OPENSSL_version_minor() != 0 || sizeof(void*) != 8)
        {
            GTEST_SKIP() << "the offsets are those of OpenSSL 3.0 on a 64-bit machine";
        }
        FBytes Up;
        FBytes Down;
        Client.Connect(Up);
        for (bool bAccepted = false; !bAccepted; Deliver(Client, Down, Up))
        {
            const FBytes Hello = std::exchange(Up, {});
            FBytesView Rest = Hello;
            bAccepted = Server.Listen(FRecord::Take(Rest).value(), Down) && Server.Accept(Down);
        }
        Deliver(Server, Up, Down);
        Deliver(Client, Down, Up);
        ASSERT_TRUE(Server.IsOpen() && Client.IsOpen());
        Footprint = FFootprint(Server.GetSsl(), {});
    }

    static void Deliver(FDtlsSession& To, FBytes& Records, FBytes& OutReply)
    {
        FPlaintext Plaintext;
        FBytesView Rest = Records;
        while (const std::optional<FRecord> Record = FRecord::Take(Rest))
        {
            To.Receive(*Record, Plaintext, OutReply);
        }
        Records.clear();
    }

    /// Through the kernel, since a line may reach past its block.
    static FBytes Peek(const void* Address, size_t Size)
    {
        FBytes Bytes(Size);
        const iovec To{Bytes.data(), Size};
        const iovec From{const_cast<void*>(Address), Size};
        EXPECT_EQ(process_vm_readv(getpid(), &To, 1, &From, 1, 0), static_cast<ssize_t>(Size));
        return Bytes;
    }

    /// How often the bytes occur in the lines, taken in order of address.
    static size_t Count(const FFootprint::FLines& Lines, FBytesView Wanted)
    {
        std::string All;
        for (const void* Line : std::set(Lines.begin(), Lines.end()))
        {
            std::ranges::copy(Peek(Line, LineBytes), std::back_inserter(All));
        }
        const std::string Text(Wanted.begin(), Wanted.end());
        size_t Found = 0;
        for (size_t At = All.find(Text); At != std::string::npos; At = All.find(Text, At + 1))
        {
            ++Found;
        }
        return Found;
    }

    /// The offsets at which the action changes the SSL outside the lines.
    std::vector<size_t> FindWritesOutside(const FFootprint::FLines& Lines, const std::function<void()>& Action)
    {
        auto* Ssl = reinterpret_cast<char*>(&Server.GetSsl());
        const FBytes Before = Peek(Ssl, malloc_usable_size(Ssl));
        Action();
        const FBytes After = Peek(Ssl, Before.size());
        EXPECT_NE(Before, After);
        std::vector<size_t> Offsets;
        for (size_t Offset = 0; Offset < Before.size(); ++Offset)
        {
            const void* Line = Ssl + Offset - reinterpret_cast<uintptr_t>(Ssl + Offset) % LineBytes;
            if (Before[Offset] != After[Offset] && std::ranges::count(Lines, Line) == 0)
            {
                Offsets.push_back(Offset);
            }
        }
        return Offsets;
    }

    static FBytesView GetNonce(const FBytes& Record) { return FBytesView(Record).subspan(FRecord::HeaderBytes, 8); }

    const FBytes Message{'a', ' ', 'p', 'l', 'a', 'i', 'n', ' ', 'm', 'e', 's', 's', 'a', 'g', 'e'};
    FBytesView Address = Message;
    const FServerContext ServerContext{FIdentity::Generate()};
    const TOpenSslPtr<SSL_CTX> ClientContext = MakeDtlsContext(DTLS_client_method());
    FDtlsSession Server{ServerContext.Get(), &Address};
    FDtlsSession Client{*ClientContext, nullptr};
    FFootprint Footprint;
};

TEST_F(Footprints, HoldWhatSealingWrites)
{
    FBytes Record;
    EXPECT_EQ(FindWritesOutside(Footprint.ToSeal, [&] { Server.Seal(Message, Record); }), std::vector<size_t>());
    EXPECT_EQ(Count(Footprint.ToSeal, Record), 1U) << "the write buffer";
    // The cipher has counted the last bytes on.
    EXPECT_GE(Count(Footprint.ToSeal, GetNonce(Record).first(6)), 3U) << "that, the cipher's nonce and its counter";
}

TEST_F(Footprints, HoldWhatOpeningWrites)
{
    FBytes Record;
    Client.Seal(Message, Record);
    FBytes Sent = Record;
    FBytes Reply;
    EXPECT_EQ(FindWritesOutside(Footprint.ToOpen, [&] { Deliver(Server, Sent, Reply); }), std::vector<size_t>());
    EXPECT_EQ(Count(Footprint.ToOpen, Message), 1U) << "the read buffer";
    EXPECT_GE(Count(Footprint.ToOpen, GetNonce(Record)), 3U) << "that, the cipher's nonce and its counter";
}
}
}
