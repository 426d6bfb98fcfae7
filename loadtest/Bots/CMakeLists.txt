troupe_library(Bots PUBLIC Troupe::Client)
troupe_reflect(TroupeBots HEADERS Public/Troupe/Bots/BotBehavior.h)
