#include <Troupe/Pages/Pages.h>

#include "EmbeddedFiles.h"

namespace Troupe
{
std::optional<FPageFile> FindPageFile(std::string_view Page, std::string_view Name)
{
    for (const FEmbeddedFile& Each : GetEmbeddedFiles())
    {
        if (Each.Page == Page && Each.Name == (Name.empty() ? "index.html" : Name))
        {
            return Each.File;
        }
    }
    return std::nullopt;
}
}
