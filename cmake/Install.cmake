# What `cmake --install` copies. It goes by name: each library Troupe<Name> that has the alias Troupe::<Name>, and each
# program troupe-<name>. The target `installable` builds just those.

include(GNUInstallDirs)

# The targets of a folder, and of those below it.
function(troupe_list_targets out folder)
    get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
    get_directory_property(children DIRECTORY "${folder}" SUBDIRECTORIES)
    foreach(child IN LISTS children)
        troupe_list_targets(below "${child}")
        list(APPEND targets ${below})
    endforeach()
    set(${out} ${targets} PARENT_SCOPE)
endfunction()

# Public/, with each generated header beside the one that includes it.
function(troupe_install_headers target)
    get_target_property(home ${target} SOURCE_DIR)
    get_target_property(sources ${target} SOURCES)
    get_target_property(generated ${target} TROUPE_GENERATED_DIR)
    file(GLOB_RECURSE headers RELATIVE "${home}/Public" CONFIGURE_DEPENDS "${home}/Public/*.h")
    foreach(header IN LISTS headers)
        cmake_path(GET header PARENT_PATH folder)
        cmake_path(GET header STEM LAST_ONLY stem)
        set(files "${home}/Public/${header}")
        if("${generated}/${stem}.generated.h" IN_LIST sources)
            list(APPEND files "${generated}/${stem}.generated.h")
        endif()
        install(FILES ${files} DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/${folder}")
    endforeach()
endfunction()

function(troupe_install_library name)
    set(target Troupe${name})

    # The source tree and what is compiled in stay behind.
    get_property(includes TARGET ${target} PROPERTY INTERFACE_INCLUDE_DIRECTORIES)
    get_property(links TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
    list(JOIN TROUPE_COMPILED_IN_TARGETS "|" compiled_in)
    list(TRANSFORM links REPLACE "^(\\$<LINK_ONLY:(${compiled_in})>|${compiled_in})$" "$<BUILD_INTERFACE:\\1>")
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name}
        INTERFACE_INCLUDE_DIRECTORIES "$<BUILD_INTERFACE:${includes}>" INTERFACE_LINK_LIBRARIES "${links}")

    install(TARGETS ${target} EXPORT TroupeTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    troupe_install_headers(${target})
endfunction()

function(troupe_install_targets)
    troupe_list_targets(targets "${PROJECT_SOURCE_DIR}")
    # These measure Troupe itself.
    list(REMOVE_ITEM targets troupe-allocations troupe-benchmarks troupe-floor)

    add_custom_target(installable)
    foreach(target IN LISTS targets)
        string(REGEX REPLACE "^Troupe" "" name ${target})
        if(TARGET Troupe::${name})
            troupe_install_library(${name})
        elseif(target STREQUAL "troupe-header-tool")
            install(TARGETS ${target} EXPORT TroupeTargets)
        elseif(target MATCHES "^troupe-")
            install(TARGETS ${target})
        else()
            continue()
        endif()
        add_dependencies(installable ${target})
    endforeach()
endfunction()

function(troupe_install_cmake_package)
    list(TRANSFORM TROUPE_LINKED_PACKAGES REPLACE ".+" "find_dependency(\\0)" OUTPUT_VARIABLE find_packages)
    list(TRANSFORM TROUPE_LINKED_MODULES REPLACE ".+" "troupe_find_module(\\0)" OUTPUT_VARIABLE find_modules)
    list(TRANSFORM TROUPE_LINKED_LIBRARIES REPLACE ".+" "troupe_find_library(\\0)" OUTPUT_VARIABLE find_libraries)
    list(JOIN find_packages "\n" find_packages)
    list(JOIN find_modules "\n" find_modules)
    list(JOIN find_libraries "\n" find_libraries)
    configure_file(cmake/troupe-config.cmake.in cmake/troupe-config.cmake @ONLY)

    set(destination ${CMAKE_INSTALL_LIBDIR}/cmake/Troupe)
    install(EXPORT TroupeTargets NAMESPACE Troupe:: DESTINATION ${destination})
    install(FILES
        "${PROJECT_BINARY_DIR}/cmake/troupe-config.cmake"
        "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/troupe-config-version.cmake"
        cmake/EmbedFiles.cmake cmake/LinkedGames.cpp.in cmake/TroupeGame.cmake cmake/TroupeReflect.cmake
        DESTINATION ${destination})
endfunction()

troupe_install_targets()
troupe_install_cmake_package()

install(DIRECTORY schemas DESTINATION ${CMAKE_INSTALL_DATADIR}/troupe)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/troupe)
install(DIRECTORY examples/minimal DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/troupe/examples
    REGEX "/minimal/(build|troupe-data|.*\\.deb)$" EXCLUDE)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/troupe)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/troupe RENAME copyright)
