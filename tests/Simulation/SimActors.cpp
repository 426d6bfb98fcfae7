#include "SimActors.h"

#include <cstdlib>

namespace
{
void NoteClientCall(const AActor& Target, int32 Serial, const FSimValues& Payload, bool bReliable)
{
    if (ISimWitness::Current != nullptr && !Target.HasAuthority())
    {
        ISimWitness::Current->OnClientCall(Target, Serial, Payload, bReliable);
    }
}

void NoteServerCall(const AActor& Target, int32 Player, int32 Serial)
{
    if (ISimWitness::Current != nullptr)
    {
        ISimWitness::Current->OnServerCall(Target, Player, Serial);
    }
}

void Require(bool bCondition, const char* Otherwise)
{
    if (!bCondition && ISimWitness::Current != nullptr)
    {
        ISimWitness::Current->Fail(Otherwise);
    }
}
}

int32 GetPlayerNumber(const APlayerController& Player)
{
    return static_cast<int32>(std::strtol(*Player.GetPlayerName(), nullptr, 10));
}

void USimComponent::MulticastReliable_Implementation(int32 Serial, const FSimValues& Payload)
{
    Require(HasBegunPlay(), "order: an RPC ran before its component's BeginPlay");
    NoteClientCall(*GetOwner(), Serial, Payload, true);
}

void USimComponent::ServerStore_Implementation(const FSimValues& Payload, ASimActor* Friend, USimComponent* Part)
{
    Values = Payload;
    auto* Actor = CastChecked<ASimActor>(GetOwner());
    Actor->Target = Friend;
    Actor->Part = Part;
}

ASimActor::ASimActor()
{
    NetCullDistanceSquared = 1000 * 1000;
    CreateDefaultSubobject<USimComponent>("Heart");
}

void ASimActor::ServerReliable_Implementation(int32 Player, int32 Serial)
{
    NoteServerCall(*this, Player, Serial);
}

bool ASimActor::ServerUnreliable_Validate(int32 Player, const FSimValues& /*Payload*/)
{
    return Player >= 0;
}

void ASimActor::ServerUnreliable_Implementation(int32 Player, const FSimValues& /*Payload*/)
{
    NoteServerCall(*this, Player, 0);
}

void ASimActor::ClientReliable_Implementation(int32 Serial, const FSimValues& Payload)
{
    NoteClientCall(*this, Serial, Payload, true);
}

void ASimActor::MulticastReliable_Implementation(int32 Serial, const FSimValues& Payload)
{
    NoteClientCall(*this, Serial, Payload, true);
}

void ASimActor::MulticastUnreliable_Implementation(int32 Serial, const FSimValues& Payload)
{
    NoteClientCall(*this, Serial, Payload, false);
}

bool ASimActor::IsTeammate(const APlayerController* Viewer) const
{
    return GetPlayerNumber(*Viewer) % 2 == Team;
}

void ASimActor::OnRep_Values(const FSimValues& Old)
{
    Require(Old.Health == NotifiedHealth, "order: an OnRep was given the wrong old value");
    NotifiedHealth = Values.Health;
}

void ASimActor::OnRep_Target()
{
    NotifiedTarget = Target != nullptr ? Target->GetActorId() : FActorId{};
}

void ASimActor::BeginPlay()
{
    Require(HasAuthority() || NotifiedHealth == Values.Health, "order: BeginPlay ran before an initial OnRep");
    BirthAtBeginPlay = Birth;
}

void ASimActor::EndPlay(EEndPlayReason::Type Reason)
{
    if (ISimWitness::Current != nullptr && !HasAuthority())
    {
        ISimWitness::Current->OnMirrorEnded(*this, Reason);
    }
}

void ASimMode::PostLogin(APlayerController* Player)
{
    Super::PostLogin(Player);
    if (ISimWitness::Current != nullptr)
    {
        ISimWitness::Current->OnLogin(*Player);
    }
}
