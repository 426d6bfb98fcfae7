#include "ServerOptions.h"
#include "ServerReport.h"
#include "StopWatchdog.h"

#include <Troupe/Admin/Agones.h>
#include <Troupe/Internal/Log.h>
#include <Troupe/Internal/Output.h>
#include <Troupe/Server/Server.h>

namespace Troupe
{
namespace
{
/// A mode refuses a value that --set gave it by throwing from PostInitProperties, which its default object runs too.
void CheckDefaults(const UClass& Mode)
{
    try
    {
        Mode.GetDefaultObject();
    }
    catch (const FError& Error)
    {
        throw FUsageError(Error.what());
    }
}

/// From the server's start to its end. There may be no admin port.
void Play(const FGame& Game, const FServerOptions& Options, FVitals& Vitals, FAdminPort* Admin, FReportFile& ReportFile)
{
    FServer Server(Game.Mode, Options.Settings);
    const FTime Start = Now();
    const FTime End = GetDeadline(Options.DurationSeconds);
    double BusySeconds = 0;
    double SerialSeconds = 0;
    Server.Run(
        [&]
        {
            Vitals.NoteRunning();
            const FTickSample Tick = Server.GetLastTick();
            BusySeconds += Tick.GetTickSeconds() + Tick.PollSeconds;
            SerialSeconds += Tick.SerialSeconds;
            if (Admin != nullptr)
            {
                Admin->Attend(Server);
            }
            return !IsStopRequested() && Now() < End;
        });
    Vitals.NoteStopping();

    FServerReport Report{Game.Name, ToSeconds(Now() - Start), Server.GetStats(), Server.GetTraffic(),
                         BusySeconds > 0 ? SerialSeconds / BusySeconds : 0};
    Log(ELogLevel::Info, Report.Summarize());
    std::exception_ptr SaveFailure;
    try
    {
        Server.Stop();
    }
    catch (const FError&)
    {
        SaveFailure = std::current_exception();
    }
    Report.Stats = Server.GetStats();
    ReportFile.Write(Report.ToValue());
    if (SaveFailure)
    {
        std::rethrow_exception(SaveFailure);
    }
}

void Serve(const FGame& Game, FServerOptions Options)
{
    // As process 1 of a container it would not even be killed by a signal that it has no handler for.
    CatchStopSignals();
    IgnoreWriteSignals();
    // Each browser takes a descriptor.
    RaiseOpenFileLimit();
    FVitals Vitals(FromSeconds(1 / Options.Settings.TickRate + Options.StallSeconds));
    const FStopWatchdog Watchdog(Vitals);

    if (Options.Settings.CertificateFile.empty() && !Options.Settings.KeyFile.empty())
    {
        throw FUsageError("--key needs --cert");
    }
    CheckDefaults(*Game.Mode);
    const std::optional<uint16> AgonesPort = FAgones::FindPort();
    Options.Settings.GameName = Options.Admin.GameName = Game.Name;
    Options.Admin.DataDirectory = Options.Settings.DataDirectory;
    Options.Admin.MaxBytesPerSecond = Options.Settings.MaxBytesPerSecond;
    FReportFile ReportFile(Options.ReportFile);

    const auto Admin = Options.Admin.Listen.empty() ? nullptr : std::make_unique<FAdminPort>(Options.Admin, Vitals);
    const auto Agones = AgonesPort ? std::make_unique<FAgones>(*AgonesPort, Vitals) : nullptr;
    Play(Game, Options, Vitals, Admin.get(), ReportFile);
    if (Agones != nullptr)
    {
        Agones->Shutdown();
    }
}

void RunServer(const FLinkedGames& Linked, const FServerOptions& Options)
{
    if (Options.bHealthCheck)
    {
        return CheckHealth(Options.Admin.Listen);
    }
    Serve(Linked.Games[Options.GameIndex], Options);
}
}
}

int main(int ArgumentCount, char** Arguments)
{
    using namespace Troupe;

    const FLinkedGames Linked = GetLinkedGames();
    FServerOptions Options;
    FCommandLine CommandLine("Runs a game's world, and replicates it to the clients that join.",
                             ESettingSources::FlagsVariablesAndFile);
    AddServerFlags(CommandLine, Linked, Options);
    return CommandLine.Run(ArgumentCount, Arguments, [&] { RunServer(Linked, Options); });
}
