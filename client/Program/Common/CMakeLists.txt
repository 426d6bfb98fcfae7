troupe_library(ClientCommon PUBLIC Troupe::Client Troupe::Program)
