troupe_library(HeaderTool)

add_executable(troupe-header-tool Program/Main.cpp)
target_link_libraries(troupe-header-tool PRIVATE Troupe::HeaderTool)
troupe_own_target(troupe-header-tool)
