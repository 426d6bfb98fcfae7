#include "ArenaBot.h"

#include "Gladiator.h"

using Troupe::FMirror;
using Troupe::FValue;

namespace
{
int64 CountCarried(const FMirror& Self, const UClass& Item)
{
    const FValue Counts = Self.GetProperty("Inventory.Counts");
    for (const FValue& Entry : Counts.AsArray())
    {
        if (Entry["Key"].AsString() == Item.GetName().View())
        {
            return Entry["Value"].AsInt64();
        }
    }
    return 0;
}

bool IsAliveAndOther(const FMirror& Self, const FMirror& Pawn)
{
    return &Pawn != &Self && Pawn.GetProperty("Health.Current").AsDouble() > 0;
}

bool IsWorthLooting(const FMirror& Self, const FMirror& Pickup)
{
    const TSubclassOf<UItemType> Item = Troupe::FindClass(Pickup.GetProperty("Contents")["Item"].AsString());
    return Pickup.GetProperty("bAvailable").AsBool() && Item != nullptr &&
           CountCarried(Self, *Item.Get()) < Item.GetDefaultObject()->MaxCount;
}

/// The way to the nearest mirror of that class within `Range` that `IsWanted`.
std::optional<FVector> FindWayTo(const Troupe::FClient& Client, const FMirror& Self, std::string_view Class,
                                 double Range, bool (*IsWanted)(const FMirror& Self, const FMirror& Other))
{
    const FVector From = Self.GetLocation();
    std::optional<FVector> Best;
    for (const FMirror* Mirror : Client.GetMirrors())
    {
        if (Mirror->IsA(Class) && FVector::Dist(From, Mirror->GetLocation()) < Range && IsWanted(Self, *Mirror))
        {
            Best = Mirror->GetLocation() - From;
            Range = Best->Size();
        }
    }
    return Best;
}
}

void UArenaBot::Tick(float DeltaSeconds)
{
    SecondsToDecision -= DeltaSeconds;
    SecondsOfMood -= DeltaSeconds;
    const FMirror* Self = GetClient().FindMirror(GetClient().GetPawnId());
    if (Self == nullptr || SecondsToDecision > 0)
    {
        return;
    }
    SecondsToDecision = SecondsPerDecision * GetRandom().FRandRange(0.8, 1.2);

    const double Health = Self->GetProperty("Health.Current").AsDouble();
    FMoveInput Input = Health > 0 ? Decide(*Self) : FMoveInput();
    Input.Buttons |= Health > 0 && Health < 50 ? EArenaButton::Heal : 0u;
    Send(Input);
    // A move takes a round trip to show, so only the second decision in a row to move can tell that it is stuck.
    DecisionsMoving = Input.Direction.IsZero() ? 0 : DecisionsMoving + 1;
    LastLocation = Self->GetLocation();
}

FMoveInput UArenaBot::Decide(const FMirror& Self)
{
    const bool bBlocked = DecisionsMoving > 1 && FVector::Dist(LastLocation, Self.GetLocation()) < 30;
    if (bBlocked || SecondsOfMood <= 0)
    {
        bStuck = bBlocked;
        SecondsOfMood = bStuck ? 1 : GetRandom().FRandRange(2, 5);
        bGreedy = GetRandom().FRand() < 0.5f;
        bRoaming = SecondsOfMood > 4.5;
        Side = GetRandom().FRand() < 0.5f ? -1 : 1;
        // With few players it heads inwards, which is where the others are.
        const double Spread = bStuck || GetClient().GetNumMirrors() > 120 ? 12000 : 2500;
        Heading = (GetRandom().VRand() * Spread - Self.GetLocation()).GetSafeNormal2D();
    }

    const auto IsAny = [](const FMirror& /*Self*/, const FMirror& /*Other*/) { return true; };
    if (const auto Portal = bRoaming ? FindWayTo(GetClient(), Self, "APortal", 1500, IsAny) : std::nullopt)
    {
        return {.Direction = (*Portal / 350).GetClampedToMaxSize(1), .Facing = Portal->Rotation()};
    }
    const auto Enemy = FindWayTo(GetClient(), Self, "AFighter", 1000, IsAliveAndOther);
    const bool bWantsLoot = bGreedy || !Enemy || Self.GetProperty("ActorState").AsString() == "Loot";
    const auto Pickup = bWantsLoot ? FindWayTo(GetClient(), Self, "APickupBase", 1200, IsWorthLooting) : std::nullopt;
    if (Pickup && !bStuck)
    {
        return Gather(*Pickup);
    }
    if (Enemy && !bStuck)
    {
        Craft(Self);
        return Fight(*Enemy);
    }
    return {.Direction = Heading, .Facing = Heading.Rotation(), .Buttons = EArenaButton::Run};
}

FMoveInput UArenaBot::Fight(const FVector& Offset) const
{
    const double Yaw = Offset.Rotation().Yaw;
    const bool bClose = Offset.Size() < 450;
    return {.Direction = FRotator(0, Yaw + Side * (bClose ? 100 : 40), 0).Vector() * 0.6,
            .Facing = FRotator(0, Yaw + GetRandom().FRandRange(-AimErrorDegrees, AimErrorDegrees), 0),
            .Buttons = EArenaButton::Fire | (bClose ? EArenaButton::Whirl : EArenaButton::Dart)};
}

FMoveInput UArenaBot::Gather(const FVector& Offset) const
{
    const double Distance = Offset.Size();
    if (Distance < GetDefault<AGladiator>()->LootReach - 10)
    {
        return {.Facing = Offset.Rotation(), .Buttons = EArenaButton::Loot};
    }
    // It slows down as it nears, or its late view would carry it past.
    return {.Direction = (Offset / 350).GetClampedToMaxSize(1),
            .Facing = Offset.Rotation(),
            .Buttons = Distance > 500 ? EArenaButton::Run : 0u};
}

void UArenaBot::Craft(const FMirror& Self) const
{
    const TArray<TSubclassOf<AStructure>>& Recipes = GetDefault<UActionComponent>()->Recipes;
    const TSubclassOf<AStructure> Recipe = Recipes[GetRandom().RandRange(0, Recipes.Num() - 1)];
    const auto IsLacking = [&](const FItemStack& Stack) { return CountCarried(Self, *Stack.Item.Get()) < Stack.Count; };
    if (GetRandom().FRand() < 0.3f && !Recipe.GetDefaultObject()->Cost.ContainsByPredicate(IsLacking))
    {
        GetClient().Call(Self.GetId(), "ServerCraft", {*Recipe->GetName()});
    }
}

void UArenaBot::Send(const FMoveInput& Input) const
{
    Troupe::FClient& Client = GetClient();
    if (const auto* Typed = Cast<AGladiator>(GetWorld()->FindActor(Client.GetPawnId())))
    {
        return Typed->Movement->SetInput(Input);
    }
    // It aims at the newest state, which is ahead of the moment that a person would see.
    const double ViewSeconds = Client.GetViewTimeSeconds() + Troupe::FClientSettings().InterpolationSeconds;
    Client.Call(Client.GetPawnId(), "Movement.ServerSetInput",
                {FValue::Object({{"Direction", Input.Direction},
                                 {"Facing", FValue::Object({{"Yaw", Input.Facing.Yaw}})},
                                 {"Buttons", Input.Buttons},
                                 {"ViewSeconds", ViewSeconds}})});
}
