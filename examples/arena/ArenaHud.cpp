#include "ArenaHud.h"

#include "Bullet.h"
#include "Monster.h"
#include "Portal.h"
#include "Rules.h"
#include "Scenery.h"
#include "Scoreboard.h"

#define LOCTEXT_NAMESPACE "Arena"

using Troupe::EHudColor;
using Troupe::IHudMap;
using Troupe::IHudPane;

namespace
{
constexpr double AutoAimDistance = 1400;

struct FItemLook
{
    TSubclassOf<UItemType> Item;
    const char* Symbol;
    EHudColor Color;
};

TArray<FItemLook> GetItemLooks()
{
    return {{UScrap::StaticClass(), "%", EHudColor::Bold},
            {UCircuit::StaticClass(), "¤", EHudColor::Blue},
            {UMedkit::StaticClass(), "+", EHudColor::Green}};
}

const char* PickArrow(double Yaw)
{
    constexpr const char* Arrows[] = {"↑", "↗", "→", "↘", "↓", "↙", "←", "↖"};
    return Arrows[FMath::RoundToInt(FRotator::ClampAxis(Yaw) / 45) % 8];
}

void DrawGround(IHudMap& Map, const UWorld* World, const AGladiator* Self)
{
    for (const AScenery* Piece : TActorRange<AScenery>(World))
    {
        const bool bWall = Piece->IsA<AWall>();
        Map.DrawShape(*Piece->FindComponentByClass<UShapeComponent>(), bWall ? "█" : "░",
                      bWall ? EHudColor::Faint : EHudColor::Green);
    }
    for (const AStructure* Structure : TActorRange<AStructure>(World))
    {
        const EHudColor Color = Self != nullptr && Structure->IsOwnedBy(Self) ? EHudColor::Yellow : EHudColor::Cyan;
        Structure->IsA<ATurret>() ? Map.DrawPoint(Structure->GetActorLocation(), "T", Color)
                                  : Map.DrawShape(*Structure->FindComponentByClass<UShapeComponent>(), "▒", Color);
    }
    for (const APortal* Portal : TActorRange<APortal>(World))
    {
        Map.DrawPoint(Portal->GetActorLocation(), "Ω", EHudColor::Magenta);
    }
    for (const FItemLook& Look : GetItemLooks())
    {
        for (const APickupBase* Pickup : TActorRange<APickupBase>(World))
        {
            if (Pickup->bAvailable && Pickup->Contents.Item == Look.Item)
            {
                Map.DrawPoint(Pickup->GetActorLocation(), Look.Symbol, Look.Color);
            }
        }
    }
}

void DrawOrbs(IHudMap& Map, const AGladiator& Gladiator, EHudColor Color)
{
    if (Gladiator.Orbs != nullptr && Gladiator.Health->IsAlive())
    {
        for (const UOrbComponent* Orb : Gladiator.Orbs->Orbs)
        {
            const FVector Offset = Orb->GetComponentLocation() - Gladiator.Orbs->GetActorLocation();
            Map.DrawPoint(Gladiator.GetDisplayLocation() + Offset, "o", Color);
        }
    }
}

void DrawFighter(IHudMap& Map, const AFighter& Fighter, const char* Symbol, EHudColor Color)
{
    const UHealthComponent& Health = *Fighter.Health;
    Map.DrawPoint(Fighter.GetDisplayLocation(), Health.IsAlive() ? Symbol : "†",
                  Health.PoisonDoses > 0 ? EHudColor::Magenta : Color);
}

void PrintBar(IHudPane& Pane, const char* Key, const FText& Label, float Share, EHudColor Color, const FString& Figure)
{
    constexpr int32 Length = 12;
    Pane.Print(Key, EHudColor::Bold, 3).Print(Label.ToString(), EHudColor::Plain, 11);
    for (int32 Index = 0; Index < Length; ++Index)
    {
        Pane.Print("━", Index < Share * Length ? Color : EHudColor::Faint);
    }
    Pane.Print(" " + Figure).EndLine();
}

void PrintCondition(IHudPane& Pane, const AGladiator& Self)
{
    const UHealthComponent& Health = *Self.Health;
    PrintBar(Pane, "", LOCTEXT("Health", "Health"), Health.Current / Health.Max,
             Health.PoisonDoses > 0            ? EHudColor::Magenta
             : Health.Current < Health.Max / 3 ? EHudColor::Red
                                               : EHudColor::Green,
             FString::Printf("%.0f%s", Health.Current, Health.RegenerationDoses > 0 ? " ↑" : ""));

    const TMap<FName, FText> Names = {
        {AGladiator::States::Idle, LOCTEXT("Idle", "Idle")}, {AGladiator::States::Walk, LOCTEXT("Walk", "Walk")},
        {AGladiator::States::Run, LOCTEXT("Run", "Run")},    {AGladiator::States::Attack, LOCTEXT("Attack", "Attack")},
        {AGladiator::States::Loot, LOCTEXT("Loot", "Loot")}, {AGladiator::States::Dead, LOCTEXT("Dead", "Dead")}};
    if (const FText State = Names.FindRef(Self.GetStateName()); Self.IsInState(AGladiator::States::Loot))
    {
        PrintBar(Pane, "", State, Self.LootProgress.GetProgress(&Self), EHudColor::Yellow, "");
    }
    else
    {
        Pane.Print("   " + State.ToString(), Health.IsAlive() ? EHudColor::Yellow : EHudColor::Red).EndLine();
    }
}

void PrintSkills(IHudPane& Pane, const AGladiator& Self)
{
    const auto PrintSkill = [&](const char* Key, const FText& Name, ESkill Skill)
    {
        const FCooldown Cooldown = Self.Actions->GetCooldown(Skill);
        const bool bReady = Cooldown.IsReady(&Self);
        PrintBar(Pane, Key, Name, Cooldown.GetProgress(&Self), bReady ? EHudColor::Cyan : EHudColor::Blue,
                 bReady ? FString() : FString::Printf("%.1f s", Cooldown.GetRemaining(&Self)));
    };
    PrintSkill(" ␣", LOCTEXT("Gun", "Gun"), ESkill::Gun);
    PrintSkill(" 1", LOCTEXT("Whirl", "Whirl"), ESkill::Whirl);
    PrintSkill(" 2", LOCTEXT("Dart", "Dart"), ESkill::Dart);
    PrintSkill(" 3", LOCTEXT("Heal", "Heal"), ESkill::Heal);
}

void PrintInventory(IHudPane& Pane, const AGladiator& Self)
{
    const TArray<FItemLook> Looks = GetItemLooks();
    const auto PrintRecipe = [&](const char* Key, const FText& Name, const TArray<FItemStack>& Cost)
    {
        const EHudColor Color = Self.Inventory->CanAfford(Cost) ? EHudColor::Plain : EHudColor::Faint;
        Pane.Print(Key, EHudColor::Bold, 3).Print(Name.ToString(), Color, 11);
        for (const FItemLook& Look : Looks)
        {
            const FItemStack* Stack =
                Cost.FindByPredicate([&](const FItemStack& Each) { return Each.Item == Look.Item; });
            Pane.Print(Stack != nullptr ? FString::Printf("%d%s ", Stack->Count, Look.Symbol) : FString(), Color);
        }
        Pane.EndLine();
    };
    PrintRecipe(" b", LOCTEXT("Barricade", "Barricade"), GetDefault<ABarricade>()->Cost);
    PrintRecipe(" t", LOCTEXT("Turret", "Turret"), GetDefault<ATurret>()->Cost);
    for (const FItemLook& Look : Looks)
    {
        const UItemType& Type = *Look.Item.GetDefaultObject();
        Pane.Print(" ").Print(Look.Symbol, Look.Color, 2).Print(Type.DisplayName.ToString(), EHudColor::Plain, 11);
        Pane.Print(FString::Printf("%d/%d", Self.Inventory->GetCount(Look.Item), Type.MaxCount)).EndLine();
    }
}

/// The leaders, and always the player itself.
void PrintScoreboard(IHudPane& Pane, const AArenaGameState& State, const APlayerState* Self, int32 Lines)
{
    const TArray<const AArenaPlayerState*> Ranking = State.GetRanking();
    const int32 OwnPlace = Ranking.IndexOfByPredicate([&](const APlayerState* Each) { return Each == Self; });
    for (int32 Line = 0; Line < FMath::Min(Lines, Ranking.Num()); ++Line)
    {
        const int32 Place = Line == Lines - 1 ? FMath::Max(Line, OwnPlace) : Line;
        const AArenaPlayerState& Player = *Ranking[Place];
        const EHudColor Color = Place == OwnPlace ? EHudColor::Yellow : EHudColor::Plain;
        Pane.Print(FString::Printf("%3d ", Place + 1), EHudColor::Faint).Print(Player.GetPlayerName(), Color, 16);
        Pane.Print(FString::Printf("%5.0f", Player.GetScore()), Color);
        Pane.Print(FString::Printf("  %d:%d", Player.Kills, Player.Deaths), EHudColor::Faint).EndLine();
    }
}
}

