#include "Loopback.h"

namespace Troupe
{
namespace
{
using UdpClientDrops = FLoopbackTest;

TEST_F(UdpClientDrops, CountsWhatTheKernelThrewAwayEvenAfterTheSocketHasGone)
{
    Listen();
    FRelay& Relay = AddRelay();
    IClientTransport& Client = *Join({.Connect = Relay.GetAddress()}).Transport;
    EXPECT_EQ(Client.CountKernelDrops(), 0U);

    const FBytes Junk(60'000);
    for (int32 Count = 0; Count < 700 && Client.CountKernelDrops() == 0; ++Count)
    {
        Relay.SendToClient(Junk);
    }
    const uint64 Drops = Client.CountKernelDrops();
    EXPECT_GT(Drops, 0U);
    Client.Close();
    EXPECT_EQ(Client.CountKernelDrops(), Drops);
}
}
}
