#pragma once

#include <Troupe/Troupe.h>

#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "Actors.generated.h"

/// What happened in each world, and what a test has scripted to happen in `Server.Callback` or `Client.Callback`.
struct FJournal
{
    static inline std::map<std::string, std::function<void(UObject&)>> Scripts;

    static void Note(const UObject& Object, const std::string& Callback, const std::string& Detail = "")
    {
        std::string& Text = GetText(*Object.GetWorld());
        Text += (Text.empty() ? "" : " ") + Callback + (Detail.empty() ? "" : "(" + Detail + ")");
        RunScript(Object, Callback);
    }

    static void RunScript(const UObject& Object, const std::string& Callback)
    {
        const char* Side = Object.GetWorld()->GetNetMode() == NM_Client ? "Client." : "Server.";
        if (const auto Script = Scripts.find(Side + Callback); Script != Scripts.end())
        {
            Script->second(const_cast<UObject&>(Object));
        }
    }

    /// What happened since the last call.
    static std::string Take(const UWorld& World) { return std::exchange(GetText(World), {}); }

private:
    /// A world that gets the address of an earlier one starts with a blank page.
    static std::string& GetText(const UWorld& World)
    {
        static std::map<const UWorld*, std::pair<TWeakObjectPtr<const UWorld>, std::string>> Pages;
        auto& Page = Pages[&World];
        if (!Page.first.IsValid())
        {
            Page = {&World, ""};
        }
        return Page.second;
    }
};

UCLASS()
class UPart : public UActorComponent
{
    GENERATED_BODY()

public:
    UPart() { SetIsReplicatedByDefault(true); }

    UPROPERTY(ReplicatedUsing = OnRep_Fuel)
    int32 Fuel = 10;

    UPROPERTY(Replicated, Condition = OwnerOnly)
    FString Code;

    UPROPERTY(Replicated)
    UPart* Next = nullptr;

    UFUNCTION(Server, Reliable)
    void ServerRev(int32 Number);
    void ServerRev_Implementation(int32 Number) { Note("ServerRev", std::to_string(Number)); }

    UFUNCTION(NetMulticast, Reliable)
    void MulticastRev(int32 Number);
    void MulticastRev_Implementation(int32 Number) { Note("MulticastRev", std::to_string(Number)); }

private:
    UFUNCTION()
    void OnRep_Fuel() { Note("Fuel", std::to_string(Fuel)); }

    void BeginPlay() override { Note("BeginPlay"); }
    void EndPlay(EEndPlayReason::Type /*Reason*/) override { Note("EndPlay"); }
    void Note(const char* Callback, const std::string& Detail = "")
    {
        FJournal::Note(*this, *(GetName() + "." + Callback), Detail);
    }
};

USTRUCT()
struct FLeash
{
    GENERATED_BODY()

    UPROPERTY()
    AActor* Holder = nullptr;
};

/// The actor of most tests. It writes all that happens to it in the journal.
UCLASS()
class AProbe : public AActor
{
    GENERATED_BODY()

public:
    AProbe()
    {
        bReplicates = true;
        PrimaryActorTick.bCanEverTick = true;
        PrimaryActorTick.bStartWithTickEnabled = false;
    }

    UPROPERTY(ReplicatedUsing = OnRep_Health)
    int32 Health = 100;

    UPROPERTY(ReplicatedUsing = OnRep_Ammo)
    int32 Ammo = 0;

    UPROPERTY(Replicated)
    FString Story;

    UPROPERTY(Replicated)
    TArray<int32> Numbers;

    UPROPERTY(Replicated, Quantize = 0.01)
    double Angle = 0;

    UPROPERTY(ReplicatedUsing = OnRep_Target)
    AActor* Target = nullptr;

    UPROPERTY(ReplicatedUsing = OnRep_Targets)
    TArray<AActor*> Targets;

    UPROPERTY(ReplicatedUsing = OnRep_Leash)
    FLeash Leash;

    UPROPERTY(Replicated)
    UPart* Part = nullptr;

    /// The numbers of the Say and Ping RPCs that ran on this very object, and the lengths of the texts of Tell.
    std::vector<int32> Heard;

    UFUNCTION(Server, Reliable, WithValidation)
    void ServerSay(int32 Number);
    void ServerSay_Implementation(int32 Number) { Hear("ServerSay", Number); }
    bool ServerSay_Validate(int32 Number)
    {
        FJournal::RunScript(*this, "Validate");
        return Number >= 0;
    }

    UFUNCTION(Server, Unreliable)
    void ServerPing(int32 Number);
    void ServerPing_Implementation(int32 Number) { Hear("ServerPing", Number); }

    UFUNCTION(Server, Reliable)
    void ServerTell(const FString& Text);
    void ServerTell_Implementation(const FString& Text) { Hear("ServerTell", Text.Len()); }

    UFUNCTION(Server, Reliable)
    void ServerAim(AActor* At);
    void ServerAim_Implementation(AActor* At) { FJournal::Note(*this, "ServerAim", Describe(At)); }

    UFUNCTION(Client, Reliable)
    void ClientSay(int32 Number);
    void ClientSay_Implementation(int32 Number) { Hear("ClientSay", Number); }

    UFUNCTION(Client, Unreliable)
    void ClientPing(int32 Number);
    void ClientPing_Implementation(int32 Number) { Hear("ClientPing", Number); }

