troupe_add_game(arena MODE AArenaMode BOT UArenaBot HUD UArenaHud
    HEADERS
        ActionComponent.h ArenaBot.h ArenaHud.h ArenaMode.h Bullet.h Damageable.h Fighter.h Gladiator.h
        GladiatorMovement.h HealthComponent.h InventoryComponent.h Items.h Monster.h Orbs.h PickupBase.h
        Portal.h Scenery.h Scoreboard.h Structures.h
    SOURCES
        ActionComponent.cpp ArenaBot.cpp ArenaHud.cpp ArenaMode.cpp Bullet.cpp Fighter.cpp Gladiator.cpp
        GladiatorMovement.cpp HealthComponent.cpp InventoryComponent.cpp Keyboard.cpp Monster.cpp Orbs.cpp
        PickupBase.cpp Portal.cpp Rules.cpp Scenery.cpp Scoreboard.cpp Structures.cpp
    LEVELS Levels/Yard.toml Levels/Marsh.toml
    BLUEPRINTS
        Blueprints/CircuitPickup.lua Blueprints/DroppedPickup.lua Blueprints/MedkitPickup.lua Blueprints/Pickup.lua
        Blueprints/Spider.lua)
