# cmake -DOUTPUT=<source> -DFOLDER=<folder> -DFILES=<folder>/<page>/<name>... -P Embed.cmake
#
# Writes the source that defines GetEmbeddedFiles.

set(type.html "text/html")
set(type.js "text/javascript")
set(type.css "text/css")

set(entries "")
foreach(path IN LISTS FILES)
    cmake_path(RELATIVE_PATH path BASE_DIRECTORY "${FOLDER}" OUTPUT_VARIABLE relative)
    cmake_path(GET relative PARENT_PATH page)
    cmake_path(GET relative FILENAME name)
    cmake_path(GET relative EXTENSION LAST_ONLY extension)
    file(READ "${path}" body HEX)
    string(REGEX REPLACE ".." "\\\\x\\0" body "${body}")
    string(APPEND entries "    {\"${page}\", \"${name}\", {\"${type${extension}}; charset=utf-8\", \"${body}\"sv}},\n")
endforeach()

file(WRITE "${OUTPUT}" "// Written by Embed.cmake.

#include \"EmbeddedFiles.h\"

using namespace std::string_view_literals;

static constexpr Troupe::FEmbeddedFile Files[] = {
${entries}};

std::span<const Troupe::FEmbeddedFile> Troupe::GetEmbeddedFiles()
{
    return Files;
}
")
