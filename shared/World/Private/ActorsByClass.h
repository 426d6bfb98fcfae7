#pragma once

#include <Troupe/World/Actor.h>

#include <map>

namespace Troupe::Internal
{
/// A list of the actors of each class that a game has iterated over, so that looking for a few costs nothing for the
/// rest.
class FActorsByClass
{
public:
    /// Subclasses included, in the order of `All`. The list stays where it is, and is kept up to date from now on.
    const TArray<AActor*>& Get(const UClass* Class, const TArray<AActor*>& All)
    {
        const auto [Entry, bNew] = Lists.try_emplace(Class);
        if (bNew)
        {
            Entry->second = All.FilterByPredicate([&](const AActor* Actor) { return Actor->IsA(Class); });
        }
        return Entry->second;
    }

    void Add(AActor& Actor)
    {
        for (auto& [Class, List] : Lists)
        {
            if (Actor.IsA(Class))
            {
                List.Add(&Actor);
            }
        }
    }

    template <class F>
    void RemoveAll(const F& Predicate)
    {
        for (auto& [Class, List] : Lists)
        {
            List.RemoveAll(Predicate);
        }
    }

private:
    std::map<const UClass*, TArray<AActor*>> Lists;
};
}
