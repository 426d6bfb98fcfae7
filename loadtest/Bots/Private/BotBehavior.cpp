#include <Troupe/Bots/BotBehavior.h>

#include <Troupe/Core/Error.h>

namespace Troupe
{
FClient& UBotBehavior::GetClient() const
{
    if (BotClient == nullptr)
    {
        throw FError("a bot behaviour has no client before BeginPlay");
    }
    return *BotClient;
}
}
