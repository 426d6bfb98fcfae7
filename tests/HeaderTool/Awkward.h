// clang-format off
#ifndef TROUPE_TESTS_AWKWARD_H
#define TROUPE_TESTS_AWKWARD_H

#include "StandIns.h"

#include <Troupe/Core/Map.h>

#include "Awkward.generated.h"

#define AWKWARD_API
#define AWKWARD_LEVEL 2

class APlayerController;

namespace Awkward::inline V1
{
UENUM(BlueprintType) enum class EMetal : int8
{
    Tin = -1 UMETA(DisplayName = "Tin, plain"),
#if AWKWARD_LEVEL > 2
    Mithril,
#else
    Gold = 7,
#endif
};

UENUM() namespace ESize { enum Type { Small, Large }; }

USTRUCT(
    BlueprintType
)
struct AWKWARD_API FLoot
{
    GENERATED_USTRUCT_BODY();
    UPROPERTY() int32 Count = 1'000; UPROPERTY(NotReplicated) EMetal Metal{EMetal::Tin}; UPROPERTY() float Größe = 0;
};

#ifdef AWKWARD_NEVER_DEFINED
USTRUCT() struct FAbsent { GENERATED_BODY() UPROPERTY() FNoSuchType Value; };
#endif

struct IOpenable { virtual ~IOpenable() = default; };

UCLASS(Blueprintable, HideCategories = (Input, Rendering),
       meta = (ShortTooltip = "A \"chest\""))
class AWKWARD_API AChest final : public AActor, private IOpenable
{
    GENERATED_BODY()

    static constexpr double Step = 0.25;

    /** Is it "open"? */
    UPROPERTY(
        ReplicatedUsing = OnRep_Open,
        ReplicatedIf = IsAlly
    )
    uint8 bOpen : 1;

    UFUNCTION() void OnRep_Open() {}
    bool IsAlly(const APlayerController* Viewer) const { return Viewer != nullptr; }

public:
    AChest() : bOpen{true}, Amount([] { return '}'; }()) {}

    using FCount = int32;
    const char* Decoy = R"x(UPROPERTY() int32 Decoy; )" })x"; // UPROPERTY() int32 Remark;

    UPROPERTY(Replicated, Condition = OwnerOnly) FCount Amount;
    UPROPERTY(Replicated, Quantize = Step / 2) float Angle = 0;
    UPROPERTY() TMap<FName, TArray<FLoot>> Shelves = TMap<FName, TArray<FLoot>>{};
    UPROPERTY() ESize::Type Size = ESize::Small;

#if 0
    UPROPERTY(Nonsense) FNoSuchType Never;
#elif AWKWARD_LEVEL == 1
    UPROPERTY() FNoSuchType Level;
    UFUNCTION(Client, Reliable) void ClientAbsent(FNoSuchType Value);
#else
    UPROPERTY() double Level = 0;
#endif

    UFUNCTION(Server, Reliable,
              WithValidation)
    void ServerTake(FCount Amount = 5, const FLoot& = {});

    UFUNCTION(Client, Unreliable) void ClientPing() const; UFUNCTION(NetMulticast, Reliable) void MulticastShut();

    UFUNCTION(Server, Reliable) void ServerFill();
    void ServerFill_Implementation() { Amount = 100; }

    UFUNCTION(BlueprintPure) static auto Twice(int32 Value) -> int32 { return 2 * Value; }
};
}

struct AKey;

USTRUCT() struct FKeyRing : Awkward::FLoot { GENERATED_BODY() UPROPERTY() struct AKey* Key = nullptr; };

#endif
