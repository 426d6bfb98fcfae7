#include "Reloader.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Internal/Log.h>
#include <Troupe/Internal/Process.h>
#include <Troupe/Internal/ServerAccess.h>

#include <absl/strings/str_cat.h>
#include <fcntl.h>
#include <sys/auxv.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstring>
#include <filesystem>

namespace Troupe
{
namespace
{
using Internal::FServerAccess;

/// For the answer to whoever asked to get out.
constexpr FDuration VerdictTime = std::chrono::milliseconds(100);

std::atomic<bool> bHungUp = false;

/// Between the exec and the new binary's handlers, these would end the process.
void HoldSignals(int How)
{
    sigset_t Signals{};
    sigemptyset(&Signals);
    std::ranges::for_each(std::array{SIGHUP, SIGINT, SIGTERM}, [&](int Signal) { sigaddset(&Signals, Signal); });
    pthread_sigmask(How, &Signals, nullptr);
}

/// As it was given, links and all, since a deployment may switch one.
std::string GetOwnPath()
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return std::filesystem::absolute(reinterpret_cast<const char*>(getauxval(AT_EXECFN)));
}

std::string GetStamp(const std::string& Path)
{
    struct stat Facts{};
    stat(Path.c_str(), &Facts);
    return absl::StrCat(Facts.st_ino, " ", Facts.st_size, " ", Facts.st_mtim.tv_sec, " ", Facts.st_mtim.tv_nsec);
}

/// Asio's sockets would stay open, and keep the ports.
void CloseOnExecAllBut(int Kept)
{
    for (const auto& Entry : std::filesystem::directory_iterator("/proc/self/fd"))
    {
        if (const int Descriptor = std::stoi(Entry.path().filename()); Descriptor > STDERR_FILENO)
        {
            fcntl(Descriptor, F_SETFD, Descriptor == Kept ? 0 : FD_CLOEXEC);
        }
    }
}
}

FReloader::FReloader(char** Arguments) : Binary{GetOwnPath(), Arguments}
{
    std::signal(SIGHUP, [](int) { bHungUp = true; });
    HoldSignals(SIG_UNBLOCK);
}

void FReloader::Attend(FServer& Server, const std::function<FLegacy()>& GetLegacy)
{
    try
    {
        if (bHungUp.exchange(false))
        {
            Request([](const std::string& /*Error*/) {});
        }
        if (Trial != nullptr && Trial->HasPassed())
        {
            Trial.reset();
            ExecuteAt = Now() + VerdictTime;
            TellVerdict("");
        }
        if (ExecuteAt && Now() >= *ExecuteAt && GetStamp(Binary.Path) == TriedStamp)
        {
            Execute(Server, GetLegacy());
        }
        if (Trial == nullptr && (ExecuteAt ? Now() >= *ExecuteAt : !Requests.empty()))
        {
            Log(ELogLevel::Info, "trying out " + Binary.Path + " for a reload");
            ExecuteAt.reset();
            Awaiting = std::exchange(Requests, {});
            TriedStamp = GetStamp(Binary.Path);
            Trial = std::make_unique<FTrial>(Binary, GetLegacy(), FServerAccess::PackState(Server));
        }
    }
    catch (const std::exception& Error)
    {
        const std::string Fault = "cannot reload into " + Binary.Path + ": " + Error.what();
        Log(ELogLevel::Error, Fault + "; this binary serves on");
        Trial.reset();
        ExecuteAt.reset();
        TellVerdict(Fault);
    }
}

void FReloader::Cancel()
{
    Trial.reset();
    Requests.clear();
    Awaiting.clear();
}

void FReloader::TellVerdict(const std::string& Error)
{
    // A request that came meanwhile is met too if the binary is still the same.
    if (Error.empty() && GetStamp(Binary.Path) == TriedStamp)
    {
        std::ranges::move(std::exchange(Requests, {}), std::back_inserter(Awaiting));
    }
    std::ranges::for_each(std::exchange(Awaiting, {}), [&](const FOnVerdict& OnVerdict) { OnVerdict(Error); });
}

void FReloader::Execute(FServer& Server, FLegacy Legacy) const
{
    Log(ELogLevel::Info, "reloading");
    FServerAccess::SaveNow(Server);
    const FMemoryFile State(FServerAccess::PackState(Server));
    Legacy.State = State.GetDescriptor();
    std::string Variable = Legacy.ToVariable();
    FServerAccess::DropLinks(Server);
    CloseOnExecAllBut(Legacy.State);

    HoldSignals(SIG_BLOCK);
    // One that came during the save has been taken by this binary's handler, and must not end with it.
    IsStopRequested() ? void(raise(SIGTERM)) : void();
    execve(Binary.Path.c_str(), Binary.Arguments, FInvocation::GetEnvironment(Variable).data());
    const int Error = errno;
    HoldSignals(SIG_UNBLOCK);
    throw FError(std::strerror(Error));
}
}
