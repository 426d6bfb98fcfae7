#include "Gladiator.h"

#include "Rules.h"

AGladiator::AGladiator()
{
    Movement = CreateDefaultSubobject<UGladiatorMovement>("Movement");
    Inventory = CreateDefaultSubobject<UInventoryComponent>("Inventory");
    Actions = CreateDefaultSubobject<UActionComponent>("Actions");
}

void AGladiator::BeginPlay()
{
    Super::BeginPlay();
    if (HasAuthority() && !WasRestored())
    {
        Orbs = GetWorld()->SpawnActor<AOrbs>({.Owner = this});
        Orbs->AttachToActor(this, FAttachmentTransformRules::SnapToTargetNotIncludingScale);
    }
}

void AGladiator::Destroyed()
{
    if (HasAuthority() && IsValid(Orbs))
    {
        Orbs->Destroy();
    }
    Super::Destroyed();
}

void AGladiator::Respawn()
{
    if (const AActor* Start = GetWorld()->GetAuthGameMode()->FindPlayerStart(GetController()))
    {
        TeleportTo(Start->GetActorLocation(), GetActorRotation());
    }
    Orbs->GotoState(AOrbs::States::Circling);
    Super::Respawn();
}

void AGladiator::TakeInput(const FMoveInput& Input)
{
    // In this order, so that the input that changes the state is the new state's first.
    GotoState(ChooseState(Input));
    HandleInput(Input);
}

FName AGladiator::ChooseState_Implementation(const FMoveInput& Input)
{
    if ((Input.Buttons & EArenaButton::Loot) != 0)
    {
        return FindLoot(LootReach) != nullptr ? States::Loot : States::Idle;
    }
    if ((Input.Buttons & EArenaButton::Fire) != 0)
    {
        return States::Attack;
    }
    if (Input.Direction.IsZero())
    {
        return States::Idle;
    }
    return (Input.Buttons & EArenaButton::Run) != 0 ? States::Run : States::Walk;
}

void AGladiator::HandleInput_Implementation(const FMoveInput& Input)
{
    Actions->UseSkills(Input);
}

void AGladiator::ServerCraft_Implementation(TSubclassOf<AStructure> Recipe)
{
    if (const FText Refusal = Actions->Craft(Recipe); !Refusal.IsEmpty())
    {
        ClientNotify(Refusal);
    }
}

void AGladiator::ClientNotify_Implementation(const FText& Text)
{
    Notice = Text;
    NoticeShown.Start(this, 3);
}

void AGladiator::Attack_HandleInput(const FMoveInput& Input)
{
    Actions->FireGun(Input);
    Attack_HandleInput_Super(Input);
}

void AGladiator::Loot_BeginState()
{
    LootTarget = FindLoot(LootReach);
    LootProgress.Start(this, LootSeconds);
}

void AGladiator::Loot_EndState()
{
    LootTarget = nullptr;
    LootProgress.Reset();
}

FName AGladiator::Loot_ChooseState(const FMoveInput& Input)
{
    if ((Input.Buttons & EArenaButton::Loot) == 0)
    {
        return Loot_ChooseState_Super(Input);
    }
    return CanLoot(LootTarget, LootReach) ? States::Loot : States::Idle;
}

// Leaving the state, as by letting go of the key, cancels this.
FLatent AGladiator::Loot_Latent()
{
    co_await Sleep(LootSeconds);
    if (CanLoot(LootTarget, LootReach))
    {
        const FText& Name = LootTarget->Contents.Item.GetDefaultObject()->DisplayName;
        ClientNotify(
            FText::Format(NSLOCTEXT("Arena", "Looted", "Found: {0} × {1}"), Name, LootTarget->GiveTo(Inventory)));
    }
    GotoState(States::Idle);
}

void AGladiator::Dead_BeginState(FName Previous)
{
    Dead_BeginState_Super(Previous);
    Orbs->GotoState(AOrbs::States::Stowed);
}

APickupBase* AGladiator::FindLoot(double Range) const
{
    for (AActor* Near :
         GetWorld()->OverlapSphere(GetActorLocation(), Range, {.ActorClass = APickupBase::StaticClass()}))
    {
        if (CanLoot(Cast<APickupBase>(Near), Range))
        {
            return Cast<APickupBase>(Near);
        }
    }
    return nullptr;
}

bool AGladiator::CanLoot(const APickupBase* Pickup, double Range) const
{
    return IsValid(Pickup) && Pickup->CanGiveTo(Inventory) &&
           FVector::Dist(GetActorLocation(), Pickup->GetActorLocation()) <= Range &&
           IsWayClear(*this, Pickup->GetActorLocation());
}
