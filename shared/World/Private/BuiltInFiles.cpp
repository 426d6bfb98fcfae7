#include <Troupe/Internal/BuiltInFiles.h>

#include <Troupe/Object/Class.h>

#include <map>

namespace Troupe::Internal
{
namespace
{
/// Written only before main.
auto& GetFilesByMode()
{
    static std::map<std::pair<EBuiltIn, std::string_view>, std::vector<FBuiltInFile>> Files;
    return Files;
}
}

FFileRegistration::FFileRegistration(EBuiltIn Kind, std::string_view ModeName, std::vector<FBuiltInFile> Files)
{
    GetFilesByMode()[{Kind, ModeName}] = std::move(Files);
}

std::vector<FBuiltInFile> GetBuiltInFiles(EBuiltIn Kind, const UClass* Mode)
{
    std::vector<FBuiltInFile> Files;
    for (; Mode != nullptr; Mode = Mode->GetSuperClass())
    {
        if (const auto Found = GetFilesByMode().find({Kind, Mode->GetSpec().Name}); Found != GetFilesByMode().end())
        {
            Files.insert(Files.end(), Found->second.begin(), Found->second.end());
        }
    }
    return Files;
}
}
