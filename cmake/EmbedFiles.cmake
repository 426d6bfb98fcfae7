# cmake -DKIND=<kind> -DMODE=<class> -DOUTPUT=<source> -DFOLDER=<folder> -DFILES=<file>... -P EmbedFiles.cmake
#
# Writes the source that builds a game's Levels or Blueprints into its library. The files are relative to the folder.

function(to_literal out hex)
    string(REGEX REPLACE ".." "\\\\x\\0" escaped "${hex}")
    set(${out} "\"${escaped}\"sv" PARENT_SCOPE)
endfunction()

set(entries "")
foreach(file IN LISTS FILES)
    cmake_path(ABSOLUTE_PATH file BASE_DIRECTORY "${FOLDER}" OUTPUT_VARIABLE path)
    cmake_path(GET file STEM LAST_ONLY name)
    string(HEX "${name}" name)
    string(HEX "${file}" file)
    file(READ "${path}" text HEX)
    foreach(part IN ITEMS name file text)
        to_literal(${part} "${${part}}")
    endforeach()
    string(APPEND entries "    {${name}, ${file}, ${text}},\n")
endforeach()

file(WRITE "${OUTPUT}" "// Written by troupe_add_game.

#include <Troupe/Internal/BuiltInFiles.h>

using namespace std::string_view_literals;

static const Troupe::Internal::FFileRegistration ${KIND}Registration(Troupe::Internal::EBuiltIn::${KIND}, \"${MODE}\", {
${entries}});
")
