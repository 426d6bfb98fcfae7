#pragma once

#include <Troupe/World/PlayerController.h>

#include <vector>

namespace Troupe
{
struct FBelonging
{
    AActor* Actor = nullptr;
    /// The nearest saved actor through which it is the player's. None for the controller.
    FActorId Holder{};
};

/// The saved actors that come and go with a player: its controller, its pawn and all that those own, holders first.
std::vector<FBelonging> GetBelongings(APlayerController& Player);
}
