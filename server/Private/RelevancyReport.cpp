#include "RelevancyReport.h"

#include "Reach.h"

#include <absl/strings/str_format.h>

namespace Troupe
{
namespace
{
struct FVerdict
{
    bool bRelevant = false;
    const char* Reason = "";
    std::string Explanation;
};

FVerdict JudgeDistance(const FReachRule& Rule, double Distance, bool bMirrored)
{
    const double Cull = std::sqrt(Rule.Source.NetCullDistanceSquared);
    const double Leave = std::sqrt(Rule.LeaveSquared);
    const std::string Where =
        absl::StrFormat("It is %.0f cm from the player's view point, %s its cull distance of %.0f cm.", Distance,
                        Distance <= Cull ? "within" : "beyond", Cull);
    if (Distance <= Cull)
    {
        return {true, "near", Where};
    }
    if (bMirrored && Distance <= Leave)
    {
        return {true, "hysteresis", Where + absl::StrFormat(" It was in view, and stays so up to %.0f cm.", Leave)};
    }
    return {false, "too_far", Where};
}

FVerdict JudgeSettings(const FReachRule& Rule, FActorId Player, double Distance, bool bMirrored, bool bChosen)
{
    if (!Rule.bReplicates)
    {
        return {false, "not_replicated", "Its bReplicates is off, or it has not finished spawning."};
    }
    if (Rule.Reach == EReach::Custom)
    {
        return {bChosen, "custom", std::string("Its IsNetRelevantFor says ") + (bChosen ? "yes." : "no.")};
    }
    if (Rule.Reach == EReach::Everyone)
    {
        return {true, "always_relevant",
                Rule.Source.bAlwaysRelevant ? "It is bAlwaysRelevant." : "Its cull distance is infinite."};
    }
    if (Rule.Player == Player)
    {
        return {true, "owned", "The player owns it."};
    }
    if (Rule.Reach == EReach::Nobody)
    {
        return {false, "owner_only", "It is relevant only to its owner, and the player does not own it."};
    }
    return JudgeDistance(Rule, Distance, bMirrored);
}

/// The mirrors are the truth. The settings explain it, as long as they lead to the same answer.
FVerdict Judge(AActor& Actor, const FReachRule& Rule, const FConnection& Connection, double Distance, int32 MaxMirrors)
{
    const uint32 Handle = Internal::FWorldAccess::GetDriverHandle(Actor);
    const auto IsTheActor = [Handle](FActorIndex Index) { return Index + 1 == Handle; };
    const std::span<const FMirrorTag> Tags = Connection.Mirrors.GetTags();
    const bool bMirrored = std::ranges::any_of(
        Tags, [&](FMirrorTag Tag) { return Tag.Standing == EStanding::Relevant && IsTheActor(Tag.Actor); });

    FVerdict Verdict = JudgeSettings(Rule, Connection.Player, Distance, bMirrored,
                                     std::ranges::any_of(Connection.CustomRelevant, IsTheActor));
    if (&Rule.Source != &Actor && Rule.bReplicates)
    {
        Verdict.Explanation = std::string(*("It goes by " + Rule.Source.GetName() + ". ")) + Verdict.Explanation;
    }
    if (Verdict.bRelevant == bMirrored)
    {
        return Verdict;
    }
    if (!bMirrored && std::ssize(Tags) >= MaxMirrors)
    {
        return {false, "too_many_mirrors", Verdict.Explanation + " But the player has MaxMirrors mirrors already."};
    }
    return {bMirrored, "pending", Verdict.Explanation + " Replication has yet to notice."};
}
}

FValue ReportRelevancy(AActor& Actor, const FConnection* Connection, const FServerSettings& Settings)
{
    const FReachRule Rule(Actor);
    const bool bUp = Connection != nullptr;
    const double Distance =
        bUp ? FVector::Dist(FGrid::Confine(Rule.Source.GetActorLocation()), Connection->ViewLocation) : 0;
    const FVerdict Verdict = bUp ? Judge(Actor, Rule, *Connection, Distance, Settings.MaxMirrors)
                                 : FVerdict{false, "disconnected", "The player's link is down."};
    const auto ShowRoot = [&](float Squared)
    { return Rule.Reach == EReach::Nearby ? FValue(std::sqrt(Squared)) : FValue(); };
    return FValue::Object({{"relevant", Verdict.bRelevant},
                           {"reason", Verdict.Reason},
                           {"explanation", Verdict.Explanation},
                           {"source", std::to_string(static_cast<uint64>(Rule.Source.GetActorId()))},
                           {"view", bUp ? FValue(Connection->ViewLocation) : FValue()},
                           {"distance", bUp ? FValue(Distance) : FValue()},
                           {"cull_distance", ShowRoot(Rule.Source.NetCullDistanceSquared)},
                           {"leave_distance", ShowRoot(Rule.LeaveSquared)},
                           {"dormant", Actor.NetDormancy > DORM_Awake}});
}
}
