#pragma once

#include <Troupe/Troupe.h>

#include "Portal.generated.h"

/// Takes a player who steps into it to another zone. On a server that is in no cluster, nobody sees it.
UCLASS(Transient)
class APortal : public AActor
{
    GENERATED_BODY()

public:
    APortal();

    UPROPERTY(Replicated, EditAnywhere, BlueprintReadWrite, Category = "Portal")
    FString Zone;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Portal")
    FVector Destination;

protected:
    void BeginPlay() override;

private:
    void SendNewcomers();

    /// One who had to stay steps out and in to try again.
    UPROPERTY()
    TArray<AActor*> Inside;
};
