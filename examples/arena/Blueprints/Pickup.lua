---@class APickup : APickupBase
local Pickup = Blueprint("APickupBase", { ToolTip = "Scrap, which grows back after it is taken." })

Property("RegrowSeconds", "float", {
    "EditAnywhere",
    "SaveIfChanged",
    Default = 10,
    ClampMin = 0,
    Category = "Pickup",
    ToolTip = "How long after it is taken it is back. 0 means never.",
})

function Pickup:OnTaken()
    if self.RegrowSeconds > 0 then
        -- By name, so that it is saved.
        self:SetTimer("Regrow", self.RegrowSeconds)
    else
        self:Destroy()
    end
end

function Pickup:Regrow()
    self.bAvailable = true
end
