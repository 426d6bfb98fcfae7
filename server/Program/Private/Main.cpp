#include "ServerReport.h"

#include <Troupe/Internal/CommandLine.h>
#include <Troupe/Internal/Games.h>
#include <Troupe/Internal/Log.h>
#include <Troupe/Internal/Output.h>
#include <Troupe/Internal/Process.h>
#include <Troupe/Internal/Settings.h>
#include <Troupe/Server/Server.h>

namespace Troupe
{
namespace
{
struct FServerOptions
{
    FServerSettings Settings{.DataDirectory = "./troupe-data"};
    size_t GameIndex = 0;
    std::optional<double> DurationSeconds;
    std::string ReportFile;
};

void AddGameFlag(FCommandLine& CommandLine, const std::vector<FGame>& Games, size_t& OutIndex)
{
    std::vector<std::string> Names;
    Names.reserve(Games.size());
    for (const FGame& Game : Games)
    {
        Names.push_back(Game.Name);
    }
    CommandLine.AddChoice({"--game", "NAME", "The game to run"}, Names, OutIndex);
}

void AddRunFlags(FCommandLine& CommandLine, FServerOptions& Out)
{
    FServerSettings& Settings = Out.Settings;
    CommandLine.AddAddress({"--listen", "HOST:PORT", "Port 0 lets the system choose"}, Settings.Listen);
    CommandLine.AddNumber({"--tick-rate", "HZ", "Ticks per second"}, Settings.TickRate, 1, 1000);
    CommandLine.AddNumber({"--threads", "N", "Threads of the tick"}, Settings.Threads, 1, 256);
    CommandLine.Add({"--set", "Class.Property=VALUE", "Override a class default; may be repeated"}, "",
                    SetClassDefault);
    CommandLine.AddDuration("Stop after this long", Out.DurationSeconds);
    CommandLine.AddText({"--report", "FILE", "At exit, write counters and bytes by property as JSON"}, Out.ReportFile);
    CommandLine.AddNumber({"--status-interval", "S", "Between status lines; 0 for none"},
                          Settings.StatusIntervalSeconds, 0, MaxFlagSeconds);
}

void AddSecurityFlags(FCommandLine& CommandLine, FServerSettings& Out)
{
    CommandLine.BeginGroup("Security");
    CommandLine.AddText({"--data", "DIR", "Where the self-signed certificate is kept"}, Out.DataDirectory);
    CommandLine.AddText({"--cert", "FILE", "A PEM certificate chain to use instead"}, Out.CertificateFile);
    CommandLine.AddText({"--key", "FILE", "Its PEM private key, unless --cert holds that too"}, Out.KeyFile);
    CommandLine.AddText({"--auth-public-key", "FILE", "Admit only tickets that this PEM key verifies"},
                        Out.AuthPublicKeyFile);
}

void AddLimitFlags(FCommandLine& CommandLine, FServerSettings& Out)
{
    CommandLine.BeginGroup("Limits");
    CommandLine.AddNumber({"--max-connections", "N", "Players"}, Out.MaxConnections, 1);
    CommandLine.AddNumber({"--max-pending-handshakes", "N", "Clients that have not joined yet"},
                          Out.MaxPendingHandshakes, 1);
    CommandLine.AddNumber({"--timeout", "S", "Silence after which a link is down"}, Out.TimeoutSeconds, 0.1,
                          MaxFlagSeconds);
    CommandLine.AddNumber({"--resume-grace", "S", "How long a player whose link is down is kept"},
                          Out.ResumeGraceSeconds, 0, MaxFlagSeconds);
    CommandLine.AddNumber({"--max-bytes-per-second", "N", "Sent to one client"}, Out.MaxBytesPerSecond, 1000);
    CommandLine.AddNumber({"--max-mirrors", "N", "Actors that one client mirrors"}, Out.MaxMirrors, 1, 65'535);
    CommandLine.AddNumber({"--history-length", "N", "Earlier values kept of each field"}, Out.HistoryLength, 1, 65'535);
    CommandLine.AddNumber({"--check-interval-ticks", "N", "Between checks of a client's mirrors; 0 for none"},
                          Out.CheckIntervalTicks, 0);
    CommandLine.AddNumber({"--max-calls-per-second", "N", "RPCs from one client"}, Out.MaxCallsPerSecond, 1);
    CommandLine.AddNumber({"--max-call-burst", "N", "RPCs from one client at once"}, Out.MaxCallBurst, 1);
    CommandLine.AddNumber({"--max-call-bytes", "N", "One RPC from a client"}, Out.MaxCallBytes, 1, MaxSettingBytes);
    CommandLine.AddNumber({"--max-receive-queue-bytes", "N", "A client's RPCs that wait for the rate limit"},
                          Out.MaxReceiveQueueBytes, 1, MaxSettingBytes);
    CommandLine.AddNumber({"--max-update-bytes", "N", "One actor's update, or one RPC to a client"}, Out.MaxUpdateBytes,
                          1, MaxSettingBytes);
    CommandLine.AddNumber({"--max-send-queue-bytes", "N", "RPCs that a client has not acknowledged"},
                          Out.MaxSendQueueBytes, 1, MaxSettingBytes);
    CommandLine.AddValueLimits(Out.Values);
}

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

void Serve(const FGame& Game, FServerOptions Options)
{
    if (Options.Settings.CertificateFile.empty() && !Options.Settings.KeyFile.empty())
    {
        throw FUsageError("--key needs --cert");
    }
    CheckDefaults(*Game.Mode);
    Options.Settings.GameName = Game.Name;
    FReportFile ReportFile(Options.ReportFile);

    CatchStopSignals();
    FServer Server(Game.Mode, Options.Settings);
    const FTime Start = Now();
    const FTime End = GetDeadline(Options.DurationSeconds);
    Server.Run([End] { return !IsStopRequested() && Now() < End; });

    const FServerReport Report{Game.Name, ToSeconds(Now() - Start), Server.GetStats(), Server.GetTraffic()};
    Log(ELogLevel::Info, Report.Summarize());
    ReportFile.Write(Report.ToValue());
}
}
}

int main(int ArgumentCount, char** Arguments)
{
    using namespace Troupe;

    const FLinkedGames Linked = GetLinkedGames();
    FServerOptions Options;
    FCommandLine CommandLine("Runs a game's world, and replicates it to the clients that join.");
    if (Linked.bOfferChoice)
    {
        AddGameFlag(CommandLine, Linked.Games, Options.GameIndex);
    }
    AddRunFlags(CommandLine, Options);
    AddSecurityFlags(CommandLine, Options.Settings);
    AddLimitFlags(CommandLine, Options.Settings);
    return CommandLine.Run(ArgumentCount, Arguments, [&] { Serve(Linked.Games[Options.GameIndex], Options); });
}
