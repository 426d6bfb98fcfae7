#include "Succession.h"

#include "Elements.h"

#include <Troupe/Internal/LevelAccess.h>
#include <Troupe/Internal/ScriptAccess.h>
#include <Troupe/Scripts/Blueprints.h>

namespace Troupe::Scripts
{
namespace
{
using Internal::FObjects;
using Internal::FScriptAccess;

bool HasScriptedCode(const Internal::FClassState* State)
{
    const auto IsScripted = [](const Internal::FClassState::FOverride& Each) { return IsBlueprint(*Each.Class); };
    return State != nullptr && std::ranges::any_of(State->GetOverrides(Internal::EStateSlot::Latent), IsScripted);
}

/// Other properties are an object's own bookkeeping.
bool IsOpenToOthers(const FProperty& Property)
{
    using enum EPropertyFlags;
    return Property.HasAnyPropertyFlags(EditAnywhere | EditDefaultsOnly | EditInstanceOnly | VisibleAnywhere |
                                        VisibleDefaultsOnly | VisibleInstanceOnly | BlueprintReadOnly |
                                        BlueprintReadWrite);
}

bool HaveSameValue(const FProperty& Property, const UObject& Left, const UObject& Right)
{
    bool bSame = false;
    const auto Compare = [&](const void* One)
    {
        Internal::ReadProperty(Property, &Right,
                               [&](const void* Other) { bSame = AreEqual(*Property.GetSpec().Type, One, Other); });
    };
    Internal::ReadProperty(Property, &Left, Compare);
    return bSame;
}

/// Gives the object the new values where it has the old ones, and returns those properties.
std::vector<const FProperty*> FollowDefaults(UObject& Object, const UObject& Old, const UObject& New)
{
    std::vector<const FProperty*> Changed;
    for (const FProperty& Property : Object.GetClass()->GetProperties())
    {
        const Internal::FType& Type = *Property.GetSpec().Type;
        const auto Adopt = [&](const void* Value)
        {
            if (!PointsAtSubobject(Type, Value))
            {
                Internal::EditProperty(Property, &Object, [&](void* Own) { Type.Assign(Own, Value); });
                Changed.push_back(&Property);
            }
        };
        if (IsOpenToOthers(Property) && !HaveSameValue(Property, Old, New) && HaveSameValue(Property, Object, Old))
        {
            Internal::ReadProperty(Property, &New, Adopt);
        }
    }
    return Changed;
}

/// Null unless the outer has a subobject of the same name and class.
UObject* FindLike(const UObject* Outer, const UObject& Model)
{
    UObject* Like = Outer != nullptr ? FObjects::FindInner(*Outer, Model.GetFName()) : nullptr;
    return Like != nullptr && Like->GetClass() == Model.GetClass() ? Like : nullptr;
}

void FollowComponents(AActor& Actor, const AActor& Old, const AActor& New)
{
    for (const UActorComponent* Model : Old.GetComponents())
    {
        auto* Own = Cast<UActorComponent>(FindLike(&Actor, *Model));
        const auto* Next = Cast<UActorComponent>(FindLike(&New, *Model));
        if (Own != nullptr && Next == nullptr)
        {
            Own->DestroyComponent();
        }
        else if (Own != nullptr && Next->GetIsReplicated() != Model->GetIsReplicated())
        {
            Own->SetIsReplicated(Next->GetIsReplicated());
        }
    }
    for (const UActorComponent* Model : New.GetComponents())
    {
        if (IsValid(&Actor) && FindLike(&Old, *Model) == nullptr &&
            FObjects::FindInner(Actor, Model->GetFName()) == nullptr)
        {
            auto* Own = NewObject<UActorComponent>(&Actor, Model->GetClass(), Model->GetFName());
            FollowDefaults(*Own, *Own, *Model);
            Own->SetIsReplicated(Model->GetIsReplicated());
            Own->RegisterComponent();
        }
    }
}
}

void FSuccession::NoteClass(const UClass& Class)
{
    FPast& Past =
        Pasts[&Class] = {Class.GetDefaultObject(), Class.GetSpec().Revision, Class.GetStates().GetAuto() != nullptr};
    for (const Internal::FClassState& State : Class.GetStates().GetAll())
    {
        if (HasScriptedCode(&State))
        {
            Past.ScriptedStates.emplace(State.Name.View());
        }
    }
}

void FSuccession::UpdateValues(UObject& Root)
{
    Visit({&Root});
}

void FSuccession::Visit(FHeir Heir)
{
    UObject& Object = *Heir.Object;
    const UClass& Class = *Object.GetClass();
    if (const auto Past = Pasts.find(&Class); Past != Pasts.end())
    {
        Internal::FindExtras(Object)->Prune(Class);
        // Makes the new values now, and not on whichever thread first reads them.
        std::ranges::for_each(Class.GetProperties(),
                              [&](const FProperty& Each) { Each.ContainerPtrToValuePtr(&Object); });
        Object.IsA<AActor>() ? FScriptAccess::RenumberState(static_cast<AActor&>(Object)) : void();
        if (Heir.Old == nullptr || Heir.New == nullptr)
        {
            Heir = {&Object, Past->second.Defaults, Class.GetDefaultObject()};
        }
    }
    if (Heir.Old != nullptr && Heir.New != nullptr && IsValid(&Object))
    {
        Heir.Changed = FollowDefaults(Object, *Heir.Old, *Heir.New);
        Heirs.push_back(Heir);
    }
    for (UObject* Inner : FObjects::GetInners(Object))
    {
        Visit({Inner, FindLike(Heir.Old, *Inner), FindLike(Heir.New, *Inner)});
    }
}

void FSuccession::Announce() const
{
    for (const FHeir& Heir : Heirs)
    {
        UObject& Object = *Heir.Object;
        const auto Tell = [&]
        {
            for (const FProperty* Property : Heir.Changed)
            {
                FPropertyChangedEvent Event(const_cast<FProperty*>(Property));
                IsValid(&Object) ? Internal::FLevelAccess::NoteEdited(Object) : void();
                IsValid(&Object) ? Object.PostEditChangeProperty(Event) : void();
            }
        };
        Internal::RunGameCode(Object, "PostEditChangeProperty", Tell);
        if (auto* Actor = Cast<AActor>(&Object); IsValid(Actor))
        {
            Internal::RunGameCode(Object, "a reload", [&] { CatchUp(*Actor, Heir); });
        }
        else if (auto* Component = Cast<UActorComponent>(&Object))
        {
            FScriptAccess::CatchUp(*Component);
        }
    }
}

void FSuccession::CatchUp(AActor& Actor, const FHeir& Heir) const
{
    const UClass& Class = *Actor.GetClass();
    if (const FPast& Past = Pasts.at(&Class); Past.Revision != Class.GetSpec().Revision)
    {
        const FName State = Actor.GetStateName();
        const bool bScripted =
            Past.ScriptedStates.contains(std::string(State.View())) || HasScriptedCode(Class.GetStates().Find(State));
        FollowComponents(Actor, *Cast<AActor>(Heir.Old), *Cast<AActor>(Heir.New));
        FScriptAccess::CatchUp(Actor, bScripted && Actor.GetStateName() == State, !Past.bHadAutoState);
        Actor.ForceNetUpdate();
    }
}
}
