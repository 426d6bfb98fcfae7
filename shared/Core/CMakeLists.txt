troupe_library(Core PRIVATE spdlog::spdlog glm::glm)
