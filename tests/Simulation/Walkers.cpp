#include "Walkers.h"

void FWalkers::Stir(FDice& Dice, const std::vector<ASimActor*>& Owners, const std::function<FString()>& NewSecret)
{
    int32 Alive = 0;
    for (ASimWalker* Walker : TActorRange<ASimWalker>(&World))
    {
        ++Alive;
        if (Dice.Percent(4))
        {
            continue;
        }
        Walker->AddActorWorldOffset({Walker->GetActorLocation().X < 1500 ? 40.0 : -3000.0, 0, 0});
        Walker->Mood = Dice.Percent(Alive % 2 == 0 ? 30 : 2) ? 1 - Walker->Mood : Walker->Mood;
        if (Dice.Percent(10))
        {
            Walker->SetActorRotation({0, 90 - Walker->GetActorRotation().Yaw, 0});
        }
        if (auto* Courier = Cast<ASimCourier>(Walker); Courier != nullptr && Dice.Percent(50))
        {
            (Dice.Percent(50) ? Courier->OwnerSecret : Courier->OthersSecret) = NewSecret();
        }
        switch (Dice.Below(40 * Count))
        {
        case 0: Walker->Destroy(); break;
        case 1: Walker->Load = std::string(Dice.OneOf({0, 300, 1000}), 'w'); break;
        case 2:
        case 3:
        case 4:
        case 5: Walker->SetOwner(Owners[Dice.Below(static_cast<int32>(Owners.size()))]); break;
        default: break;
        }
    }
    for (; Alive < Count; ++Alive)
    {
        UClass* Class = Alive < 4 && Dice.Percent(60) ? ASimCourier::StaticClass() : ASimWalker::StaticClass();
        World.SpawnActor(Class, FVector(Dice.Below(3000) - 1500, 0, 0));
    }
}

FWalkers::FStride FWalkers::Describe(const ASimWalker& Walker)
{
    const auto* Courier = Cast<ASimCourier>(&Walker);
    const APlayerController* Player = Walker.HasAuthority() ? FindOwningPlayer(Walker) : nullptr;
    return {Walker.Mood,
            Walker.Load.View().size(),
            Walker.GetActorLocation().X,
            Walker.GetActorRotation().Yaw,
            Courier != nullptr ? ReadSecret(Courier->OwnerSecret) : 0,
            Courier != nullptr ? ReadSecret(Courier->OthersSecret) : 0,
            Player != nullptr ? Player->GetActorId() : FActorId{}};
}

void FWalkers::Observe()
{
    for (ASimWalker* Walker : TActorRange<ASimWalker>(&World))
    {
        const FStride Now = Describe(*Walker);
        if (std::vector<FStride>& Trail = Trails[Walker->GetActorId()]; Trail.empty() || Trail.back() != Now)
        {
            Walker->SetStep(static_cast<int32>(Trail.size()));
            Trail.push_back(Now);
        }
        for (auto& [Number, Player] : Model.Players)
        {
            const auto IsOwner = [&](const auto& Controller)
            { return Controller.IsValid() && Controller->GetActorId() == Now.OwningPlayer; };
            if (std::ranges::any_of(Player.Controllers, IsOwner))
            {
                Player.SecretsAllowed.insert(Now.OwnerSecret);
            }
            // One who is not joined may get a new controller in this tick.
            if (!Player.IsJoined() || !std::ranges::all_of(Player.Controllers, IsOwner))
            {
                Player.SecretsAllowed.insert(Now.OthersSecret);
            }
        }
    }
}

void FWalkers::CheckMirrors()
{
    for (const auto& [Number, Player] : Model.Players)
    {
        if (Player.Client == nullptr)
        {
            continue;
        }
        for (const ASimWalker* Mirror : TActorRange<ASimWalker>(&Player.Client->GetWorld()))
        {
            const int32 Step = Mirror->GetStep();
            const FStride& Held = Trails.at(Mirror->GetActorId()).at(Step);
            FStride Seen = Describe(*Mirror);
            Seen.OwningPlayer = Held.OwningPlayer;
            const auto Hidden =
                Held.OwningPlayer == Player.Client->GetControllerId() ? &FStride::OthersSecret : &FStride::OwnerSecret;
            Seen.*Hidden = Held.*Hidden;
            if (Seen != Held || std::exchange(StepsShown[{Number, Mirror->GetActorId()}], Step) > Step)
            {
                Model.Fail("tearing: player " + std::to_string(Number) +
                           "'s mirror of a walker shows what it never held at once, or held before");
            }
        }
    }
}
