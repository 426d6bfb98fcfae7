#pragma once

#include "Legacy.h"

#include <Troupe/Internal/Time.h>

#include <sys/types.h>

namespace Troupe
{
/// A program with its arguments, and this process's environment.
struct FInvocation
{
    std::string Path;
    char** Arguments = nullptr;

    /// Ends with null, and points into the variable.
    static std::vector<char*> GetEnvironment(std::string& Variable);
};

/// A child process in which the new binary tries the state out, while the old one serves on.
class FTrial
{
public:
    /// Throws FError if the binary cannot be started.
    FTrial(const FInvocation& Binary, FLegacy Legacy, FBytesView State);
    /// Kills it if need be.
    ~FTrial();

    /// True once it has passed. Throws FError, with what the binary last said, if it has failed.
    bool HasPassed();

private:
    FMemoryFile Output;
    FMemoryFile Errors;
    FTime Deadline;
    /// 0 once it has ended.
    pid_t Child = 0;
};
}
