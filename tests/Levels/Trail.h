#pragma once

#include <Troupe/Troupe.h>

#include <functional>
#include <stdexcept>
#include <string>

#include "Trail.generated.h"

/// What happened on the server, in order.
inline std::string TrailLog;

inline void NoteOnTrail(const AActor& Actor, const std::string& Event)
{
    TrailLog += Actor.HasAuthority() ? std::string(*Actor.GetName()) + ' ' + Event + "; " : "";
}

UCLASS()
class ULamp : public UActorComponent
{
    GENERATED_BODY()

public:
    ULamp() { SetIsReplicatedByDefault(true); }

    UPROPERTY(EditAnywhere, Replicated, meta = (ClampMin = 0, ClampMax = 100))
    int32 Oil = 10;
};

UCLASS()
class UStormLamp : public ULamp
{
    GENERATED_BODY()
};

UCLASS()
class UWick : public UActorComponent
{
    GENERATED_BODY()
};

UCLASS()
class ACairn : public AActor
{
    GENERATED_BODY()

public:
    ACairn()
    {
        bReplicates = true;
        bAlwaysRelevant = true;
        Lamp = CreateDefaultSubobject<ULamp>("Lamp");
    }

    void PostLoad() override { Height = 10 * Stones; }
    void BeginPlay() override { NoteOnTrail(*this, "begins"); }
    void EndPlay(EEndPlayReason::Type Reason) override
    {
        NoteOnTrail(*this, Reason == EEndPlayReason::LevelTransition ? "is left" : "ends");
        if (OnEnd)
        {
            OnEnd();
        }
    }

    UFUNCTION(NetMulticast, Reliable)
    void MulticastRumble();

    UPROPERTY(EditAnywhere, Replicated)
    int32 Stones = 1;

    UPROPERTY(EditAnywhere, Transient)
    int32 Mood = 0;

    UPROPERTY(VisibleAnywhere, Transient)
    int32 Height = 0;

    UPROPERTY()
    ULamp* Lamp;

    std::function<void()> OnEnd;
};

inline void ACairn::MulticastRumble_Implementation() {}

UCLASS(Transient)
class AMist : public AActor
{
    GENERATED_BODY()

public:
    UPROPERTY(EditAnywhere)
    ACairn* Around = nullptr;
};

UCLASS()
class ASignpost : public AActor
{
    GENERATED_BODY()

public:
    ASignpost()
    {
        RootComponent = CreateDefaultSubobject<USceneComponent>("Post");
        CreateDefaultSubobject<USphereComponent>("Knob")->SetupAttachment(RootComponent);
    }

    UPROPERTY(EditAnywhere)
    TWeakObjectPtr<AActor> Towards;
};

UCLASS(Abstract)
class AMirage : public AActor
{
    GENERATED_BODY()
};

/// Its class default object can be made, and no other.
UCLASS()
class ARockfall : public AActor
{
    GENERATED_BODY()

public:
    ARockfall()
    {
        if (!IsTemplate())
        {
            throw std::runtime_error("rocks");
        }
    }
};

UENUM()
enum class ETrailSeason : uint8
{
    Summer,
    Winter
};

USTRUCT()
struct FTrailPack
{
    GENERATED_BODY()

    UPROPERTY()
    FString Label;

    UPROPERTY(EditAnywhere)
    int32 Weight = 1;

    UPROPERTY()
    ACairn* Keeper = nullptr;

    UPROPERTY(VisibleAnywhere)
    int32 Wear = 0;
};

