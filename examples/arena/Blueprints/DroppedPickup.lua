Blueprint("APickup", { ToolTip = "What a fighter leaves behind. It is taken once, or else vanishes." })

Defaults { RegrowSeconds = 0, InitialLifeSpan = 20 }
