#pragma once

#include "SceneFrame.h"

#include <Troupe/World/Actor.h>

#include <absl/container/flat_hash_map.h>

#include <span>

namespace Troupe::Internal
{
/// Which of a world's actors are attached to which. An actor's transform is always the one in the world, so a parent's
/// move is carried to its children at once. Nothing here runs game code.
class FAttachments
{
public:
    static constexpr int32 MaxChainLength = 256;

    static FScenePose GetWorld(const AActor& Actor);
    static FScenePose GetRelative(const AActor& Actor);
    static void SetWorld(AActor& Actor, const FScenePose& Pose);
    static void SetRelative(AActor& Actor, const FScenePose& Pose);

    /// The parent's component that it is attached to, or null for the parent itself.
    static USceneComponent* GetSocket(const AActor& Actor);
    static std::span<AActor* const> GetChildren(const AActor& Actor);

    /// Why it cannot be done, or null if it has been.
    static const char* Attach(AActor& Actor, AActor* Parent, USceneComponent* Socket,
                              const FAttachmentTransformRules& Rules);
    static void Detach(AActor& Actor, const FAttachmentTransformRules& Rules);

    /// Brings its relative pose in line with its pose in the world.
    static void Measure(AActor& Actor);
    /// The reverse, for each of its children.
    static void CarryChildren(const AActor& Actor);
    /// Has the server ask again who sees those that share its relevancy.
    static void NoteDescendants(const AActor& Actor);

    static void Restore(AActor& Actor);
    /// Takes in the parent and the transform that replication has written.
    void UpdateMirror(AActor& Mirror);
    void Remove(AActor& Actor);
    /// Hands the actors that are attached to it to its parent, and leaves them where they are.
    static void Remove(const USceneComponent& Socket);

private:
    static FSceneFrame GetFrame(const AActor& Actor);
    static const char* CheckLink(const AActor& Actor, const AActor* Parent);
    static void Link(AActor& Actor, AActor& Parent, USceneComponent* Socket);
    static void Unlink(AActor& Actor);
    static void Publish(AActor& Actor);
    static void Follow(AActor& Actor);
    static bool TryLinkMirror(AActor& Mirror);
    static void MeasureMirror(AActor& Mirror);

    absl::flat_hash_map<const AActor*, std::vector<AActor*>> Children;
    /// Mirrors are from different ticks, so one may have to wait until its parent is no longer its child.
    std::vector<AActor*> WaitingMirrors;
};

std::string DescribeAttachRefusal(const UObject& Child, const UObject* Parent, const char* Refusal);
/// Logs the refusal, if there is one, and returns whether there is none.
bool ReportAttachOutcome(const UObject& Child, const UObject* Parent, const char* Refusal);
}
