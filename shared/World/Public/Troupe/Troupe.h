#pragma once

// Everything that game code needs.

#include <Troupe/Core/Core.h>
#include <Troupe/Object/Class.h>
#include <Troupe/Object/GCObject.h>
#include <Troupe/Object/Interface.h>
#include <Troupe/Object/ObjectIterator.h>
#include <Troupe/Object/SubclassOf.h>
#include <Troupe/Object/WeakObjectPtr.h>
#include <Troupe/World/Actor.h>
#include <Troupe/World/ActorComponent.h>
#include <Troupe/World/ActorIterator.h>
#include <Troupe/World/BlueprintFunctionLibrary.h>
#include <Troupe/World/Cooldown.h>
#include <Troupe/World/GameModeBase.h>
#include <Troupe/World/GameStateBase.h>
#include <Troupe/World/GameplayStatics.h>
#include <Troupe/World/Pawn.h>
#include <Troupe/World/PawnMovementComponent.h>
#include <Troupe/World/PlayerController.h>
#include <Troupe/World/PlayerState.h>
#include <Troupe/World/World.h>
