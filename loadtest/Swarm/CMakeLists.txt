troupe_library(Swarm
    PUBLIC Troupe::Client Troupe::Program
    PRIVATE Troupe::Bots Troupe::ClientCommon Troupe::Protocol Troupe::Transport PkgConfig::TroupeHttp absl::strings
        absl::str_format Threads::Threads)
