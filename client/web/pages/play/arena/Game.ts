// Written by troupe-types from a server's manifest. Use it as `new Client<Game>(…)`.
/* eslint-disable */

/** An RPC's argument, in which the members of structs may be left out. */
export type Input<T> = T extends readonly (infer Element)[]
  ? readonly Input<Element>[]
  : T extends object
    ? { readonly [Member in keyof T]?: Input<T[Member]> }
    : T extends bigint
      ? bigint | number
      : T;

export type AActor = {
  readonly properties: {
    readonly ActorAttachParent: string | null;
    readonly ActorState: string;
  };
  readonly calls: {};
};

export type ABullet = {
  readonly properties: {
    readonly ActorAttachParent: string | null;
    readonly ActorState: string;
    readonly Source: string | null;
  };
  readonly calls: {};
};

export type AController = {
  readonly properties: {
    readonly ActorAttachParent: string | null;
    readonly ActorState: string;
    readonly PlayerState: string | null;
    readonly ControlledPawn: string | null;
  };
  readonly calls: {};
};

export type ACrowdProp = {
  readonly properties: {
    readonly ActorAttachParent: string | null;
    readonly ActorState: string;
  };
  readonly calls: {};
};

export type AGameModeBase = {
  readonly properties: {
    readonly ActorAttachParent: string | null;
    readonly ActorState: string;
  };
  readonly calls: {};
};

export type AGameStateBase = {
  readonly properties: {
    readonly ActorAttachParent: string | null;
    readonly ActorState: string;
  };
  readonly calls: {};
};

export type AOrbs = {
  readonly properties: {
    readonly ActorAttachParent: string | null;
    readonly ActorState: string;
    readonly OrbitRadius: number;
  };
  readonly calls: {};
};

export type APawn = {
  readonly properties: {
    readonly ActorAttachParent: string | null;
    readonly ActorState: string;
    readonly Controller: string | null;
    readonly PlayerState: string | null;
  };
  readonly calls: {};
};

export type FItemStack = {
  readonly Item: string | null;
  readonly Count: number;
};

export type APickupBase = {
  readonly properties: {
    readonly ActorAttachParent: string | null;
    readonly ActorState: string;
    readonly Contents: FItemStack;
    readonly bAvailable: boolean;
  };
  readonly calls: {};
};

export type APlayerStart = {
  readonly properties: {
    readonly ActorAttachParent: string | null;
    readonly ActorState: string;
  };
  readonly calls: {};
};

export type APlayerState = {
  readonly properties: {
    readonly ActorAttachParent: string | null;
    readonly ActorState: string;
    readonly PlayerNamePrivate: string;
    readonly PlayerIdPrivate: number;
    readonly ScorePrivate: number;
  };
  readonly calls: {};
};

export type APortal = {
  readonly properties: {
    readonly ActorAttachParent: string | null;
    readonly ActorState: string;
    readonly Zone: string;
  };
  readonly calls: {};
};

export type AScenery = {
  readonly properties: {
    readonly ActorAttachParent: string | null;
    readonly ActorState: string;
  };
  readonly calls: {};
};

export type AStructure = {
  readonly properties: {
    readonly ActorAttachParent: string | null;
    readonly ActorState: string;
  };
  readonly calls: {};
};

export type FCooldown = {
  readonly EndSeconds: number;
  readonly Duration: number;
};

export type AArenaGameState = {
  readonly properties: {
    readonly ActorAttachParent: string | null;
    readonly ActorState: string;
    readonly Round: number;
    readonly RoundClock: FCooldown;
    readonly Announcement: string;
  };
  readonly calls: {};
};

export type AArenaMode = {
  readonly properties: {
    readonly ActorAttachParent: string | null;
    readonly ActorState: string;
  };
  readonly calls: {};
};

export type AArenaPlayerState = {
  readonly properties: {
    readonly ActorAttachParent: string | null;
    readonly ActorState: string;
    readonly PlayerNamePrivate: string;
    readonly PlayerIdPrivate: number;
    readonly ScorePrivate: number;
    readonly Kills: number;
    readonly Deaths: number;
  };
  readonly calls: {};
};

