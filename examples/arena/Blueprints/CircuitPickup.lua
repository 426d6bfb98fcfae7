Blueprint("APickup", { ToolTip = "A circuit, which grows back." })

Defaults { Contents = { Item = "UCircuit", Count = 1 } }
