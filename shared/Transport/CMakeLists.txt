troupe_library(Transport
    PUBLIC Troupe::Core
    PRIVATE absl::flat_hash_map absl::flat_hash_set absl::function_ref absl::strings nlohmann_json::nlohmann_json
        OpenSSL::SSL Threads::Threads TroupeFound::http_parser TroupeFound::wslay)