export type ABarricade = {
  readonly properties: {
    readonly ActorAttachParent: string | null;
    readonly ActorState: string;
  };
  readonly calls: {};
};

export type ACrowdMode = {
  readonly properties: {
    readonly ActorAttachParent: string | null;
    readonly ActorState: string;
  };
  readonly calls: {};
};

export type ACrowdPawn = {
  readonly properties: {
    readonly ActorAttachParent: string | null;
    readonly ActorState: string;
    readonly Controller: string | null;
    readonly PlayerState: string | null;
    readonly PlayerName: string;
    readonly Health: number;
  };
  readonly calls: {
    readonly ServerSetHeading: [Yaw: number];
  };
};

export type ADart = {
  readonly properties: {
    readonly ActorAttachParent: string | null;
    readonly ActorState: string;
    readonly Source: string | null;
  };
  readonly calls: {};
};

export type AFighter = {
  readonly properties: {
    readonly ActorAttachParent: string | null;
    readonly ActorState: string;
    readonly Controller: string | null;
    readonly PlayerState: string | null;
  };
  readonly calls: {};
};

export type APickup = {
  readonly properties: {
    readonly ActorAttachParent: string | null;
    readonly ActorState: string;
    readonly Contents: FItemStack;
    readonly bAvailable: boolean;
  };
  readonly calls: {};
};

export type APlayerController = {
  readonly properties: {
    readonly ActorAttachParent: string | null;
    readonly ActorState: string;
    readonly PlayerState: string | null;
    readonly ControlledPawn: string | null;
  };
  readonly calls: {};
};

export type ASwamp = {
  readonly properties: {
    readonly ActorAttachParent: string | null;
    readonly ActorState: string;
  };
  readonly calls: {};
};

export type ATurret = {
  readonly properties: {
    readonly ActorAttachParent: string | null;
    readonly ActorState: string;
    readonly AimYaw: number;
  };
  readonly calls: {};
};

export type AWall = {
  readonly properties: {
    readonly ActorAttachParent: string | null;
    readonly ActorState: string;
  };
  readonly calls: {};
};

export type ACircuitPickup = {
  readonly properties: {
    readonly ActorAttachParent: string | null;
    readonly ActorState: string;
    readonly Contents: FItemStack;
    readonly bAvailable: boolean;
  };
  readonly calls: {};
};

export type ACrowdController = {
  readonly properties: {
    readonly ActorAttachParent: string | null;
    readonly ActorState: string;
    readonly PlayerState: string | null;
    readonly ControlledPawn: string | null;
  };
  readonly calls: {};
};

export type ADroppedPickup = {
  readonly properties: {
    readonly ActorAttachParent: string | null;
    readonly ActorState: string;
    readonly Contents: FItemStack;
    readonly bAvailable: boolean;
  };
  readonly calls: {};
};

export type AGladiator = {
  readonly properties: {
    readonly ActorAttachParent: string | null;
    readonly ActorState: string;
    readonly Controller: string | null;
    readonly PlayerState: string | null;
    readonly Orbs: string | null;
    readonly LootSeconds: number;
    readonly LootReach: number;
    readonly LootProgress?: FCooldown;
  };
  readonly calls: {
    readonly ServerCraft: [Recipe: string | null];
  };
};

export type AMedkitPickup = {
  readonly properties: {
    readonly ActorAttachParent: string | null;
    readonly ActorState: string;
    readonly Contents: FItemStack;
    readonly bAvailable: boolean;
  };
  readonly calls: {};
};

export type AMonster = {
  readonly properties: {
    readonly ActorAttachParent: string | null;
    readonly ActorState: string;
    readonly Controller: string | null;
    readonly PlayerState: string | null;
  };
  readonly calls: {};
};

export type ASpider = {
  readonly properties: {
    readonly ActorAttachParent: string | null;
    readonly ActorState: string;
    readonly Controller: string | null;
    readonly PlayerState: string | null;
  };
  readonly calls: {};
};