AGladiator* UArenaHud::GetSelf() const
{
    return Cast<AGladiator>(GetWorld()->FindActor(GetClient().GetPawnId()));
}

void UArenaHud::OnKey(const FString& Key)
{
    if (AGladiator* Self = GetSelf())
    {
        Keyboard.Press(Key, Self->LootSeconds + 0.4);
        if (Key == "b" || Key == "t")
        {
            Self->ServerCraft(Key == "b" ? ABarricade::StaticClass() : ATurret::StaticClass());
        }
    }
}

void UArenaHud::Tick(float DeltaSeconds)
{
    if (AGladiator* Self = GetSelf())
    {
        const bool bShooting = (Keyboard.GetButtons() & (EArenaButton::Fire | EArenaButton::Dart)) != 0;
        const APawn* Target = bShooting ? FindTarget(*Self, AutoAimDistance) : nullptr;
        const FVector Aim = !Keyboard.GetAim().IsZero() ? Keyboard.GetAim()
                            : Target != nullptr         ? Target->GetDisplayLocation() - Self->GetDisplayLocation()
                                                        : Keyboard.GetDirection();
        Facing.Yaw = Aim.IsZero() ? Facing.Yaw : Aim.Rotation().Yaw;
        Self->Movement->SetInput(
            {.Direction = Keyboard.GetDirection(), .Facing = Facing, .Buttons = Keyboard.GetButtons()});
    }
    Keyboard.Advance(DeltaSeconds);
}

