#include <Troupe/Internal/Games.h>

Troupe::FLinkedGames Troupe::GetLinkedGames()
{
    return {};
}