export type UActorComponent = {
  readonly properties: {
    readonly bIsActive: boolean;
  };
  readonly calls: {};
};

export type UActionComponent = {
  readonly properties: {
    readonly bIsActive: boolean;
    readonly Cooldowns?: { readonly [key: string]: FCooldown };
  };
  readonly calls: {};
};

export type UHealthComponent = {
  readonly properties: {
    readonly bIsActive: boolean;
    readonly Max: number;
    readonly Current: number;
    readonly PoisonDoses: number;
    readonly RegenerationDoses: number;
  };
  readonly calls: {};
};

export type TPair = {
  readonly Key: string | null;
  readonly Value: number;
};

export type UInventoryComponent = {
  readonly properties: {
    readonly bIsActive: boolean;
    readonly Counts?: readonly TPair[];
  };
  readonly calls: {};
};

export type FVector = {
  readonly X: number;
  readonly Y: number;
  readonly Z: number;
};

export type FRotator = {
  readonly Pitch: number;
  readonly Yaw: number;
  readonly Roll: number;
};

export type FMoveInput = {
  readonly Direction: FVector;
  readonly Facing: FRotator;
  readonly Buttons: number;
  readonly ViewSeconds: number;
};

export type FMoveRun = {
  readonly Tick: number;
  readonly Count: number;
  readonly Input: FMoveInput;
};

export type FMoveOutcome = {
  readonly Tick: number;
  readonly Location: FVector;
  readonly Velocity: FVector;
};

export type UPawnMovementComponent = {
  readonly properties: {
    readonly bIsActive: boolean;
    readonly MaxSpeed: number;
    readonly Deceleration: number;
    readonly BlockedBy: number;
    readonly MoveOutcome?: FMoveOutcome;
  };
  readonly calls: {
    readonly ServerSetInput: [Input: Input<FMoveInput>];
    readonly ServerMove: [First: Input<FMoveRun>, Second: Input<FMoveRun>, Third: Input<FMoveRun>, Fourth: Input<FMoveRun>];
  };
};

export type USceneComponent = {
  readonly properties: {
    readonly bIsActive: boolean;
    readonly RelativeLocation: FVector;
    readonly RelativeRotation: FRotator;
    readonly RelativeScale3D: FVector;
    readonly bAbsoluteRotation: boolean;
    readonly bAbsoluteScale: boolean;
    readonly bDetached: boolean;
    readonly bIsRootComponent: boolean;
    readonly AttachParentName: string;
  };
  readonly calls: {};
};

export type UGladiatorMovement = {
  readonly properties: {
    readonly bIsActive: boolean;
    readonly MaxSpeed: number;
    readonly Deceleration: number;
    readonly BlockedBy: number;
    readonly MoveOutcome?: FMoveOutcome;
    readonly RunSpeed: number;
  };
  readonly calls: {
    readonly ServerSetInput: [Input: Input<FMoveInput>];
    readonly ServerMove: [First: Input<FMoveRun>, Second: Input<FMoveRun>, Third: Input<FMoveRun>, Fourth: Input<FMoveRun>];
  };
};

export type UOrbComponent = {
  readonly properties: {
    readonly bIsActive: boolean;
    readonly RelativeLocation: FVector;
    readonly RelativeRotation: FRotator;
    readonly RelativeScale3D: FVector;
    readonly bAbsoluteRotation: boolean;
    readonly bAbsoluteScale: boolean;
    readonly bDetached: boolean;
    readonly bIsRootComponent: boolean;
    readonly AttachParentName: string;
  };
  readonly calls: {};
};

export type ECollisionChannel = "ECC_WorldStatic" | "ECC_WorldDynamic" | "ECC_Pawn" | "ECC_GameTraceChannel1" | "ECC_GameTraceChannel2" | "ECC_GameTraceChannel3" | "ECC_GameTraceChannel4" | number;

