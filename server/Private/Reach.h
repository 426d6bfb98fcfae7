#pragma once

#include "ActorTable.h"

#include <Troupe/Internal/WorldAccess.h>

#include <algorithm>
#include <cmath>

namespace Troupe
{
/// What an actor's settings say about who sees it. Relevancy files it by this, and explains itself by this.
struct FReachRule
{
    explicit FReachRule(const AActor& Actor) : Source(Internal::FWorldAccess::GetRelevancySource(Actor))
    {
        const float Slack = 1 + (Source.NetCullHysteresis > 0 ? std::min(Source.NetCullHysteresis, 1.f) : 0);
        LeaveSquared = Source.NetCullDistanceSquared * Slack * Slack;
        bReplicates = Actor.bReplicates && Internal::FWorldAccess::HasFinishedSpawning(Actor);
        if (!bReplicates)
        {
            Reach = EReach::Nobody;
        }
        else if (Source.GetClass()->GetSpec().bOverridesRelevancy)
        {
            Reach = EReach::Custom;
        }
        else if (Source.bAlwaysRelevant || (!Source.bOnlyRelevantToOwner && LeaveSquared == INFINITY))
        {
            Reach = EReach::Everyone;
        }
        else
        {
            Reach = Source.bOnlyRelevantToOwner || !(LeaveSquared >= 0) ? EReach::Nobody : EReach::Nearby;
            const APlayerController* Owner = Internal::FWorldAccess::GetOwningPlayer(Actor);
            Player = Owner != nullptr ? Owner->GetActorId() : FActorId{};
        }
    }

    /// The actor whose settings and place decide.
    const AActor& Source;
    bool bReplicates = false;
    EReach Reach = EReach::Nobody;
    /// Who sees it beside those that it reaches.
    FActorId Player{};
    float LeaveSquared = 0;
};
}
