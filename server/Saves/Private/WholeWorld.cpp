#include "WholeWorld.h"

#include "RecordWriter.h"
#include "Restorer.h"

#include <Troupe/Internal/SaveAccess.h>

namespace Troupe
{
namespace
{
bool IsCarriedClass(const UClass& Class)
{
    const auto IsOfIt = [&](const UClass* Base) { return Class.IsChildOf(Base); };
    return IsSavedClass(Class) ||
           std::ranges::any_of(std::array{AGameModeBase::StaticClass(), AGameStateBase::StaticClass(),
                                          APlayerController::StaticClass(), APlayerState::StaticClass(),
                                          APawn::StaticClass()},
                               IsOfIt);
}

/// A game makes its other Transient actors anew in each run, and would then have them twice.
bool IsCarried(const AActor& Actor)
{
    const UWorld& World = *Actor.GetWorld();
    return IsValid(&Actor) && Internal::FWorldAccess::HasFinishedSpawning(Actor) &&
           (IsSavedClass(*Actor.GetClass()) || &Actor == World.GetAuthGameMode() || &Actor == World.GetGameState() ||
            Internal::FWorldAccess::GetControllingPlayer(Actor) != nullptr ||
            (Actor.IsA<APlayerState>() && Actor.GetOwner<APlayerController>() != nullptr));
}
}

FBytes PackWholeWorld(UWorld& World, const FLedger& Ledger)
{
    const auto Plans = std::make_unique<FPlans>(IsCarriedClass);
    Plans->Update();
    FLooseObjects Loose(World);
    FPackWriter Out;
    FRecordWriter Writer(World, *Plans, Ledger, Loose, Out);
    for (AActor* Actor : Internal::GetActors(World))
    {
        if (IsCarried(*Actor))
        {
            const ERole Role = Actor == World.GetAuthGameMode() ? ERole::GameMode
                               : Actor == World.GetGameState()  ? ERole::GameState
                                                                : ERole::Actor;
            Writer.AddActor(*Actor, Plans->Get(*Actor->GetClass()), Role, {});
        }
    }
    // NOLINTNEXTLINE(modernize-loop-convert): each may point at more.
    for (size_t Index = 0; Index < Loose.Objects.size(); ++Index)
    {
        Writer.AddLoose(*Loose.Objects[Index]);
    }
    FDocument Document{World.GetTimeSeconds(), Internal::FObjects::GetNamesMade(World)};
    FRecordWriter::Read(Out.GetBytes(), Document);
    std::ranges::for_each(Writer.Kept, [&](const FSharedDocument& Kept) { Document.Append(*Kept); });
    return Document.Encode();
}

std::vector<AActor*> UnpackWholeWorld(FBytesView Bytes, UWorld& World, const UClass& GameMode, FLedger& Ledger)
{
    FDocument Document = FDocument::Decode(Bytes);
    const auto& Mode = *GameMode.GetDefaultObject<AGameModeBase>();
    const FRedirects Redirects(Mode.SaveRedirects);
    for (FSavedObject& Record : Document.Records)
    {
        // The game may have spawned its own, which is then not of the class that it asks the server for.
        if (Record.Role == ERole::GameState && Mode.GameStateClass == nullptr)
        {
            Record.Role = ERole::Actor;
        }
    }
    Internal::FSaveAccess::SetTimeSeconds(World, Document.TimeSeconds);
    Internal::FObjects::GetNamesMade(World) = Document.NamesMade;
    FRestored Restored = FRestorer(Document, World, Mode, Redirects, Ledger, IsCarriedClass).Restore();
    for (const FSavedObject& Record : Restored.Kept->Records)
    {
        if (Record.Role >= ERole::Actor)
        {
            throw FError("this build cannot restore " + Record.Name + ", of the class " +
                         Record.Layout->GetClassName() +
                         ", which is gone or Abstract: destroy it first, or redirect its class in SaveRedirects");
        }
    }
    return std::move(Restored.Actors);
}
}