    UFUNCTION(Client, Reliable)
    void ClientTell(const FString& Text);
    void ClientTell_Implementation(const FString& Text) { Hear("ClientTell", Text.Len()); }

    UFUNCTION(Client, Reliable)
    void ClientAim(AActor* At);
    void ClientAim_Implementation(AActor* At) { FJournal::Note(*this, "ClientAim", Describe(At)); }

    UFUNCTION(NetMulticast, Reliable)
    void MulticastSay(int32 Number);
    void MulticastSay_Implementation(int32 Number) { Hear("MulticastSay", Number); }

    UFUNCTION(NetMulticast, Unreliable)
    void MulticastPing(int32 Number);
    void MulticastPing_Implementation(int32 Number) { Hear("MulticastPing", Number); }

    static std::string Describe(const AActor* Actor)
    {
        return Actor != nullptr ? std::to_string(static_cast<uint64>(Actor->GetActorId())) : "null";
    }

private:
    UFUNCTION()
    void OnRep_Health(int32 Old)
    {
        FJournal::Note(*this, "Health", std::to_string(Old) + ">" + std::to_string(Health));
    }

    UFUNCTION()
    void OnRep_Ammo() { FJournal::Note(*this, "Ammo", std::to_string(Ammo)); }

    UFUNCTION()
    void OnRep_Target() { FJournal::Note(*this, "Target", Describe(Target)); }

    UFUNCTION()
    void OnRep_Targets() { FJournal::Note(*this, "Targets", Targets.IsEmpty() ? "empty" : Describe(Targets.Last())); }

    UFUNCTION()
    void OnRep_Leash() { FJournal::Note(*this, "Leash", Describe(Leash.Holder)); }

    void BeginPlay() override { FJournal::Note(*this, "BeginPlay"); }
    void Tick(float /*DeltaSeconds*/) override { FJournal::RunScript(*this, "Tick"); }
    void EndPlay(EEndPlayReason::Type Reason) override
    {
        constexpr const char* Reasons[] = {"Destroyed", "LevelTransition", "RemovedFromWorld", "Quit"};
        FJournal::Note(*this, "EndPlay", Reasons[Reason]);
    }

    void Hear(const char* Function, int32 Number)
    {
        Heard.push_back(Number);
        FJournal::Note(*this, Function, std::to_string(Number));
    }
};

UCLASS()
class ACart : public AProbe
{
    GENERATED_BODY()

public:
    ACart() { Engine = CreateDefaultSubobject<UPart>("Engine"); }

    UPROPERTY()
    UPart* Engine;
};

/// Its pointer replicates, and the component does not.
UCLASS()
class ALantern : public AProbe
{
    GENERATED_BODY()

public:
    ALantern()
    {
        Part = CreateDefaultSubobject<UPart>("Wick");
        Part->SetIsReplicatedByDefault(false);
    }
};

UCLASS()
class ATeamController : public APlayerController
{
    GENERATED_BODY()

public:
    int32 Team = 0;

    static int32 TeamOf(const AActor* Player) { return CastChecked<ATeamController>(Player)->Team; }
};

/// Shows its plan to its team alone.
UCLASS()
class ABanner : public AProbe
{
    GENERATED_BODY()

public:
    int32 Team = 1;

    UPROPERTY(ReplicatedIf = IsOnTeam)
    FString Plan;

private:
    bool IsOnTeam(const APlayerController* Viewer) const
    {
        FJournal::RunScript(*this, "Rule");
        return ATeamController::TeamOf(Viewer) == Team;
    }
};

/// Team 1 sees it at any distance, and nobody else does at all.
UCLASS()
class ASpy : public AProbe
{
    GENERATED_BODY()

    bool IsNetRelevantFor(const AActor* RealViewer, const AActor* /*Target*/, const FVector& /*From*/) const override
    {
        FJournal::RunScript(*this, "IsNetRelevantFor");
        return ATeamController::TeamOf(RealViewer) == 1;
    }
};

UCLASS()
class AMatchState : public AGameStateBase
{
    GENERATED_BODY()

public:
    UPROPERTY(Replicated)
    int32 Round = 0;
};

UCLASS()
class ATestMode : public AGameModeBase
{
    GENERATED_BODY()

public:
    ATestMode()
    {
        PlayerControllerClass = ATeamController::StaticClass();
        DefaultPawnClass = APawn::StaticClass();
        GameStateClass = AMatchState::StaticClass();
    }

private:
    void PreLogin(const FString& Options, const FString& /*Address*/, const FUniqueNetIdRepl& UniqueId,
                  FString& ErrorMessage) override
    {
        FJournal::Note(*this, "PreLogin", *UniqueId.ToString());
        ErrorMessage = UGameplayStatics::ParseOption(Options, "Name") == "Mallory" ? "you are banned" : "";
    }

    void PostLogin(APlayerController* NewPlayer) override
    {
        Super::PostLogin(NewPlayer);
        FJournal::Note(*NewPlayer, "PostLogin", *NewPlayer->GetPlayerName());
    }

    void OnConnectionLost(APlayerController* Player) override { FJournal::RunScript(*Player, "OnConnectionLost"); }
    void OnConnectionResumed(APlayerController* Player) override
    {
        FJournal::RunScript(*Player, "OnConnectionResumed");
    }

    void Logout(AController* Exiting) override
    {
        FJournal::Note(*Exiting, "Logout", *CastChecked<APlayerController>(Exiting)->GetPlayerName());
    }
};
