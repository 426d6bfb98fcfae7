---@class ASpider : AMonster
local Spider = Blueprint("AMonster", { ToolTip = "Quick and frail, with a poisonous bite." })

Defaults { BiteDamage = 5, Drop = { Item = "UMedkit", Count = 1 } }
Component("Movement", { MaxSpeed = 480 })
Component("Health", { Max = 30 })

---@param Victim AFighter
function Spider:Wound(Victim)
    Spider.Super.Wound(self, Victim)
    Victim.Health:Poison(self)
end