UCLASS()
class AShowcase : public AActor
{
    GENERATED_BODY()

public:
    // clang-format off
    UPROPERTY(EditAnywhere) bool bOpen = false;
    UPROPERTY(EditAnywhere) uint8 bLit : 1;
    UPROPERTY(EditAnywhere) int8 Tiny = 0;
    UPROPERTY(EditAnywhere) uint32 Count = 0;
    UPROPERTY(EditAnywhere) uint64 Huge = 0;
    UPROPERTY(EditAnywhere) float Ratio = 0;
    UPROPERTY(EditAnywhere) double Exact = 0;
    UPROPERTY(EditAnywhere) FString Title;
    UPROPERTY(EditAnywhere) FName Tag;
    UPROPERTY(EditAnywhere) FText Greeting;
    UPROPERTY(EditAnywhere) FText Farewell;
    UPROPERTY(EditAnywhere) ETrailSeason Season = ETrailSeason::Summer;
    UPROPERTY(EditAnywhere) FIntPoint Cell;
    UPROPERTY(EditAnywhere) FTransform Pose;
    UPROPERTY(EditAnywhere) FTrailPack Pack = {.Weight = 6};
    UPROPERTY(EditAnywhere) TArray<FTrailPack> Packs;
    UPROPERTY(EditAnywhere) TArray<TArray<int32>> Grid = {{9, 9, 9}};
    UPROPERTY(EditAnywhere) TSet<ETrailSeason> Seasons;
    UPROPERTY(EditAnywhere) TMap<FName, int32> Prices;
    UPROPERTY(EditAnywhere) TMap<int16, FString> Notes;
    UPROPERTY(EditAnywhere) TMap<ETrailSeason, ACairn*> Guards;
    UPROPERTY(EditAnywhere) TMap<FIntPoint, float> Heights;
    UPROPERTY(EditAnywhere) TSubclassOf<ACairn> Kind;
    UPROPERTY(EditAnywhere) TSubclassOf<AActor> NoKind = AActor::StaticClass();
    UPROPERTY(EditAnywhere) ACairn* Next = nullptr;
    UPROPERTY(EditAnywhere) AActor* Itself = nullptr;
    UPROPERTY(EditAnywhere) AActor* Nobody = this;
    UPROPERTY(EditAnywhere) ULamp* FarLamp = nullptr;
    UPROPERTY(EditAnywhere) const ULamp* Recipe = nullptr;
    UPROPERTY(EditInstanceOnly) int32 OnlyHere = 0;
    UPROPERTY(EditDefaultsOnly) int32 OnlyByClass = 0;
    UPROPERTY() int32 Hidden = 0;
    // clang-format on
};

UCLASS()
class AHiker : public APawn
{
    GENERATED_BODY()

public:
    AHiker() { Lamp = CreateDefaultSubobject<ULamp>("Lamp"); }

    UFUNCTION(Server, Reliable)
    void ServerCount(int32 Number);

    UFUNCTION(Client, Reliable)
    void ClientGreet(const FString& Words);

    UPROPERTY()
    ULamp* Lamp;

    TArray<int32> Counted;
    TArray<FString> Greetings;
};

inline void AHiker::ServerCount_Implementation(int32 Number)
{
    Counted.Add(Number);
}

inline void AHiker::ClientGreet_Implementation(const FString& Words)
{
    Greetings.Add(Words);
}

UCLASS()
class ATrailMode : public AGameModeBase
{
    GENERATED_BODY()

public:
    ATrailMode() { DefaultPawnClass = AHiker::StaticClass(); }

    void BeginPlay() override { TrailLog += std::string("play begins in ") + *GetWorld()->GetMapName() + "; "; }
    void GetSeamlessTravelActorList(bool /*bToTransition*/, TArray<AActor*>& ActorList) override
    {
        if (EditTravellers)
        {
            EditTravellers(ActorList);
        }
    }
    void PostSeamlessTravel() override { TrailLog += std::string("arrived in ") + *GetWorld()->GetMapName() + "; "; }
    void HandleSeamlessTravelPlayer(AController*& Player) override
    {
        Super::HandleSeamlessTravelPlayer(Player);
        TrailLog += std::string(*Cast<APlayerController>(Player)->GetPlayerName()) + " travelled; ";
        Player->GetPawn<AHiker>()->ClientGreet(GetWorld()->GetMapName());
    }

    std::function<void(TArray<AActor*>&)> EditTravellers;
};

UCLASS()
class ALamplighterMode : public AGameModeBase
{
    GENERATED_BODY()

public:
    ALamplighterMode() { AddSystem("Burn", &ALamplighterMode::Burn); }

    void Burn(float DeltaSeconds, ULamp& Lamp, const UWick& /*Wick*/)
    {
        --Lamp.Oil;
        SecondsBurnt += DeltaSeconds;
    }

    float SecondsBurnt = 0;
};
