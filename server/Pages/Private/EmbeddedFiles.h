#pragma once

#include <Troupe/Pages/Pages.h>

#include <span>

namespace Troupe
{
struct FEmbeddedFile
{
    std::string_view Page;
    std::string_view Name;
    FPageFile File;
};

/// All of built/. Embed.cmake writes the definition.
std::span<const FEmbeddedFile> GetEmbeddedFiles();
}
