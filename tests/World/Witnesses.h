#pragma once

#include <Troupe/Troupe.h>

#include <functional>
#include <map>
#include <string>
#include <utility>

#include "Witnesses.generated.h"

/// Notes each callback as `Name.Callback`, and runs what the test has scripted for it.
struct FJournal
{
    static inline std::string Text;
    static inline std::map<std::string, std::function<void(UObject&)>> Scripts;

    static void Note(UObject& Object, const char* Who, const std::string& Callback, const std::string& Detail = "")
    {
        const std::string Event = Who + ("." + Callback);
        Text += (Text.empty() ? "" : " ") + Event + Detail;
        if (const auto Script = Scripts.find(Event); Script != Scripts.end())
        {
            Script->second(Object);
        }
    }

    /// What happened since the last call.
    static std::string Take() { return std::exchange(Text, {}); }
};

UCLASS()
class UGear : public UActorComponent
{
    GENERATED_BODY()

public:
    UGear() { PrimaryComponentTick.bCanEverTick = true; }

    void BeginPlay() override { FJournal::Note(*this, *GetName(), "BeginPlay"); }
    void EndPlay(EEndPlayReason::Type /*Reason*/) override { FJournal::Note(*this, *GetName(), "EndPlay"); }
    void TickComponent(float /*DeltaTime*/, ELevelTick /*Type*/, FActorComponentTickFunction* /*ThisTick*/) override
    {
        FJournal::Note(*this, *GetName(), "Tick");
    }
};

UCLASS()
class AWitness : public AActor
{
    GENERATED_BODY()

public:
    AWitness() { PrimaryActorTick.bCanEverTick = true; }

    UFUNCTION(Server, Reliable)
    void ServerPoke();
    UFUNCTION(Client, Reliable)
    void ClientPoke();
    UFUNCTION(NetMulticast, Unreliable)
    void MulticastPoke();

    UPROPERTY()
    AActor* Target = nullptr;

    float LastDelta = 0;

protected:
    void Note(const char* Callback, const char* Detail = "") { FJournal::Note(*this, *GetName(), Callback, Detail); }

    void PostInitializeComponents() override { Note("Init"); }
    void BeginPlay() override { Note("BeginPlay"); }
    void Destroyed() override { Note("Destroyed"); }
    void EndPlay(EEndPlayReason::Type Reason) override
    {
        Note("EndPlay", Reason == EEndPlayReason::Quit ? "(Quit)" : "");
    }
    void Tick(float DeltaSeconds) override
    {
        LastDelta = DeltaSeconds;
        Note("Tick");
    }
};

inline void AWitness::ServerPoke_Implementation()
{
    Note("Server");
}

inline void AWitness::ClientPoke_Implementation()
{
    Note("Client");
}

inline void AWitness::MulticastPoke_Implementation()
{
    Note("Multicast");
}

UCLASS()
class AMachine : public AWitness
{
    GENERATED_BODY()

public:
    AMachine()
    {
        Gear = CreateDefaultSubobject<UGear>("Gear");
        SetActorScale3D(FVector(2));
    }

    UPROPERTY()
    UGear* Gear;
};

UCLASS()
class ABody : public APawn
{
    GENERATED_BODY()

    void PossessedBy(AController* /*NewController*/) override { FJournal::Note(*this, "Body", "PossessedBy"); }
    void UnPossessed() override { FJournal::Note(*this, "Body", "UnPossessed"); }
};

UCLASS()
class AMind : public APlayerController
{
    GENERATED_BODY()

    void OnPossess(APawn* /*InPawn*/) override { FJournal::Note(*this, "Mind", "OnPossess"); }
    void OnUnPossess() override { FJournal::Note(*this, "Mind", "OnUnPossess"); }
};

UCLASS(Abstract)
class AUnfinishedState : public APlayerState
{
    GENERATED_BODY()
};

UCLASS()
class AUmpire : public AGameModeBase
{
    GENERATED_BODY()

public:
    AUmpire()
    {
        PlayerControllerClass = AMind::StaticClass();
        DefaultPawnClass = ABody::StaticClass();
    }

    void PreLogin(const FString& Options, const FString& Address, const FUniqueNetIdRepl& UniqueId,
                  FString& ErrorMessage) override
    {
        Applicant = UGameplayStatics::ParseOption(Options, "Name") + "|" + Address + "|" + UniqueId.ToString();
        ErrorMessage = Refusal;
        FJournal::Note(*this, "Mode", "PreLogin");
    }

    /// The scripts of these two are given the player.
    void PostLogin(APlayerController* NewPlayer) override
    {
        FJournal::Note(*NewPlayer, "Mode", "PostLogin");
        Super::PostLogin(NewPlayer);
    }
    void Logout(AController* Exiting) override { FJournal::Note(*Exiting, "Mode", "Logout"); }

    FString Applicant;
    FString Refusal;
};
