#pragma once

#include <Troupe/Troupe.h>

#include <functional>
#include <string>

#include "SceneActors.generated.h"

/// What the classes below have heard, and what a test has them do when they hear it.
struct FSceneDiary
{
    static void Note(UObject& Object, const std::string& Event)
    {
        const std::string Line = *Object.GetName() + ("." + Event);
        Text += (Text.empty() ? "" : " ") + Line;
        if (Line == Cue)
        {
            Action(Object);
        }
    }

    static std::string Take() { return std::exchange(Text, {}); }

    static inline std::string Text;
    static inline std::string Cue;
    static inline std::function<void(UObject&)> Action;
};

UCLASS()
class UDiaryComponent : public UActorComponent
{
    GENERATED_BODY()

public:
    UDiaryComponent()
    {
        bAutoActivate = true;
        bWantsInitializeComponent = true;
        PrimaryComponentTick.bCanEverTick = true;
    }

    void OnRegister() override { FSceneDiary::Note(*this, "Register"); }
    void InitializeComponent() override { FSceneDiary::Note(*this, "Initialize"); }
    void BeginPlay() override { FSceneDiary::Note(*this, "Begin"); }
    void EndPlay(EEndPlayReason::Type /*Reason*/) override { FSceneDiary::Note(*this, "End"); }
    void UninitializeComponent() override { FSceneDiary::Note(*this, "Uninitialize"); }
    void OnUnregister() override { FSceneDiary::Note(*this, "Unregister"); }
    void TickComponent(float /*Delta*/, ELevelTick /*Type*/, FActorComponentTickFunction* /*Tick*/) override
    {
        ++Ticks;
    }

    int32 Ticks = 0;
};

UCLASS()
class ADiarist : public AActor
{
    GENERATED_BODY()

public:
    ADiarist()
    {
        bReplicates = true;
        First->SetIsReplicated(true);
    }

    void PreInitializeComponents() override { FSceneDiary::Note(*this, "Pre"); }
    void PostInitializeComponents() override { FSceneDiary::Note(*this, "Post"); }

    UDiaryComponent* First = CreateDefaultSubobject<UDiaryComponent>("A");
    UDiaryComponent* Second = CreateDefaultSubobject<UDiaryComponent>("B");
};

/// Has no components.
UCLASS()
class ABead : public AActor
{
    GENERATED_BODY()

public:
    ABead() { bReplicates = true; }

    void OnRep_AttachmentReplication() override { ParentsHeardOf.Add(GetAttachParentActor() != nullptr); }

    TArray<bool> ParentsHeardOf;
};

/// Base, Arm 100 ahead of it, and Hook 50 ahead of that. Only Arm replicates.
UCLASS()
class ACrane : public ABead
{
    GENERATED_BODY()

public:
    ACrane()
    {
        RootComponent = Base;
        Arm->SetupAttachment(Base);
        Arm->SetRelativeLocation({100, 0, 0});
        Arm->SetIsReplicated(true);
        Hook->SetupAttachment(Arm);
        Hook->SetRelativeLocation({50, 0, 0});
        Hook->SetSphereRadius(10);
    }

    USceneComponent* Base = CreateDefaultSubobject<USceneComponent>("Base");
    USceneComponent* Arm = CreateDefaultSubobject<USceneComponent>("Arm");
    USphereComponent* Hook = CreateDefaultSubobject<USphereComponent>("Hook");
};

/// Names no root, and leaves the choice to Troupe.
UCLASS()
class ABoulder : public ABead
{
    GENERATED_BODY()

public:
    ABoulder()
    {
        Sphere->InitSphereRadius(50);
        Sphere->SetIsReplicated(true);
    }

    USphereComponent* Sphere = CreateDefaultSubobject<USphereComponent>("Sphere");
};

UCLASS()
class ASlab : public ABead
{
    GENERATED_BODY()

public:
    ASlab()
    {
        Box->InitBoxExtent({10, 100, 100});
        RootComponent = Box;
    }

    UBoxComponent* Box = CreateDefaultSubobject<UBoxComponent>("Box");
};

/// Puts its parent class's root under one of its own, which it has scaled before that.
UCLASS()
class ARaisedSlab : public ASlab
{
    GENERATED_BODY()

public:
    ARaisedSlab()
    {
        Plinth->SetRelativeScale3D(FVector(2));
        Box->SetupAttachment(Plinth);
        RootComponent = Plinth;
        Box->SetRelativeLocation({0, 0, 100});
    }

    USceneComponent* Plinth = CreateDefaultSubobject<USceneComponent>("Plinth");
};

UCLASS()
class ASceneMode : public AGameModeBase
{
    GENERATED_BODY()

public:
    ASceneMode() { DefaultPawnClass = APawn::StaticClass(); }
};
