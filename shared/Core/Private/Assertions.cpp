#include <Troupe/Core/Assertions.h>

#include <Troupe/Core/Error.h>
#include <Troupe/Internal/Log.h>

namespace Troupe::Internal
{
namespace
{
std::string DescribeFailure(const char* Kind, const FString& What, const std::source_location& Place)
{
    return *FString::Printf("%s failed at %s:%u%s%s", Kind, Place.file_name(), Place.line(), What.IsEmpty() ? "" : ": ",
                            *What);
}
}

void FailCheck(const FString& What, std::source_location Place)
{
    throw FError(DescribeFailure("check", What, Place));
}

bool FailEnsure(const FString& What, std::source_location Place)
{
    Log(ELogLevel::Error, DescribeFailure("ensure", What, Place));
    return false;
}
}
