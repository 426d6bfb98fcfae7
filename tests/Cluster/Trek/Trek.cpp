#include "Trek.h"

#include "Audit.h"

ATrekker::ATrekker()
{
    bOnlyRelevantToOwner = true;
    Pack = CreateDefaultSubobject<UPack>("Pack");
}

ATrekMode::ATrekMode()
{
    DefaultPawnClass = ATrekker::StaticClass();
    PrimaryActorTick.bCanEverTick = true;
}

void ATrekMode::BeginPlay()
{
    GetWorld()->Subscribe(this, &ATrekMode::Hear);
    Auditor = AuditFile.IsEmpty() ? nullptr : std::make_shared<FAuditor>(AuditFile);
}

void ATrekMode::Tick(float /*DeltaSeconds*/)
{
    Auditor != nullptr ? Auditor->Tick(*GetWorld()) : void();
}

void ATrekMode::PostLogin(APlayerController* Player)
{
    Super::PostLogin(Player);
    ATrekker& Trekker = *Player->GetPawn<ATrekker>();
    Trekker.Zone = GetWorld()->GetZoneName();
    if (!Player->WasRestored())
    {
        Trekker.Mule = GetWorld()->SpawnActor<AMule>(FActorSpawnParameters{.Owner = &Trekker});
    }
    Auditor != nullptr ? Auditor->LogIn(*Player) : void();
}

void ATrekMode::Logout(AController* Exiting)
{
    Auditor != nullptr ? Auditor->LogOut(*CastChecked<APlayerController>(Exiting)) : void();
}

void ATrekMode::OnZoneTravelFailed(APlayerController* Player, const FString& /*Zone*/, EZoneTravelFailure Failure,
                                   const FString& Reason)
{
    Failures.Add(Failure);
    LastReason = Reason;
    Auditor != nullptr ? Auditor->NoteFailure(*Player) : void();
}
