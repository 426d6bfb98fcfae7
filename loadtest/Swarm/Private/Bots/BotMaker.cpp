#include "Bots/BotMaker.h"

#include <Troupe/Transport/Ticket.h>
#include <Troupe/Transport/Transport.h>

#include <ctime>

namespace Troupe
{
FBot FBotMaker::Make()
{
    constexpr int64 TicketSeconds = 24 * 3600;
    const int32 Index = NextIndex++;
    // Runs whose seeds are neighbours must not share their bots' seeds.
    const uint64 Seed = Settings.Seed * 1'000'003 + Index;

    FClientSettings Client = Settings.Client;
    Client.Name += std::to_string(Index);
    Client.bTypedMirrors = false;
    if (Client.Link)
    {
        Client.Link->Seed = Seed;
    }
    if (!Settings.TicketKeyFile.empty())
    {
        Client.Ticket = MintTicket(Settings.TicketKeyFile, Client.Name, std::time(nullptr) + TicketSeconds);
    }
    return {Client, Connect(Client), Settings.Games, Index, static_cast<int32>(Seed)};
}
}