export type UShapeComponent = {
  readonly properties: {
    readonly bIsActive: boolean;
    readonly RelativeLocation: FVector;
    readonly RelativeRotation: FRotator;
    readonly RelativeScale3D: FVector;
    readonly bAbsoluteRotation: boolean;
    readonly bAbsoluteScale: boolean;
    readonly bDetached: boolean;
    readonly bIsRootComponent: boolean;
    readonly AttachParentName: string;
    readonly bCollisionEnabled: boolean;
    readonly ObjectType: ECollisionChannel;
  };
  readonly calls: {};
};

export type UBoxComponent = {
  readonly properties: {
    readonly bIsActive: boolean;
    readonly RelativeLocation: FVector;
    readonly RelativeRotation: FRotator;
    readonly RelativeScale3D: FVector;
    readonly bAbsoluteRotation: boolean;
    readonly bAbsoluteScale: boolean;
    readonly bDetached: boolean;
    readonly bIsRootComponent: boolean;
    readonly AttachParentName: string;
    readonly bCollisionEnabled: boolean;
    readonly ObjectType: ECollisionChannel;
    readonly BoxExtent: FVector;
  };
  readonly calls: {};
};

export type USphereComponent = {
  readonly properties: {
    readonly bIsActive: boolean;
    readonly RelativeLocation: FVector;
    readonly RelativeRotation: FRotator;
    readonly RelativeScale3D: FVector;
    readonly bAbsoluteRotation: boolean;
    readonly bAbsoluteScale: boolean;
    readonly bDetached: boolean;
    readonly bIsRootComponent: boolean;
    readonly AttachParentName: string;
    readonly bCollisionEnabled: boolean;
    readonly ObjectType: ECollisionChannel;
    readonly SphereRadius: number;
  };
  readonly calls: {};
};

export type Game = {
  readonly actors: {
    readonly AActor: AActor;
    readonly ABullet: ABullet;
    readonly AController: AController;
    readonly ACrowdProp: ACrowdProp;
    readonly AGameModeBase: AGameModeBase;
    readonly AGameStateBase: AGameStateBase;
    readonly AOrbs: AOrbs;
    readonly APawn: APawn;
    readonly APickupBase: APickupBase;
    readonly APlayerStart: APlayerStart;
    readonly APlayerState: APlayerState;
    readonly APortal: APortal;
    readonly AScenery: AScenery;
    readonly AStructure: AStructure;
    readonly AArenaGameState: AArenaGameState;
    readonly AArenaMode: AArenaMode;
    readonly AArenaPlayerState: AArenaPlayerState;
    readonly ABarricade: ABarricade;
    readonly ACrowdMode: ACrowdMode;
    readonly ACrowdPawn: ACrowdPawn;
    readonly ADart: ADart;
    readonly AFighter: AFighter;
    readonly APickup: APickup;
    readonly APlayerController: APlayerController;
    readonly ASwamp: ASwamp;
    readonly ATurret: ATurret;
    readonly AWall: AWall;
    readonly ACircuitPickup: ACircuitPickup;
    readonly ACrowdController: ACrowdController;
    readonly ADroppedPickup: ADroppedPickup;
    readonly AGladiator: AGladiator;
    readonly AMedkitPickup: AMedkitPickup;
    readonly AMonster: AMonster;
    readonly ASpider: ASpider;
  };
  readonly components: {
    readonly UActorComponent: UActorComponent;
    readonly UActionComponent: UActionComponent;
    readonly UHealthComponent: UHealthComponent;
    readonly UInventoryComponent: UInventoryComponent;
    readonly UPawnMovementComponent: UPawnMovementComponent;
    readonly USceneComponent: USceneComponent;
    readonly UGladiatorMovement: UGladiatorMovement;
    readonly UOrbComponent: UOrbComponent;
    readonly UShapeComponent: UShapeComponent;
    readonly UBoxComponent: UBoxComponent;
    readonly USphereComponent: USphereComponent;
  };
  readonly call: {
    readonly name: "ClientNotify";
    readonly arguments: {
      readonly Text: string;
    };
  };
};
