#pragma once

#include "Trial.h"

#include <functional>
#include <memory>

namespace Troupe
{
class FServer;

/// Replaces this process with the binary that is now where it was started from. For the tick's thread, between ticks.
class FReloader
{
public:
    /// Is given the reason if the binary is refused.
    using FOnVerdict = std::function<void(const std::string& Error)>;

    /// From now on SIGHUP asks for a reload, and the signals that the last binary held back arrive.
    explicit FReloader(char** Arguments);

    /// `OnVerdict` runs when the trial is over, a moment before the reload.
    void Request(FOnVerdict OnVerdict) { Requests.push_back(std::move(OnVerdict)); }
    /// Takes a reload a step further, and does not return if it is done. A fault is logged, and leaves the server be.
    void Attend(FServer& Server, const std::function<FLegacy()>& GetLegacy);
    /// Drops the trial, and the requests without a verdict.
    void Cancel();

private:
    void TellVerdict(const std::string& Error);
    [[noreturn]] void Execute(FServer& Server, FLegacy Legacy) const;

    FInvocation Binary;
    /// They wait for the next trial, since one that is under way may be of an older binary.
    std::vector<FOnVerdict> Requests;
    std::vector<FOnVerdict> Awaiting;
    std::unique_ptr<FTrial> Trial;
    /// Tells the binary that was tried from one that has replaced it since.
    std::string TriedStamp;
    std::optional<FTime> ExecuteAt;
};
}
