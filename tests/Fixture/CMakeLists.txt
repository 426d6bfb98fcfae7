# Games test themselves with this, so it is built whether or not Troupe's own tests are.
troupe_library(Testing PUBLIC Troupe::Client Troupe::Server)
troupe_reach_inside(TroupeTesting Client)
