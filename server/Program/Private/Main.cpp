#include "Reloader.h"
#include "ServerOptions.h"
#include "ServerReport.h"
#include "StopWatchdog.h"

#include <Troupe/Admin/Agones.h>
#include <Troupe/Cluster/Cluster.h>
#include <Troupe/Internal/Log.h>
#include <Troupe/Internal/Output.h>
#include <Troupe/Internal/ServerAccess.h>
#include <Troupe/Transport/MemoryNetwork.h>
#include <Troupe/Transport/UdpServer.h>

#include <absl/cleanup/cleanup.h>

namespace Troupe
{
namespace
{
using Internal::FServerAccess;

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

std::string DescribeZone(const FServerSettings& Settings)
{
    const FClusterSettings& Cluster = Settings.Cluster;
    return Cluster.Urls.empty() ? "" : (Cluster.Name.empty() ? Settings.GameName : Cluster.Name) + '/' + Cluster.Zone;
}

void Prepare(const FGame& Game, FServerOptions& Options)
{
    if (Options.Settings.CertificateFile.empty() && !Options.Settings.KeyFile.empty())
    {
        throw FUsageError("--key needs --cert");
    }
    if (const FClusterSettings& Cluster = Options.Settings.Cluster; Cluster.Urls.empty() != Cluster.Zone.empty())
    {
        throw FUsageError("--cluster and --zone need each other");
    }
    Options.LoadBlueprints(Game);
    CheckDefaults(*Game.Mode);
    Options.Settings.GameName = Options.Admin.GameName = Game.Name;
    if (const std::optional<FLegacy>& Legacy = Options.Legacy)
    {
        if (Legacy->Zone != DescribeZone(Options.Settings))
        {
            throw FError("a reload cannot change the cluster or the zone");
        }
        Options.Settings.Listen = Legacy->Listen;
        Options.Settings.WebSocketListen = Legacy->WebSocketListen;
        Options.Admin.Listen = Legacy->AdminListen;
        Options.DurationSeconds = Legacy->SecondsLeft;
        Options.Settings.DataDirectory = Legacy->DataDirectory;
    }
}

FBytes ReadState(const std::optional<FLegacy>& Legacy)
{
    const std::string Text = Legacy ? FMemoryFile(Legacy->State).Read() : "";
    return {Text.begin(), Text.end()};
}

/// Takes the state over with no port and no save, and plays a tick. The game is not told of an end, which is none.
[[noreturn]] void TryOut(const FGame& Game, FServerOptions& Options)
{
    Prepare(Game, Options);
    if (!Options.Settings.CertificateFile.empty())
    {
        ListenUdp({.Listen = "127.0.0.1:0",
                   .CertificateFile = Options.Settings.CertificateFile,
                   .KeyFile = Options.Settings.KeyFile});
    }
    const FReportFile ReportFile(Options.ReportFile);
    Options.Settings.DataDirectory.clear();
    FServerAccess::CheckCluster(Options.Settings);
    Options.Settings.Cluster = {};
    FMemoryNetwork Network;
    const auto Server = FServerAccess::TakeOver(*Game.Mode, Options.Settings, Options.State, Network.Listen());
    Server->Tick();
    std::fwrite(FLegacy::TrialPassed.data(), 1, FLegacy::TrialPassed.size(), stdout);
    std::fflush(stdout);
    std::_Exit(0);
}

/// From the server's start to its end. There may be no admin port.
void Play(const FGame& Game, FServerOptions& Options, FVitals& Vitals, FAdminPort* Admin, FReloader& Reloader,
          FReportFile& ReportFile)
{
    const auto Owned = Options.Legacy ? FServerAccess::TakeOver(*Game.Mode, Options.Settings,
                                                                std::exchange(Options.State, {}), nullptr)
                                      : std::make_unique<FServer>(Game.Mode, Options.Settings);
    FServer& Server = *Owned;
    // The admin port cannot end while one of its requests waits.
    const absl::Cleanup CancelReload = [&] { Reloader.Cancel(); };
    const FTime Start = Now();
    const FTime End = GetDeadline(Options.DurationSeconds);
    const std::function<FLegacy()> GetLegacy = [&]
    {
        return FLegacy{.Listen = Server.GetAddress(),
                       .WebSocketListen = Server.GetWebSocketAddress(),
                       .AdminListen = Admin != nullptr ? Admin->GetAddress() : "",
                       .SecondsLeft = Options.DurationSeconds ? std::optional(ToSeconds(End - Now())) : std::nullopt,
                       .DataDirectory = Options.Settings.DataDirectory,
                       .Zone = DescribeZone(Options.Settings)};
    };
    std::optional<FTime> DrainEnd;
    const auto KeepsDraining = [&]
    {
        if (!DrainEnd && !Options.Settings.Cluster.Urls.empty())
        {
            DrainEnd = GetDeadline(Options.DrainSeconds);
            Server.Drain();
        }
        return Server.IsMovingPlayers() && Now() < DrainEnd;
    };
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
            if (IsStopRequested() || Now() >= End)
            {
                return KeepsDraining();
            }
            Reloader.Attend(Server, GetLegacy);
            return true;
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

void Serve(const FGame& Game, FServerOptions& Options, char** Arguments)
{
    // As process 1 of a container it would not even be killed by a signal that it has no handler for.
    CatchStopSignals();
    IgnoreWriteSignals();
    FReloader Reloader(Arguments);
    // Each browser takes a descriptor.
    RaiseOpenFileLimit();
    FVitals Vitals(FromSeconds(1 / Options.Settings.TickRate + Options.StallSeconds));
    const FStopWatchdog Watchdog(Vitals, Options.Settings.Cluster.Urls.empty() ? 0 : Options.DrainSeconds);

    Prepare(Game, Options);
    const std::optional<uint16> AgonesPort = FAgones::FindPort();
    Options.Admin.Reload = std::bind_front(&FReloader::Request, &Reloader);
    Options.Admin.DataDirectory = Options.Settings.DataDirectory;
    Options.Admin.MaxBytesPerSecond = Options.Settings.MaxBytesPerSecond;
    FReportFile ReportFile(Options.ReportFile);

    const auto Admin = Options.Admin.Listen.empty() ? nullptr : std::make_unique<FAdminPort>(Options.Admin, Vitals);
    const auto Agones =
        AgonesPort ? std::make_unique<FAgones>(*AgonesPort, Vitals, Options.Legacy.has_value()) : nullptr;
    Play(Game, Options, Vitals, Admin.get(), Reloader, ReportFile);
    if (Agones != nullptr)
    {
        Agones->Shutdown();
    }
}

void Import(const FGame& Game, const FServerSettings& Settings)
{
    FClusterSettings Cluster = Settings.Cluster;
    Cluster.Name = Cluster.Name.empty() ? Game.Name : Cluster.Name;
    try
    {
        Log(ELogLevel::Info, "imported " + std::to_string(ImportPlayers(Cluster, Settings.DataDirectory)) + " players");
    }
    catch (const FError& Error)
    {
        throw FError("cannot import the players of " + Settings.DataDirectory + ": " + Error.what());
    }
}

void RunServer(const FLinkedGames& Linked, FServerOptions& Options, char** Arguments)
{
    const FGame& Game = Linked.Games[Options.GameIndex];
    if (Options.bHealthCheck)
    {
        return CheckHealth(Options.Admin.Listen);
    }
    if (Options.bImportPlayers)
    {
        return Import(Game, Options.Settings);
    }
    if (Options.bAnnotations)
    {
        Options.LoadBlueprints(Game);
        PrintLine(WriteAnnotations());
        return FlushOutput();
    }
    if (Options.Legacy && Options.Legacy->bTrial)
    {
        TryOut(Game, Options);
    }
    Serve(Game, Options, Arguments);
}
}
}

int main(int ArgumentCount, char** Arguments)
{
    using namespace Troupe;

    const FLinkedGames Linked = GetLinkedGames();
    FServerOptions Options{.Legacy = FLegacy::Receive()};
    Options.State = ReadState(Options.Legacy);
    FCommandLine CommandLine("Runs a game's world, and replicates it to the clients that join.",
                             ESettingSources::FlagsVariablesAndFile);
    AddServerFlags(CommandLine, Linked, Options);
    return CommandLine.Run(ArgumentCount, Arguments, [&] { RunServer(Linked, Options, Arguments); });
}
