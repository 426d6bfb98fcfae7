#include <ArenaBot.h>
#include <ArenaHud.h>
#include <ArenaMode.h>
#include <CrowdBot.h>
#include <CrowdMode.h>
#include <Troupe/Internal/Games.h>

Troupe::FLinkedGames Troupe::GetLinkedGames()
{
    return {.Games = {{"arena", AArenaMode::StaticClass(), UArenaBot::StaticClass(), UArenaHud::StaticClass()},
                      {"crowd", ACrowdMode::StaticClass(), UCrowdBot::StaticClass()}},
            .bOfferChoice = true};
}
