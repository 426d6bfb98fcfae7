troupe_library(Hud PUBLIC Troupe::Client)
troupe_reflect(TroupeHud HEADERS Public/Troupe/Hud/TerminalHud.h)
