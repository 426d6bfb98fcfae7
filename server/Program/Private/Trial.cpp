#include "Trial.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Internal/Process.h>

#include <absl/strings/str_split.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

namespace Troupe
{
namespace
{
constexpr int TrialSeconds = 60;
constexpr int StateDescriptor = 3;

std::string DescribeEnd(int Status)
{
    return WIFSIGNALED(Status)        ? std::string("it has crashed (") + strsignal(WTERMSIG(Status)) + ")"
           : WEXITSTATUS(Status) != 0 ? "it has exited with status " + std::to_string(WEXITSTATUS(Status))
                                      : "it is no server that can take over";
}
}

std::vector<char*> FInvocation::GetEnvironment(std::string& Variable)
{
    std::vector<char*> Variables{Variable.data()};
    for (char** Each = environ; *Each != nullptr; ++Each)
    {
        Variables.push_back(*Each);
    }
    Variables.push_back(nullptr);
    return Variables;
}

FTrial::FTrial(const FInvocation& Binary, FLegacy Legacy, FBytesView State) : Deadline(GetDeadline(TrialSeconds))
{
    const FMemoryFile StateFile(State);
    Legacy.bTrial = true;
    Legacy.State = StateDescriptor;
    std::string Variable = Legacy.ToVariable();

    posix_spawn_file_actions_t Actions{};
    posix_spawn_file_actions_init(&Actions);
    posix_spawn_file_actions_adddup2(&Actions, Output.GetDescriptor(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&Actions, Errors.GetDescriptor(), STDERR_FILENO);
    posix_spawn_file_actions_adddup2(&Actions, StateFile.GetDescriptor(), StateDescriptor);
    posix_spawn_file_actions_addopen(&Actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addclosefrom_np(&Actions, StateDescriptor + 1);
    const int Error = posix_spawn(&Child, Binary.Path.c_str(), &Actions, nullptr, Binary.Arguments,
                                  FInvocation::GetEnvironment(Variable).data());
    posix_spawn_file_actions_destroy(&Actions);
    if (Error != 0)
    {
        throw FError(std::string("it does not start: ") + std::strerror(Error));
    }
}

FTrial::~FTrial()
{
    if (Child != 0)
    {
        kill(Child, SIGKILL);
        waitpid(Child, nullptr, 0);
    }
}

bool FTrial::HasPassed()
{
    int Status = 0;
    if (waitpid(Child, &Status, WNOHANG) == 0)
    {
        return Now() < Deadline ? false
                                : throw FError("it has not got ready in " + std::to_string(TrialSeconds) + " seconds");
    }
    Child = 0;
    if (Status == 0 && Output.Read().ends_with(FLegacy::TrialPassed))
    {
        return true;
    }
    constexpr size_t MaxQuotedBytes = 1000;
    const std::vector<std::string> Lines = absl::StrSplit(Errors.Read(), '\n', absl::SkipEmpty());
    throw FError(DescribeEnd(Status) +
                 (Lines.empty() ? "" : ", after saying: " + Lines.back().substr(0, MaxQuotedBytes)));
}
}
