#pragma once

#include <Troupe/Core/Core.h>
#include <Troupe/Object/SubclassOf.h>
#include <Troupe/Object/WeakObjectPtr.h>

#include <functional>

#include "Inventory.generated.h"

class UItem;

UENUM()
enum class ERarity : int8
{
    Cursed = -1,
    Common,
    Epic = 5,
};

USTRUCT()
struct FWeight
{
    GENERATED_BODY()

    UPROPERTY()
    int32 Grams = 10;

    UPROPERTY()
    uint8 bBulky : 1 = false;
};

/// Its vtable pointer pushes its base away from the start.
USTRUCT()
struct FStats : public FWeight
{
    GENERATED_BODY()

    virtual ~FStats() = default;

    UPROPERTY()
    int32 Armor = 1;

    UPROPERTY(NotReplicated)
    int32 Seed = 0;

    UPROPERTY(Transient)
    int32 Cache = 0;

    UPROPERTY(Replicated, Transient)
    int32 Glow = 0;
};

USTRUCT()
struct FPouch
{
    GENERATED_BODY()

    UPROPERTY()
    UItem* Item = nullptr;

    UPROPERTY()
    TArray<FPouch> Pouches;
};

/// Most of its members have no initialiser, on purpose.
UCLASS(BlueprintType)
class UItem : public UObject
{
    GENERATED_BODY()

public:
    UItem() { ++Alive; }
    ~UItem() override { --Alive; }

    void PostInitProperties() override { GoldAtPostInit = Gold; }

    UFUNCTION(BlueprintCallable)
    int32 GetPrice(int32 Count, const FString& Buyer) const { return Count * Gold + Buyer.Len(); }

    int32 GetSerial() const { return Serial; }

    /// What it sells for.
    UPROPERTY(EditAnywhere, Category = "Loot", meta = (ClampMin = 0))
    int32 Gold = 100;

    UPROPERTY()
    bool bKnown;

    UPROPERTY()
    uint8 bLeft : 1;

    UPROPERTY()
    uint8 bRight : 1;

    UPROPERTY()
    int8 Tiny;

    UPROPERTY()
    uint16 Stack;

    UPROPERTY()
    int64 Debt;

    UPROPERTY()
    uint64 Mask;

    UPROPERTY(Transient)
    float Wear;

    UPROPERTY()
    double Charge;

    UPROPERTY()
    ERarity Rarity;

    UPROPERTY()
    FString Label;

    UPROPERTY()
    FName Tag;

    UPROPERTY()
    FText Title;

    UPROPERTY()
    FVector Size;

    UPROPERTY()
    FRotator Tilt;

    UPROPERTY()
    FStats Stats;

    UPROPERTY()
    TArray<FString> Runes;

    UPROPERTY()
    TMap<FName, int32> Costs;

    UPROPERTY()
    TSubclassOf<UItem> Upgrade;

    UPROPERTY()
    UItem* Twin;

    int32 Plain;
    int32 GoldAtPostInit;
    static inline int32 Alive = 0;

private:
    UPROPERTY()
    int32 Serial;
};

class IPolishable
{
public:
    virtual ~IPolishable() = default;
    virtual void Polish() = 0;

    int64 Shine = 7;
};

UCLASS()
class alignas(64) USword final : public UItem, public IPolishable
{
    GENERATED_BODY()

public:
    USword() { Gold = 200; }

    void Polish() override { ++Edge; }

    UPROPERTY()
    int32 Edge = 3;
};

UCLASS(Abstract)
class URelic : public UItem
{
    GENERATED_BODY()
};

UCLASS()
class USpell : public UObject
{
    GENERATED_BODY()

public:
    virtual void Invoke() = 0;
};

UCLASS()
class UBag : public UObject
{
    GENERATED_BODY()

public:
    UBag() { Lining = NewObject<UItem>(this, "Lining"); }

    UPROPERTY()
    UItem* Lining;

    UPROPERTY()
    const UObject* Anything;

    UPROPERTY()
    FPouch Pouch;

    UPROPERTY()
    TArray<UItem*> Items;

    UPROPERTY()
    TSet<UItem*> Favourites;

    UPROPERTY()
    TMap<UItem*, int32> Counts;

    UPROPERTY()
    TMap<FName, TArray<UItem*>> Shelves;
};

UCLASS()
class UShelf : public UObject
{
    GENERATED_BODY()

public:
    explicit UShelf(const FObjectInitializer& Initializer)
    {
        Top = Initializer.CreateDefaultSubobject<UItem>(this, "Top");
        Drawer = CreateOptionalDefaultSubobject<UItem>("Drawer");
    }

    void BeginDestroy() override { Farewells += Top == nullptr ? 1 : 0; }

    UPROPERTY()
    TObjectPtr<UItem> Top;

    UPROPERTY()
    TObjectPtr<UItem> Drawer;

    UPROPERTY()
    TArray<TObjectPtr<UItem>> Row;

    UPROPERTY()
    TWeakObjectPtr<UItem> Seen;

    static inline int32 Farewells = 0;
};

UCLASS()
class URack : public UShelf
{
    GENERATED_BODY()

public:
    explicit URack(const FObjectInitializer& Initializer = FObjectInitializer::Get())
        : Super(Initializer.SetDefaultSubobjectClass<USword>("Top").DoNotCreateDefaultSubobject("Drawer"))
    {
    }
};

/// Gives its Top whichever class a test says.
UCLASS()
class UStand : public URack
{
    GENERATED_BODY()

public:
    explicit UStand(const FObjectInitializer& Initializer)
        : Super(Initializer.SetDefaultSubobjectClass("Top", TopClass))
    {
    }

    static inline const UClass* TopClass = UItem::StaticClass();
};

/// Does what a test says while it is being made, and when it ends.
UCLASS()
class UTrap : public UBag
{
    GENERATED_BODY()

public:
    UTrap() { OnConstruct(*this); }
    void PostInitProperties() override { OnPostInit(*this); }
    void BeginDestroy() override { OnBeginDestroy(*this); }

    static void Ignore(UTrap& /*Trap*/) {}
    static inline std::function<void(UTrap&)> OnConstruct = Ignore;
    static inline std::function<void(UTrap&)> OnPostInit = Ignore;
    static inline std::function<void(UTrap&)> OnBeginDestroy = Ignore;
};
