#include <Troupe/HeaderTool/HeaderTool.h>

#include <cstdint>
#include <cstdlib>

/// Any bytes give either code or errors.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* Data, std::size_t Size)
{
    const Troupe::HeaderTool::FTextFile Header{"/game/SimActors.h", std::string(Data, Data + Size)};
    const Troupe::HeaderTool::FGenerated Result = Troupe::HeaderTool::Generate({&Header, 1});
    if (Result.Files.empty() == Result.Errors.empty())
    {
        std::abort();
    }
    return 0;
}
