#include "Restorer.h"

#include <Troupe/Internal/SaveAccess.h>

#include <ranges>

namespace Troupe
{
namespace
{
using Internal::FObjects;
using Internal::FSaveAccess;

bool IsDefaultSubobject(const FSavedObject& Outer, const std::string& Name)
{
    return std::ranges::count(Outer.Layout->DefaultSubobjects, Name) > 0;
}
}

FRestorer::FRestorer(const FDocument& Document, UWorld& InWorld, const AGameModeBase& InMode,
                     const FRedirects& InRedirects, FLedger& InLedger, FClassFilter InIsWanted)
    : World(InWorld), Mode(InMode), Redirects(InRedirects), Ledger(InLedger), IsWanted(InIsWanted),
      SecondsSinceSave(World.GetTimeSeconds() - Document.TimeSeconds)
{
    // A loose object can be there twice, live and then kept. What follows the second is as stale as it is.
    absl::flat_hash_set<uint64> Repeated;
    for (const FSavedObject& Record : Document.Records)
    {
        FTree* Tree = FindTree(Record.Id);
        RequireSound(Tree != nullptr || Record.Role != ERole::Subobject);
        if (Tree == nullptr)
        {
            ById[Record.Id] = &Trees.emplace_back(FTree{&Record});
        }
        else if (Record.Role != ERole::Subobject)
        {
            Repeated.insert(Record.Id);
        }
        else if (!Repeated.contains(Record.Id))
        {
            Tree->Subobjects.push_back(&Record);
        }
    }
    for (const FLink& Link : Document.Links)
    {
        RequireSound(ById.contains(Link.Id));
        FindTree(Link.Id)->Links.push_back(&Link);
    }
}

FRestored FRestorer::Restore()
{
    try
    {
        RestoreRole(ERole::GameMode, Mode.GetClass());
        RestoreRole(ERole::GameState, Mode.GameStateClass);
        const FTree* Controller = RestoreRole(ERole::Controller, Mode.PlayerControllerClass);
        const FTree* PlayerState = RestoreRole(ERole::PlayerState, Mode.PlayerStateClass);
        for (FTree& Tree : Trees)
        {
            if (Tree.Root->Role == ERole::Actor && CanRestore(Tree))
            {
                Build(Tree, *FindClassOf(*Tree.Root));
            }
        }
        // NOLINTNEXTLINE(modernize-loop-convert): it grows.
        for (size_t Index = 0; Index < Live.size(); ++Index)
        {
            Fill(*Live[Index]);
        }
        if (Controller != nullptr)
        {
            Result.Controller = static_cast<APlayerController*>(Controller->Object);
            Result.Controller->PlayerState =
                PlayerState != nullptr ? static_cast<APlayerState*>(PlayerState->Object) : nullptr;
        }
        std::ranges::for_each(Live, [this](const FTree* Tree) { Relink(*Tree); });
        Result.Kept = CollectKept();
        for (const FTree* Tree : Live)
        {
            for (UObject* Object : Tree->Built | std::views::keys)
            {
                Internal::RunGameCode(*Object, "PostLoad", [&] { Object->PostLoad(); });
            }
        }
        if (Controller != nullptr && !IsValid(Result.Controller))
        {
            throw FError("PostLoad destroyed the player's controller");
        }
        ShareLooseObjects();
        return std::move(Result);
    }
    catch (...)
    {
        // The controller goes last, or it would destroy its player state.
        std::ranges::for_each(Result.Actors | std::views::reverse, [](AActor* Actor) { FSaveAccess::PutAway(*Actor); });
        throw;
    }
}

FRestorer::FTree* FRestorer::FindTree(uint64 Id) const
{
    const auto Found = ById.find(Id);
    return Found != ById.end() ? Found->second : nullptr;
}

const UClass* FRestorer::FindClassOf(const FSavedObject& Record) const
{
    const UClass* Class = Redirects.FindClass(Record.Layout->GetClassName());
    const bool bFits = Class != nullptr && Class->GetSpec().Construct != nullptr &&
                       !Class->HasAnyClassFlags(EClassFlags::Abstract) &&
                       Class->IsChildOf(AActor::StaticClass()) == (Record.Role >= ERole::Actor);
    return bFits ? Class : nullptr;
}

bool FRestorer::ShouldDrop(const FSavedObject& Record, const UClass* Class)
{
    if (Class != nullptr && !IsWanted(*Class))
    {
        Ledger.Warn(Record.Layout->GetClassName() + " is Transient in this build, and will be dropped from the save");
        return true;
    }
    return Redirects.IsClassGivenUp(Record.Layout->GetClassName());
}

void FRestorer::Keep(const FSavedObject& Record)
{
    bKeepsAny = true;
    Ledger.Warn("this build cannot restore every " + Record.Layout->GetClassName() + " in the save, which keeps them");
}

bool FRestorer::CanRestore(FTree& Tree)
{
    const FSavedObject& Root = *Tree.Root;
    const UClass* Class = FindClassOf(Root);
    Tree.Holder = FindTree(Root.Holder);
    Tree.Holder = Tree.Holder != nullptr && Tree.Holder->Fate == EFate::Dropped ? Tree.Holder->Holder : Tree.Holder;
    if (ShouldDrop(Root, Class) || (Root.Holder != 0 && Tree.Holder == nullptr) ||
        World.FindActor(FActorId{Root.Id}) != nullptr)
    {
        Tree.Fate = EFate::Dropped;
        return false;
    }
    if (Class == nullptr || (Tree.Holder != nullptr && Tree.Holder->Fate != EFate::Restored))
    {
        Tree.Fate = EFate::Kept;
        Keep(Root);
        return false;
    }
    return true;
}

/// There is one actor of each role, of the class that the game asks for today. A document has several if one was kept.
FRestorer::FTree* FRestorer::RestoreRole(ERole Role, const UClass* Wanted)
{
    std::vector<FTree*> Candidates;
    FTree* Chosen = nullptr;
    for (FTree& Tree : Trees)
    {
        if (Tree.Root->Role == Role && CanRestore(Tree))
        {
            Candidates.push_back(&Tree);
            // An unrelated game mode is another game's, whose BeginPlay has not set this one up.
            const UClass* Class = FindClassOf(*Tree.Root);
            const bool bFits = Wanted != nullptr && (Role != ERole::GameMode || Wanted->IsChildOf(Class));
            Chosen = bFits && (Chosen == nullptr || Class == Wanted) ? &Tree : Chosen;
        }
    }
    for (FTree* Tree : Candidates)
    {
        if (Tree == Chosen)
        {
            Build(*Tree, *Wanted);
            FSaveAccess::Appoint(*static_cast<AActor*>(Tree->Object));
            continue;
        }
        Tree->Fate = EFate::Kept;
        Keep(*Tree->Root);
    }
    return Chosen;
}

void FRestorer::Build(FTree& Tree, const UClass& Class)
{
    const FSavedObject& Root = *Tree.Root;
    if (Root.Role == ERole::Loose)
    {
        Tree.Object = NewObject<UObject>(&World, &Class, Root.Name);
        FObjects::GetSaveId(*Tree.Object) = Root.Id;
    }
    else
    {
        AActor& Actor = FSaveAccess::AddActor(World, Class, Root.Name, FActorId{Root.Id}, Root.LifeSpan);
        FSaveAccess::SetToggled(Actor.PrimaryActorTick, Root.bTickToggled);
        Tree.Object = Result.Actors.emplace_back(&Actor);
    }
    Tree.Fate = EFate::Restored;
    Tree.Built.emplace_back(Tree.Object, &Root);
    Live.push_back(&Tree);
    Places.clear();
    Places[Root.Path] = {Tree.Object, &Root};
    for (const FSavedObject* Record : Tree.Subobjects)
    {
        BuildSubobject(Tree, *Record);
    }
    RemoveDestroyedDefaults(Tree);
}

void FRestorer::BuildSubobject(FTree& Tree, const FSavedObject& Record)
{
    const UClass* Class = FindClassOf(Record);
    const FPlace Outer = Places[{Record.Path.data(), Record.Path.size() - 1}];
    FPlace& Place = Places[Record.Path];
    const bool bHasOuter = Outer.Object != nullptr;
    if (ShouldDrop(Record, Class) || (!bHasOuter && !Outer.bKept))
    {
        return;
    }

    const bool bWasDefault = bHasOuter && IsDefaultSubobject(*Outer.Record, Record.Path.back());
    UObject* Object = bHasOuter ? FindSubobject(Outer.Object, std::span(Record.Path).last(1)) : nullptr;
    if (!bHasOuter || Class == nullptr || (Object != nullptr && !bWasDefault && !Object->IsA(Class)))
    {
        Place.bKept = true;
        Tree.KeptParts.Records.push_back(Record);
        return Keep(Record);
    }
    if (Object == nullptr && bWasDefault)
    {
        return Ledger.Warn(Outer.Record->Layout->GetClassName() + " no longer makes a " + Record.Path.back() +
                           ", which will be dropped from the save");
    }

    // NewObject would search all of the outer's subobjects for the name again.
    Object = Object != nullptr ? Object : FObjects::Make(*Class, Outer.Object, Record.Path.back());
    if (auto* Component = Cast<UActorComponent>(Object); Component != nullptr && Component->GetOwner() != nullptr)
    {
        FSaveAccess::SetToggled(Component->PrimaryComponentTick, Record.bTickToggled);
        Component->SetIsReplicated(bWasDefault ? Component->GetIsReplicated() : Record.bReplicates);
        if (Record.bRegistered)
        {
            Component->RegisterComponent();
        }
    }
    Place = {Object, &Record};
    Tree.Built.emplace_back(Object, &Record);
}

/// A constructor makes its subobjects again, also those that play has destroyed.
void FRestorer::RemoveDestroyedDefaults(const FTree& Tree)
{
    for (const auto& [Outer, Record] : Tree.Built)
    {
        for (const std::string& Name : Record->Layout->DefaultSubobjects)
        {
            FNamePath Path = Record->Path;
            Path.push_back(Name);
            UObject* Object = FindSubobject(Outer, std::span(Path).last(1));
            if (Object != nullptr && !Places.contains(Path))
            {
                Object->MarkAsGarbage();
            }
        }
    }
}

void FRestorer::Fill(FTree& Tree)
{
    const auto KeepLinks = [&](std::vector<FLink> Links, const UObject* Holder)
    {
        for (FLink& Link : Links)
        {
            Link.Id = Tree.Root->Id;
            for (const UObject* Step = Holder; Step != Tree.Object; Step = Step->GetOuter())
            {
                Link.Path.emplace(Link.Path.begin(), FObjects::GetName(*Step).View());
            }
            Tree.KeptParts.Links.push_back(std::move(Link));
        }
    };
    for (const auto& [Object, Record] : Tree.Built)
    {
        FObjects::GetNamesMade(*Object) = std::max(FObjects::GetNamesMade(*Object), Record->NamesMade);
        KeepLinks(Unpacker.Unpack(*Record, *Object), Object);
        FSaveAccess::ShiftTimes(*Object, SecondsSinceSave);
    }
    for (const FLink* Link : Tree.Links)
    {
        if (UObject* Holder = FindSubobject(Tree.Object, Link->Path))
        {
            KeepLinks(Unpacker.Follow(*Link, *Holder), Holder);
        }
        else if (std::ranges::count(Tree.KeptParts.Records, Link->Path, &FSavedObject::Path) > 0)
        {
            Tree.KeptParts.Links.push_back(*Link);
        }
    }
}

void FRestorer::Relink(const FTree& Tree)
{
    if (auto* Actor = Cast<AActor>(Tree.Object))
    {
        FSaveAccess::Relink(*Actor);
        // If its owner was Transient, it would otherwise stop being its player's.
        const auto* Holder = Tree.Holder != nullptr ? static_cast<AActor*>(Tree.Holder->Object) : nullptr;
        if (Holder != nullptr && Result.Controller != nullptr && Actor->GetOwner() == nullptr &&
            Actor != Result.Controller->GetPawn() && !Holder->IsOwnedBy(Actor))
        {
            Actor->SetOwner(static_cast<AActor*>(Tree.Holder->Object));
        }
    }
}

FSharedDocument FRestorer::CollectKept()
{
    FDocument Kept;
    for (FTree& Tree : Trees)
    {
        // A loose object that nothing restored points at may be what a kept one points at.
        if (Tree.Fate == EFate::Kept || (Tree.Fate == EFate::Undecided && bKeepsAny))
        {
            Kept.Records.push_back(*Tree.Root);
            std::ranges::for_each(Tree.Subobjects, [&](const FSavedObject* Each) { Kept.Records.push_back(*Each); });
            std::ranges::for_each(Tree.Links, [&](const FLink* Each) { Kept.Links.push_back(*Each); });
        }
        if (Tree.Fate == EFate::Restored)
        {
            Ledger.KeptParts.erase(Tree.Root->Id);
        }
        if (!Tree.KeptParts.IsEmpty())
        {
            Ledger.KeptParts[Tree.Root->Id] = std::make_shared<const FDocument>(std::move(Tree.KeptParts));
        }
    }
    return std::make_shared<const FDocument>(std::move(Kept));
}

void FRestorer::ShareLooseObjects() const
{
    for (const FTree& Tree : Trees)
    {
        if (Tree.Fate == EFate::Restored && Tree.Root->Role == ERole::Loose)
        {
            Ledger.SharedObjects[Tree.Root->Id] = Tree.Object;
        }
    }
}

void FRestorer::NoteKeptIds() const
{
    for (const FTree& Tree : Trees)
    {
        if (Tree.Fate == EFate::Kept)
        {
            Ledger.KeptIds.insert(Tree.Root->Id);
        }
    }
}

FUnpacker::FTarget FRestorer::Find(const FReference& Reference)
{
    if (Reference.Target == ETarget::Null)
    {
        return {};
    }
    if (Reference.Target == ETarget::Default)
    {
        const UClass* Class = Redirects.FindClass(Reference.Class);
        return {Class != nullptr ? FindSubobject(const_cast<UObject*>(Class->GetDefaultObject()), Reference.Path)
                                 : nullptr,
                Class == nullptr && !Redirects.IsClassGivenUp(Reference.Class)};
    }

    const auto Shared = Ledger.SharedObjects.find(Reference.Id);
    UObject* Top = Shared != Ledger.SharedObjects.end() ? Shared->second.Get() : nullptr;
    Top = Reference.Id == 0 ? &World : Top != nullptr ? Top : World.FindActor(FActorId{Reference.Id});
    FTree* Tree = FindTree(Reference.Id);
    if (Top == nullptr && Tree != nullptr)
    {
        if (Tree->Fate == EFate::Undecided && CanRestore(*Tree))
        {
            Build(*Tree, *FindClassOf(*Tree->Root));
        }
        Top = Tree->Object;
    }
    UObject* Object = FindSubobject(Top, Reference.Path);
    const bool bKeptHere = Tree != nullptr && (Tree->Fate == EFate::Kept || !Tree->KeptParts.Records.empty());
    return {Object, Object == nullptr && (bKeptHere || Ledger.KeptIds.contains(Reference.Id) ||
                                          Ledger.KeptParts.contains(Reference.Id))};
}

UObject* FRestorer::FindSubobject(UObject* Outer, std::span<const std::string> Path)
{
    if (Outer == nullptr || Path.empty())
    {
        return Outer;
    }
    UObject* Inner = FObjects::FindInner(*Outer, Path[0]);
    if (Inner == nullptr)
    {
        const std::optional<std::string> Name = Redirects.FindMember(*Outer->GetClass(), Outer->GetClass(), Path[0]);
        Inner = Name ? FObjects::FindInner(*Outer, *Name) : nullptr;
    }
    return FindSubobject(Inner, Path.subspan(1));
}
}
