troupe_library(Admin
    PUBLIC Troupe::Server
    PRIVATE Troupe::Editor Troupe::Pages Troupe::Program Troupe::Scripts Troupe::Transport PkgConfig::TroupeHttp
        PkgConfig::TroupePrometheus absl::strings absl::str_format Threads::Threads)
