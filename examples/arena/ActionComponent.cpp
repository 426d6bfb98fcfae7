#include "ActionComponent.h"

#include "Bullet.h"
#include "Gladiator.h"
#include "Rules.h"

#define LOCTEXT_NAMESPACE "Arena"

void UActionComponent::FireGun(const FMoveInput& Input)
{
    if (TryStart(ESkill::Gun))
    {
        ABullet::Fire(ABullet::StaticClass(), *GetOwner(), Input.Facing.Yaw, Input.ViewSeconds);
    }
}

void UActionComponent::UseSkills(const FMoveInput& Input)
{
    AGladiator& Gladiator = *GetOwner<AGladiator>();
    if ((Input.Buttons & EArenaButton::Whirl) != 0 && TryStart(ESkill::Whirl))
    {
        Gladiator.Orbs->GotoState(AOrbs::States::Whirling);
    }
    if ((Input.Buttons & EArenaButton::Dart) != 0 && TryStart(ESkill::Dart))
    {
        ABullet::Fire(ADart::StaticClass(), Gladiator, Input.Facing.Yaw, Input.ViewSeconds);
    }
    if ((Input.Buttons & EArenaButton::Heal) != 0 && GetCooldown(ESkill::Heal).IsReady(this) &&
        Gladiator.Inventory->TrySpend({{UMedkit::StaticClass()}}))
    {
        TryStart(ESkill::Heal);
        Gladiator.Health->Regenerate();
    }
}

FText UActionComponent::Craft(TSubclassOf<AStructure> Recipe)
{
    constexpr double Distance = 160;
    constexpr double Clearance = 60;
    AGladiator& Gladiator = *GetOwner<AGladiator>();
    const FVector Site = Gladiator.GetActorLocation() + Gladiator.GetActorForwardVector() * Distance;

    if (Recipe == nullptr || !Recipes.Contains(Recipe) || !GetCooldown(ESkill::Craft).IsReady(this))
    {
        return LOCTEXT("CannotCraft", "You cannot build that now");
    }
    if (!IsWayClear(Gladiator, Site) ||
        !GetWorld()->OverlapSphere(Site, Clearance, {.ObjectTypes = SolidTypes}).IsEmpty())
    {
        return LOCTEXT("NoRoom", "There is no room to build");
    }
    if (!Gladiator.Inventory->TrySpend(Recipe.GetDefaultObject()->Cost))
    {
        return LOCTEXT("NoMaterials", "You lack the materials");
    }

    TryStart(ESkill::Craft);
    Structures.RemoveAll([](const AStructure* Structure) { return !IsValid(Structure); });
    if (Structures.Num() >= MaxStructures)
    {
        Structures[0]->Destroy();
    }
    Structures.Add(
        GetWorld()->SpawnActor<AStructure>(Recipe, Site, Gladiator.GetActorRotation(), {.Owner = &Gladiator}));
    return {};
}

#undef LOCTEXT_NAMESPACE
