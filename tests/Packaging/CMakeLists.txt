# A consumer is built without our flags, so it cannot link libraries that are sanitised.
if(NOT TROUPE_BUILD_PROGRAMS OR NOT CMAKE_BUILD_TYPE STREQUAL "Release")
    return()
endif()

function(troupe_packaging_test name script)
    add_test(NAME Packaging.${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${script}" ${ARGN})
    set_tests_properties(Packaging.${name} PROPERTIES TIMEOUT 900 SKIP_RETURN_CODE 77)
endfunction()

troupe_packaging_test(AGameBuildsFromAMovedInstallAndReplicates installed.sh "${PROJECT_BINARY_DIR}")
troupe_packaging_test(TheDebAndTheImageAskForWhatTheyNeed deb.sh "${PROJECT_BINARY_DIR}")
troupe_packaging_test(AGameBuildsFromAGitUrlAndReplicates fetched.sh)
troupe_packaging_test(TheTutorialShowsTheExample tutorial.sh)
troupe_packaging_test(NoTwoTypesShareAName names.sh)

# The scripts build these outside the checkout. They are here for the linter.
add_library(PackagingConsumers OBJECT EXCLUDE_FROM_ALL CampTest.cpp OwnLoop.cpp)
target_link_libraries(PackagingConsumers PRIVATE minimal Troupe::Testing)
enable_language(C)
add_library(PackagingRenderer OBJECT EXCLUDE_FROM_ALL Renderer.c)
target_link_libraries(PackagingRenderer PRIVATE Troupe::C)