void UArenaHud::DrawMap(IHudMap& Map) const
{
    const AGladiator* Self = GetSelf();
    DrawGround(Map, GetWorld(), Self);
    for (const AGladiator* Gladiator : TActorRange<AGladiator>(GetWorld()))
    {
        DrawOrbs(Map, *Gladiator, Gladiator == Self ? EHudColor::Yellow : EHudColor::Cyan);
    }
    for (const ABullet* Bullet : TActorRange<ABullet>(GetWorld()))
    {
        Map.DrawPoint(Bullet->GetDisplayLocation(), "•", Bullet->bPoisonous ? EHudColor::Magenta : EHudColor::Bold);
    }
    for (const AFighter* Fighter : TActorRange<AFighter>(GetWorld()))
    {
        Fighter->IsA<AMonster>()
            ? DrawFighter(Map, *Fighter, GetClient().FindMirror(Fighter->GetActorId())->IsA("ASpider") ? "X" : "M",
                          EHudColor::Red)
            : DrawFighter(Map, *Fighter, PickArrow(Fighter->GetDisplayRotation().Yaw), EHudColor::Cyan);
    }
    if (Self != nullptr)
    {
        // Where the server last had it, which trails the prediction by a round trip.
        Map.DrawPoint(Self->GetActorLocation(), "@", EHudColor::Faint);
        Map.DrawPoint(Self->GetDisplayLocation() + Facing.Vector() * 300, "×", EHudColor::Yellow);
        DrawFighter(Map, *Self, "@", EHudColor::Yellow);
    }
}

void UArenaHud::DrawStatus(IHudPane& Pane) const
{
    const AGladiator* Self = GetSelf();
    const auto* State = GetWorld()->GetGameState<AArenaGameState>();
    if (Self == nullptr || State == nullptr)
    {
        return;
    }
    const int32 Seconds = FMath::CeilToInt(State->RoundClock.GetRemaining(this));
    const FText Round =
        FText::Format(LOCTEXT("Round", "Round {0} in {1}"), State->Round, FText::FromString(GetWorld()->GetMapName()));
    Pane.Print(" " + Round.ToString(), EHudColor::Bold, IHudPane::Columns - 7);
    Pane.Print(FString::Printf("%3d:%02d", Seconds / 60, Seconds % 60), EHudColor::Bold).EndLine();
    const FText& News = Self->NoticeShown.IsReady(this) ? State->Announcement : Self->Notice;
    Pane.Print(" " + News.ToString(), EHudColor::Green).EndLine();
    PrintCondition(Pane, *Self);
    Pane.EndLine();
    PrintSkills(Pane, *Self);
    PrintInventory(Pane, *Self);
    Pane.EndLine();

    const auto PrintKeys = [&](const char* Keys, const FText& Action, const char* MoreKeys, const FText& OtherAction)
    {
        Pane.Print(Keys, EHudColor::Bold, 6).Print(Action.ToString(), EHudColor::Faint, 10);
        Pane.Print(MoreKeys, EHudColor::Bold, 5).Print(OtherAction.ToString(), EHudColor::Faint).EndLine();
    };
    PrintKeys(" wasd", LOCTEXT("WalkKey", "walk"), "WASD", LOCTEXT("RunKey", "run"));
    PrintKeys(" x", LOCTEXT("StopKey", "stop"), "e", LOCTEXT("LootKey", "loot"));
    PrintKeys(" ↑←↓→", LOCTEXT("ShootKey", "shoot"), "␣", LOCTEXT("AutoAimKey", "auto-aim"));
    Pane.EndLine();
    PrintScoreboard(Pane, *State, Self->GetPlayerState(), FMath::Min(Pane.GetLinesLeft(), 10));
}

#undef LOCTEXT_NAMESPACE
