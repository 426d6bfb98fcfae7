troupe_library(Cluster
    PUBLIC Troupe::Saves
    PRIVATE Troupe::Transport TroupeSchemas PkgConfig::TroupeNats absl::flat_hash_map absl::strings Threads::Threads)
