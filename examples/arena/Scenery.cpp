#include "Scenery.h"

#include "Rules.h"

AScenery::AScenery()
{
    bReplicates = true;
    bAlwaysRelevant = true;
    NetDormancy = DORM_DormantAll;
}

AWall::AWall()
{
    auto* Body = CreateDefaultSubobject<UBoxComponent>("Body");
    Body->InitBoxExtent(FVector(50));
    RootComponent = Body;
}

ASwamp::ASwamp()
{
    auto* Body = CreateDefaultSubobject<USphereComponent>("Body");
    Body->InitSphereRadius(50);
    Body->SetCollisionObjectType(ECC_Swamp);
    RootComponent = Body;
}
