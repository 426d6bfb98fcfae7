#pragma once

#include <Troupe/World/Actor.h>

#include <map>
#include <set>

namespace Troupe::Scripts
{
/// Takes the objects that exist from one definition of their classes to the next.
class FSuccession
{
public:
    /// Before the change, of every Blueprint.
    void NoteClass(const UClass& Class);
    /// After it, with all that lives in the root. Runs no game code.
    void UpdateValues(UObject& Root);
    /// Once every root has had that: components come and go, and states and ticks begin.
    void Announce() const;

private:
    struct FPast
    {
        const UObject* Defaults = nullptr;
        uint32 Revision = 0;
        bool bHadAutoState = false;
        /// The states whose latent code was, in part, a script's.
        std::set<std::string> ScriptedStates;
    };

    /// An object, with what it started as and what it would start as now. Either may be null.
    struct FHeir
    {
        UObject* Object = nullptr;
        const UObject* Old = nullptr;
        const UObject* New = nullptr;
        std::vector<const FProperty*> Changed;
    };

    void Visit(FHeir Heir);
    void CatchUp(AActor& Actor, const FHeir& Heir) const;

    std::map<const UClass*, FPast> Pasts;
    std::vector<FHeir> Heirs;
};
}
