#include <CrowdBot.h>
#include <CrowdMode.h>
#include <Troupe/Internal/Games.h>

Troupe::FLinkedGames Troupe::GetLinkedGames()
{
    return {.Games = {{"crowd", ACrowdMode::StaticClass(), UCrowdBot::StaticClass()}}, .bOfferChoice = true};
}
