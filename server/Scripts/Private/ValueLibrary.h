#pragma once

#include <Troupe/Core/Rotator.h>
#include <Troupe/World/BlueprintFunctionLibrary.h>
#include <Troupe/World/Cooldown.h>

#include "ValueLibrary.generated.h"

namespace Troupe::Scripts
{
/// The methods that every script has on vectors, rotators and cooldowns.
UCLASS(Abstract)
class UTroupeValueLibrary : public UBlueprintFunctionLibrary
{
    GENERATED_BODY()

public:
    UFUNCTION(BlueprintPure, meta = (ScriptMethod))
    static double Size(FVector Self) { return Self.Size(); }

    UFUNCTION(BlueprintPure, meta = (ScriptMethod))
    static double Size2D(FVector Self) { return Self.Size2D(); }

    UFUNCTION(BlueprintPure, meta = (ScriptMethod))
    static double Dist(FVector Self, FVector Other) { return FVector::Dist(Self, Other); }

    UFUNCTION(BlueprintPure, meta = (ScriptMethod))
    static double Dot(FVector Self, FVector Other) { return Self.Dot(Other); }

    UFUNCTION(BlueprintPure, meta = (ScriptMethod))
    static FVector Cross(FVector Self, FVector Other) { return Self.Cross(Other); }

    UFUNCTION(BlueprintPure, meta = (ScriptMethod))
    static FVector GetSafeNormal(FVector Self) { return Self.GetSafeNormal(); }

    UFUNCTION(BlueprintPure, meta = (ScriptMethod))
    static FVector GetSafeNormal2D(FVector Self) { return Self.GetSafeNormal2D(); }

    UFUNCTION(BlueprintPure, meta = (ScriptMethod))
    static FRotator Rotation(FVector Self) { return Self.Rotation(); }

    UFUNCTION(BlueprintPure, meta = (ScriptMethod))
    static FVector Vector(FRotator Self) { return Self.Vector(); }

    UFUNCTION(BlueprintPure, meta = (ScriptMethod))
    static FVector RotateVector(FRotator Self, FVector Other) { return Self.RotateVector(Other); }

    UFUNCTION(BlueprintPure, meta = (ScriptMethod))
    static FRotator GetNormalized(FRotator Self) { return Self.GetNormalized(); }

    UFUNCTION(BlueprintCallable, meta = (ScriptMethod))
    static void Start(FCooldown& Self, const UObject* Context, double Seconds) { Self.Start(Context, Seconds); }

    UFUNCTION(BlueprintCallable, meta = (ScriptMethod))
    static bool TryStart(FCooldown& Self, const UObject* Context, double Seconds)
    {
        return Self.TryStart(Context, Seconds);
    }

    UFUNCTION(BlueprintPure, meta = (ScriptMethod))
    static bool IsReady(FCooldown Self, const UObject* Context) { return Self.IsReady(Context); }

    UFUNCTION(BlueprintPure, meta = (ScriptMethod))
    static float GetRemaining(FCooldown Self, const UObject* Context) { return Self.GetRemaining(Context); }
};
}
