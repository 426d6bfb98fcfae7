#include "Snapshot.h"

#include <bit>
#include <cmath>
#include <cstring>

namespace
{
class FDigest
{
public:
    template <class... Ts>
    void Add(const Ts&... Values)
    {
        (AddOne(Values), ...);
    }

    uint64 State = 1;

private:
    void AddOne(std::integral auto Value)
    {
        State = std::rotl(State ^ static_cast<uint64>(Value), 23) * 0xD6E8FEB86659FD93;
    }
    void AddOne(double Value) { AddOne(std::bit_cast<uint64>(Value)); }
    void AddOne(const FString& Text) { AddOne(std::hash<std::string_view>()(Text.View())); }
    void AddOne(const FVector& Vector) { Add(Vector.X, Vector.Y, Vector.Z); }
    void AddOne(const FSimItem& Item) { Add(Item.Name.ToString(), Item.Count, Item.Weights); }
    void AddOne(const TPair<int32, TArray<bool>>& Pair) { Add(Pair.Key, Pair.Value); }

    template <class Container, class = Container::ElementType>
    void AddOne(const Container& Elements)
    {
        AddOne(Elements.Num());
        for (const auto& Element : Elements)
        {
            AddOne(Element);
        }
    }
};

FActorId GetId(const AActor* Actor)
{
    return IsValid(Actor) && Actor->bReplicates ? Actor->GetActorId() : FActorId{};
}
}

uint64 Digest(const FSimValues& Values)
{
    const FQuat& Rotation = Values.Transform.Rotation;
    FDigest Result;
    Result.Add(Values.bFlag, Values.Small, Values.Health, Values.Signed, Values.Unsigned, Values.Single, Values.Double,
               std::lround(Values.Stepped * 4), static_cast<int32>(Values.Mood), Values.Story, Values.Title.ToString());
    Result.Add(Rotation.X, Rotation.Y, Rotation.Z, Rotation.W, Values.Transform.Translation, Values.Transform.Scale3D,
               Values.Aim.X, Values.Aim.Y, Values.Cell.X, Values.Cell.Y);
    Result.Add(Values.Class != nullptr ? Values.Class->GetName() : FString(), Values.Numbers, Values.Items, Values.Tags,
               Values.Doors);
    return Result.State;
}

FString MakeSecret(uint16 Number)
{
    const uint64 Word = ~uint64{Number} << 48 | uint64{Number} << 32 | SecretMark;
    return std::string(reinterpret_cast<const char*>(&Word), sizeof Word);
}

uint32 ReadSecret(const FString& Secret)
{
    uint64 Word = 0;
    std::memcpy(&Word, *Secret, std::min(sizeof Word, Secret.View().size()));
    return static_cast<uint32>(Word >> 32);
}

const APlayerController* FindOwningPlayer(const AActor& Actor)
{
    const auto* Player = Cast<APlayerController>(&Actor);
    return Player != nullptr || Actor.GetOwner() == nullptr ? Player : FindOwningPlayer(*Actor.GetOwner());
}

FSnapshot::FSnapshot(const ASimActor& Actor)
    : Label(ReadSecret(Actor.Label)), Secrets{ReadSecret(Actor.OwnerSecret), ReadSecret(Actor.OthersSecret),
                                              ReadSecret(Actor.DriverSecret), ReadSecret(Actor.TeamSecret)}
{
    const FVector Location = Actor.GetActorLocation();
    FDigest All;
    All.Add(Digest(Actor.Values), Label, Actor.Team, Actor.Friends.Num(), std::lround(Location.X),
            std::lround(Location.Y), std::lround(Actor.GetActorRotation().Yaw * 100));
    for (const UActorComponent* Component : Actor.GetComponents())
    {
        All.Add(Component->GetName(), Digest(CastChecked<USimComponent>(Component)->Values));
        Secrets.push_back(ReadSecret(CastChecked<USimComponent>(Component)->OwnerSecret));
    }
    Public = All.State;

    if (Actor.HasAuthority())
    {
        References = {GetId(Actor.Target), IsValid(Actor.Part) ? GetId(Actor.Part->GetOwner()) : FActorId{}};
        PartName = References[1] != FActorId{} ? Actor.Part->GetFName() : FName();
        for (const ASimActor* Friend : Actor.Friends)
        {
            References.push_back(GetId(Friend));
        }
        const APlayerController* Player = FindOwningPlayer(Actor);
        TeamNumber = Actor.Team;
        OwningPlayer = Player != nullptr ? Player->GetActorId() : FActorId{};
        DrivingPlayer = GetId(Actor.GetController());
    }
}

bool FSnapshot::IsSecretFor(size_t Secret, FActorId Player, int32 PlayerNumber) const
{
    switch (Secret)
    {
    case Others: return OwningPlayer != Player;
    case Driver: return DrivingPlayer == Player;
    case Team: return PlayerNumber % 2 == TeamNumber;
    default: return OwningPlayer == Player;
    }
}
