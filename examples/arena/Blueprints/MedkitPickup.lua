Blueprint("APickup", { ToolTip = "A medkit, which grows back." })

Defaults { Contents = { Item = "UMedkit", Count = 1 } }
