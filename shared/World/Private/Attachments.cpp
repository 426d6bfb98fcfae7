#include "Attachments.h"

#include "ComponentTree.h"
#include "WorldState.h"

#include <Troupe/Internal/Log.h>

namespace Troupe::Internal
{
namespace
{
/// The most actors in a chain from this one down.
int32 GetChainBelow(const AActor& Actor)
{
    int32 Longest = 0;
    for (const AActor* Child : FAttachments::GetChildren(Actor))
    {
        Longest = std::max(Longest, GetChainBelow(*Child));
    }
    return Longest + 1;
}
}

FScenePose FAttachments::GetWorld(const AActor& Actor)
{
    return {Actor.ActorLocation, Actor.ActorRotation, Actor.ActorScale};
}

FScenePose FAttachments::GetRelative(const AActor& Actor)
{
    return Actor.GetAttachParentActor() != nullptr ? Actor.ActorAttachment[0].Relative : GetWorld(Actor);
}

void FAttachments::SetWorld(AActor& Actor, const FScenePose& Pose)
{
    Actor.ActorScale = Pose.Scale;
    Actor.SetActorLocationAndRotation(Pose.Location, Pose.Rotation);
}

void FAttachments::SetRelative(AActor& Actor, const FScenePose& Pose)
{
    if (Actor.GetAttachParentActor() == nullptr)
    {
        return SetWorld(Actor, Pose);
    }
    Actor.ActorAttachment[0].Relative = {Pose.Location, Pose.Rotation.GetNormalized(), Pose.Scale};
    Follow(Actor);
}

USceneComponent* FAttachments::GetSocket(const AActor& Actor)
{
    return Actor.GetAttachParentActor() != nullptr ? Actor.ActorAttachment[0].Component : nullptr;
}

std::span<AActor* const> FAttachments::GetChildren(const AActor& Actor)
{
    if (!Actor.bKnownToScene)
    {
        return {};
    }
    const auto& All = FWorldState::Of(Actor)->Scene.Attachments.Children;
    const auto Found = All.find(&Actor);
    return Found != All.end() ? std::span<AActor* const>(Found->second) : std::span<AActor* const>();
}

FSceneFrame FAttachments::GetFrame(const AActor& Actor)
{
    const FAttachment& Attachment = Actor.ActorAttachment[0];
    const USceneComponent* Root = Actor.RootComponent;
    return {Attachment.Component != nullptr ? FComponentTree::GetWorld(*Attachment.Component)
                                            : GetWorld(*Attachment.Parent),
            Root != nullptr && Root->IsUsingAbsoluteRotation(), Root != nullptr && Root->IsUsingAbsoluteScale()};
}

const char* FAttachments::CheckLink(const AActor& Actor, const AActor* Parent)
{
    if (Parent == nullptr || Parent->bBeingDestroyed)
    {
        return "the parent is null or destroyed";
    }
    if (Actor.bBeingDestroyed)
    {
        return "it is destroyed";
    }
    if (Actor.ActorWorld == nullptr || Actor.ActorWorld != Parent->ActorWorld)
    {
        return "the two are not in one world";
    }
    int32 Length = GetChainBelow(Actor);
    for (const AActor* Above = Parent; Above != nullptr; Above = Above->GetAttachParentActor(), ++Length)
    {
        if (Above == &Actor)
        {
            return "that would form a cycle";
        }
    }
    static_assert(MaxChainLength == 256);
    return Length > MaxChainLength ? "that would form a chain of more than 256 actors" : nullptr;
}

void FAttachments::Link(AActor& Actor, AActor& Parent, USceneComponent* Socket)
{
    Unlink(Actor);
    Actor.ActorAttachment.Add({.Component = Socket, .Parent = &Parent, .ParentTeleports = Parent.ActorTeleports});
    FWorldState::Of(Actor)->Scene.Attachments.Children[&Parent].push_back(&Actor);
    Actor.bKnownToScene = Parent.bKnownToScene = true;
}

void FAttachments::Unlink(AActor& Actor)
{
    if (const AActor* Parent = Actor.GetAttachParentActor())
    {
        // From the back, which is the order in which a parent that ends lets go of very many.
        auto& All = FWorldState::Of(Actor)->Scene.Attachments.Children;
        std::vector<AActor*>& Siblings = All[Parent];
        Siblings.erase(std::find(Siblings.rbegin(), Siblings.rend(), &Actor).base() - 1);
        if (Siblings.empty())
        {
            All.erase(Parent);
        }
    }
    Actor.ActorAttachment.Reset();
}

void FAttachments::Publish(AActor& Actor)
{
    if (Actor.HasAuthority())
    {
        Actor.ActorAttachParent = Actor.GetAttachParentActor();
        if (Actor.RootComponent != nullptr)
        {
            FComponentTree::Publish(*Actor.RootComponent);
        }
        Actor.ForceNetUpdate();
    }
}

const char* FAttachments::Attach(AActor& Actor, AActor* Parent, USceneComponent* Socket,
                                 const FAttachmentTransformRules& Rules)
{
    if (const char* Refusal = Actor.HasAuthority() ? CheckLink(Actor, Parent) : "only the server can attach a mirror")
    {
        return Refusal;
    }
    const FScenePose Relative = GetRelative(Actor);
    Link(Actor, *Parent, Socket);
    SetRelative(Actor, GetFrame(Actor).Admit(Relative, GetWorld(Actor), Rules));
    Publish(Actor);
    return nullptr;
}

void FAttachments::Detach(AActor& Actor, const FAttachmentTransformRules& Rules)
{
    if (Actor.GetAttachParentActor() != nullptr)
    {
        const FScenePose Pose = FSceneFrame().Admit(GetRelative(Actor), GetWorld(Actor), Rules);
        Unlink(Actor);
        SetWorld(Actor, Pose);
        Publish(Actor);
    }
}

void FAttachments::Measure(AActor& Actor)
{
    if (Actor.GetAttachParentActor() != nullptr)
    {
        FScenePose& Relative = Actor.ActorAttachment[0].Relative;
        Relative = GetFrame(Actor).Adjust(Relative, GetWorld(Actor));
    }
}

void FAttachments::CarryChildren(const AActor& Actor)
{
    std::ranges::for_each(GetChildren(Actor), [](AActor* Child) { Follow(*Child); });
}

void FAttachments::Follow(AActor& Actor)
{
    FAttachment& Attachment = Actor.ActorAttachment[0];
    const AActor& Parent = *Attachment.Parent;
    const bool bTeleported = std::exchange(Attachment.ParentTeleports, Parent.ActorTeleports) != Parent.ActorTeleports;
    const FScenePose Pose = GetFrame(Actor).ToWorld(Attachment.Relative);
    Actor.ActorTeleports += bTeleported && Actor.HasAuthority() ? 1 : 0;
    // Clients get nothing but its place in the world, so it must be looked at as often as its parent.
    Actor.bNetUpdateForced |= Pose != GetWorld(Actor) &&
                              (Actor.NetDormancy > DORM_Awake || Actor.NetUpdateFrequency < Parent.NetUpdateFrequency);
    Actor.ActorLocation = Pose.Location;
    Actor.ActorRotation = Pose.Rotation;
    Actor.ActorScale = Pose.Scale;

    FWorldState& State = *FWorldState::Of(Actor);
    State.NoteMoved(Actor);
    State.Scene.UpdateDependents(Actor);
}

void FAttachments::NoteDescendants(const AActor& Actor)
{
    for (AActor* Child : GetChildren(Actor))
    {
        FWorldState::Of(Actor)->NoteMoved(*Child);
        NoteDescendants(*Child);
    }
}

void FAttachments::Restore(AActor& Actor)
{
    FComponentTree::Untangle(Actor);
    if (Actor.ActorAttachment.IsEmpty())
    {
        return;
    }
    const FAttachment Saved = Actor.ActorAttachment[0];
    AActor* Parent = Actor.ActorAttachParent;
    Unlink(Actor);
    if (CheckLink(Actor, Parent) == nullptr)
    {
        // The parent's own turn may be yet to come.
        FComponentTree::Untangle(*Parent);
        const bool bHasSocket = IsValid(Saved.Component) && Saved.Component->GetOwner() == Parent;
        Link(Actor, *Parent, bHasSocket ? Saved.Component : nullptr);
        Actor.ActorAttachment[0].Relative = Saved.Relative;
        // A player's actor may come back to a parent that has moved on. Any other keeps its saved transform exactly.
        if (!ToTransform(GetFrame(Actor).ToWorld(Saved.Relative)).Equals(Actor.GetActorTransform()))
        {
            Follow(Actor);
        }
    }
    Publish(Actor);
}

bool FAttachments::TryLinkMirror(AActor& Mirror)
{
    if (CheckLink(Mirror, Mirror.ActorAttachParent) == nullptr)
    {
        Link(Mirror, *Mirror.ActorAttachParent, nullptr);
        MeasureMirror(Mirror);
        return true;
    }
    return !IsValid(Mirror.ActorAttachParent);
}

void FAttachments::MeasureMirror(AActor& Mirror)
{
    if (const AActor* Parent = Mirror.GetAttachParentActor())
    {
        Mirror.ActorAttachment[0].Component = FComponentTree::FindPublishedSocket(Mirror, *Parent);
        Measure(Mirror);
    }
}

void FAttachments::UpdateMirror(AActor& Mirror)
{
    if (Mirror.GetAttachParentActor() != Mirror.ActorAttachParent)
    {
        Unlink(Mirror);
        std::erase(WaitingMirrors, &Mirror);
        WaitingMirrors.push_back(&Mirror);
        std::erase_if(WaitingMirrors, [](AActor* Waiting) { return TryLinkMirror(*Waiting); });
    }
    MeasureMirror(Mirror);
    // The server says where a mirror is, so only the client's own actors are carried.
    for (AActor* Child : GetChildren(Mirror))
    {
        Child->HasAuthority() ? Follow(*Child) : MeasureMirror(*Child);
    }
}

void FAttachments::Remove(AActor& Actor)
{
    for (auto Attached = GetChildren(Actor); !Attached.empty(); Attached = GetChildren(Actor))
    {
        AActor& Child = *Attached.back();
        Unlink(Child);
        Publish(Child);
    }
    Unlink(Actor);
    std::erase_if(WaitingMirrors, [&](AActor* Waiting) { return Waiting == &Actor || TryLinkMirror(*Waiting); });
}

void FAttachments::Remove(const USceneComponent& Socket)
{
    for (AActor* Child : GetChildren(*Socket.GetOwner()))
    {
        if (FAttachment& Attachment = Child->ActorAttachment[0]; Attachment.Component == &Socket)
        {
            Attachment.Component = FComponentTree::IsRoot(Socket) ? nullptr : Socket.GetAttachParent();
            Measure(*Child);
            Publish(*Child);
        }
    }
}

std::string DescribeAttachRefusal(const UObject& Child, const UObject* Parent, const char* Refusal)
{
    return *(Child.GetName() + " cannot be attached to " + (Parent != nullptr ? Parent->GetName() : "null") + ": " +
             Refusal);
}

bool ReportAttachOutcome(const UObject& Child, const UObject* Parent, const char* Refusal)
{
    if (Refusal != nullptr)
    {
        Log(ELogLevel::Warning, DescribeAttachRefusal(Child, Parent, Refusal));
    }
    return Refusal == nullptr;
}
}
