#pragma once

#include <Troupe/Troupe.h>

#include <functional>
#include <map>
#include <string>

#include "Performers.generated.h"

/// Notes what happens, and runs what the test has scripted for it.
struct FCues
{
    static inline std::string Text;
    static inline std::map<std::string, std::function<void()>> Scripts;

    static void Note(const std::string& Event, const std::string& Detail = "")
    {
        Text += (Text.empty() ? "" : " ") + Event + Detail;
        if (const auto Script = Scripts.find(Event); Script != Scripts.end())
        {
            Script->second();
        }
    }

    static void NoteWith(const std::string& Event, const FName& Other) { Note(Event, *("(" + Other.ToString() + ")")); }

    /// What happened since the last call.
    static std::string Take() { return std::exchange(Text, {}); }
};

/// A local that notes its end.
struct FExitCue
{
    explicit FExitCue(const char* InEvent) : Event(InEvent) {}
    ~FExitCue() { FCues::Note(Event); }

    const char* Event;
};

UINTERFACE(MinimalAPI)
class UHurtable : public UInterface
{
    GENERATED_BODY()
};

class IHurtable
{
    GENERATED_BODY()

public:
    /// Returns how much it took.
    UFUNCTION(BlueprintCallable)
    virtual int32 Hurt(int32 Amount) = 0;
};

UINTERFACE()
class UBurnable : public UHurtable
{
    GENERATED_BODY()
};

class IBurnable : public IHurtable
{
    GENERATED_BODY()

public:
    UFUNCTION()
    virtual void Burn() { Hurt(5); }
};

UCLASS()
class UStrawPart : public UActorComponent, public IBurnable
{
    GENERATED_BODY()

public:
    int32 Hurt(int32 Amount) override { return Damage += Amount; }

    int32 Damage = 0;
};

USTRUCT()
struct FTrick
{
    GENERATED_BODY()

    UPROPERTY()
    FCooldown Cooldown;
};

/// Has no states.
UCLASS()
class AStagehand : public APawn
{
    GENERATED_BODY()

public:
    UFUNCTION()
    void Ring() { FCues::Note("Ring"); }

    UFUNCTION()
    void Knock() { FCues::Note("Knock"); }

    UFUNCTION()
    void Count(int32 Number) { FCues::Note("Count", std::to_string(Number)); }

    UFUNCTION()
    void OnRep_Dash() { FCues::Note("OnRep_Dash"); }

    UPROPERTY(ReplicatedUsing = OnRep_Dash)
    FCooldown Dash;

    UPROPERTY()
    TMap<FName, FTrick> Tricks;

    UPROPERTY()
    TScriptInterface<IHurtable> Victim;

    UPROPERTY()
    FTimerHandle Timer;
};

UCLASS()
class ASentry : public AStagehand, public IHurtable
{
    GENERATED_BODY()

public:
    ASentry() { PrimaryActorTick.bCanEverTick = true; }

    UFUNCTION(Stateful)
    void Hear(const FString& Sound, int32& OutEchoes);

    UFUNCTION(Stateful)
    float GetSpeed() const;

    UFUNCTION(Stateful)
    int32 Hurt(int32 Amount) override;

    UFUNCTION(Server, Reliable, Stateful)
    void ServerSteer(bool bForward);

protected:
    void BeginPlay() override { FCues::Note("BeginPlay"); }
    void EndPlay(EEndPlayReason::Type /*Reason*/) override { FCues::Note("EndPlay"); }
    void Tick(float /*DeltaSeconds*/) override { HasAuthority() && bNotesTicks ? FCues::Note("Tick") : void(); }
    // NOLINTBEGIN(performance-unnecessary-value-param): the signatures are given.
    void BeginState(FName Previous) override { FCues::NoteWith("Begin", Previous); }
    void EndState(FName Next) override { FCues::NoteWith("End", Next); }
    void OnRep_State(FName Old) override { FCues::NoteWith("OnRep_State", Old); }
    // NOLINTEND(performance-unnecessary-value-param)

    virtual void Hear_Implementation(const FString& Sound, int32& OutEchoes)
    {
        FCues::Note("Hear:", *Sound);
        ++OutEchoes;
    }
    virtual float GetSpeed_Implementation() const { return 0; }
    virtual int32 Hurt_Implementation(int32 Amount) { return Amount; }
    virtual void ServerSteer_Implementation(bool /*bForward*/) {}

    USTATE(Idle, Auto)
    void Idle_BeginState() { FCues::Note("Idle.Begin"); }
    void Idle_EndState() { FCues::Note("Idle.End"); }
    void Idle_ServerSteer(bool bForward)
    {
        if (bForward)
        {
            GotoState(States::Walk);
            ServerSteer(bForward);
        }
    }

    USTATE(Walk)
    void Walk_BeginState(const FName& Previous) { FCues::NoteWith("Walk.Begin", Previous); }
    void Walk_EndState(const FName& Next) { FCues::NoteWith("Walk.End", Next); }
    void Walk_Tick(float DeltaSeconds)
    {
        FCues::Note("Walk.Tick");
        Walk_Tick_Super(DeltaSeconds);
    }
    float Walk_GetSpeed() const { return 100; }
    void Walk_Hear(const FString& Sound, int32& OutEchoes)
    {
        FCues::Note("Walk.Hear");
        Walk_Hear_Super(Sound, ++OutEchoes);
    }
    void Walk_ServerSteer(bool /*bForward*/) { FCues::Note("Walk.Steer"); }

    USTATE(Run, Parent = Walk)
    auto Run_GetSpeed() const -> float { return 2 * Run_GetSpeed_Super(); }

    USTATE(Nap)
    int32 Nap_Hurt(int32 Amount) { return 3 * Amount; }
    FLatent Nap_Latent()
    {
        const FExitCue Cue("Nap.Unwind");
        FCues::Note("Nap.Start");
        co_await Sleep(0.1f);
        FCues::Note("Nap.Wake");
        co_await NextTick();
        FCues::Note("Nap.Done");
    }

public:
    bool bNotesTicks = false;
};

UCLASS()
class ACaptain : public ASentry
{
    GENERATED_BODY()

    USTATE(Walk)
    float Walk_GetSpeed() const { return Walk_GetSpeed_Super() + 10; }

    USTATE(Idle, Replace)

    USTATE(Nap)
    FLatent Nap_Latent()
    {
        co_await Nap_Latent_Super();
        GotoState(States::Idle);
    }

    USTATE(Command, Auto, Parent = Run)
};

UCLASS()
class APatroller : public ASentry
{
    GENERATED_BODY()

public:
    APatroller() { GotoState(States::Walk); }
};

/// Does not ask for ticks.
UCLASS()
class AGate : public AActor
{
    GENERATED_BODY()

public:
    AGate()
    {
        bReplicates = true;
        NetDormancy = DORM_DormantAll;
    }

    void Tick(float /*DeltaSeconds*/) override { FCues::Note("Tick"); }

    USTATE(Open)

    USTATE(Closing)
    void Closing_Tick(float /*DeltaSeconds*/) { FCues::Note("Closing.Tick"); }
};

UCLASS()
class AStageMode : public AGameModeBase
{
    GENERATED_BODY()

public:
    AStageMode() { DefaultPawnClass = ASentry::StaticClass(); }
};
