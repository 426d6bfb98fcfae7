#include "ServerOptions.h"

#include <Troupe/Internal/Nearest.h>
#include <Troupe/Internal/Registry.h>
#include <Troupe/Internal/ServerAccess.h>
#include <Troupe/Internal/Settings.h>
#include <Troupe/Object/Class.h>
#include <Troupe/Transport/WebSocketServer.h>

#include <absl/strings/str_split.h>

namespace Troupe
{
namespace
{
/// SetClassDefault, with a hint if the class or its property is unknown.
void SetDefaultOrSuggest(const std::string& Assignment)
{
    const std::vector<std::string> Names = absl::StrSplit(Assignment.substr(0, Assignment.find('=')), '.');
    const UClass* Named = FindClass(Names.front());
    if (Names.size() < 2 || (Named != nullptr && Named->FindPropertyByName(FName(Names[1])) != nullptr))
    {
        return SetClassDefault(Assignment);
    }
    std::vector<std::string> Keys;
    for (const UClass* Class : Internal::GetAllClasses())
    {
        for (const FProperty& Property : Class->GetProperties())
        {
            Keys.push_back(Class->GetSpec().Name + '.' + Property.GetSpec().Name);
        }
    }
    const std::string Key = Names[0] + '.' + Names[1];
    throw FError("unknown property '" + Key + "'; the nearest is '" + FindNearest(Key, Keys) + "'");
}

void SetDefault(const FLinkedGames& Linked, FServerOptions& Options, const std::string& Assignment)
{
    // A Blueprint that is being edited says nothing of the running server's health.
    if (Options.bHealthCheck)
    {
        return;
    }
    try
    {
        Options.LoadBlueprints(Linked.Games[Options.GameIndex]);
    }
    catch (const FError&)
    {
        // It is no fault of this setting, and the start is going to fail with it.
        return;
    }
    SetDefaultOrSuggest(Assignment);
}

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

void AddBlueprintFlags(FCommandLine& CommandLine, FServerOptions& Out)
{
    CommandLine.AddText(
        {"--blueprints", "DIR", "Blueprints, which add to the game's or replace them, and reload when saved"},
        Out.Settings.BlueprintDirectory);
    CommandLine.AddNumber({"--max-script-steps", "N", "Lua instructions in one call of a script"},
                          Out.Settings.MaxScriptSteps, 10'000);
    CommandLine.AddNumber({"--max-script-bytes", "N", "Memory of all scripts"}, Out.Settings.MaxScriptBytes, 1 << 20);
    CommandLine.AddCommand("--annotations", "Print the game's classes for the Lua language server, and exit",
                           Out.bAnnotations);
}

void AddRunFlags(FCommandLine& CommandLine, const FLinkedGames& Linked, FServerOptions& Out)
{
    FServerSettings& Settings = Out.Settings;
    CommandLine.AddAddress({"--listen", "HOST:PORT", "Port 0 lets the system choose"}, Settings.Listen);
    CommandLine.AddOptionalAddress({"--ws", "HOST:PORT", "The play page and WebSockets for browsers, or off"},
                                   Settings.WebSocketListen);
    CommandLine.AddText({"--data", "DIR", "For the save, the certificate and the admin token"}, Settings.DataDirectory);
    CommandLine.AddText({"--level", "NAME", "Where a world without a save starts"}, Settings.Level);
    CommandLine.AddText({"--levels", "DIR", "Level files, which add to the game's or replace them"},
                        Settings.LevelDirectory);
    CommandLine.AddNumber({"--save-interval", "S", "Between saves; 0 for only on request and at exit"},
                          Settings.SaveIntervalSeconds, 0, MaxFlagSeconds);
    CommandLine.AddNumber({"--tick-rate", "HZ", "Ticks per second"}, Settings.TickRate, 1, 1000);
    CommandLine.AddNumber({"--threads", "N", "Threads of the tick"}, Settings.Threads, 1, 256);
    // Settings are read in this order, and --set needs the Blueprints.
    AddBlueprintFlags(CommandLine, Out);
    CommandLine.AddAssignments("Override a class default; may be repeated",
                               std::bind_front(SetDefault, std::cref(Linked), std::ref(Out)));
    CommandLine.AddDuration("Stop after this long", Out.DurationSeconds);
    CommandLine.AddText({"--report", "FILE", "At exit, write counters and bytes by property as JSON"}, Out.ReportFile);
    CommandLine.AddNumber({"--status-interval", "S", "Between status lines; 0 for none"},
                          Settings.StatusIntervalSeconds, 0, MaxFlagSeconds);
}

void AddSecurityFlags(FCommandLine& CommandLine, FServerSettings& Out)
{
    CommandLine.BeginGroup("Security");
    CommandLine.AddText({"--cert", "FILE", "A PEM certificate chain to use instead, and for TLS on --ws"},
                        Out.CertificateFile);
    CommandLine.AddText({"--key", "FILE", "Its PEM private key, unless --cert holds that too"}, Out.KeyFile);
    CommandLine.AddText({"--auth-public-key", "FILE", "Admit only tickets that this PEM key verifies"},
                        Out.AuthPublicKeyFile);
    CommandLine.Add({"--ws-origins", "LIST", "Other sites whose pages may connect, between commas, or *"}, "",
                    [&Out](const std::string& Text)
                    {
                        CheckOrigins(Text);
                        Out.WebSocketOrigins = Text;
                    });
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
    CommandLine.AddNumber({"--min-send-rate", "HZ", "Updates to one client when overloaded; the tick rate for off"},
                          Out.MinSendRate, 1, 1000);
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
    CommandLine.AddNumber({"--max-unsaved-bytes", "N", "State of players who have left since the last save"},
                          Out.MaxUnsavedBytes, 1, MaxSettingBytes);
    CommandLine.AddValueLimits(Out.Values);
}

void AddClusterFlags(FCommandLine& CommandLine, FServerOptions& Options)
{
    FClusterSettings& Out = Options.Settings.Cluster;
    CommandLine.BeginGroup("Cluster");
    CommandLine.AddText({"--cluster", "URLS", "NATS servers such as nats://HOST:4222, between commas"}, Out.Urls);
    CommandLine.AddText({"--zone", "NAME", "The part of the world that this server runs"}, Out.Zone);
    CommandLine.AddText({"--cluster-name", "NAME", "Of the world, in place of the game's"}, Out.Name);
    CommandLine.AddText({"--advertise", "HOST:PORT", "Where clients reach it, if not at --listen"},
                        Out.AdvertisedAddress);
    CommandLine.AddText({"--advertise-ws", "URL", "Where browsers reach it, if not at --ws"},
                        Out.AdvertisedWebSocketUrl);
    CommandLine.AddNumber({"--cluster-lease", "S", "How long players are kept without NATS"}, Out.LeaseSeconds, 2, 600);
    CommandLine.AddNumber({"--cluster-replicas", "N", "Copies in NATS; 0 for 3, or 1 if it is alone"}, Out.Replicas, 0,
                          5);
    CommandLine.AddText({"--cluster-creds", "FILE", "A NATS credentials file"}, Out.CredentialsFile);
    CommandLine.AddText({"--cluster-ca", "FILE", "PEM certificates that vouch for NATS"}, Out.CaFile);
    CommandLine.AddText({"--cluster-cert", "FILE", "A PEM certificate to show to NATS"}, Out.CertificateFile);
    CommandLine.AddText({"--cluster-key", "FILE", "Its private key"}, Out.KeyFile);
    CommandLine.AddCommand("--import-players", "Copy the players of --data into the cluster's --zone, and exit",
                           Options.bImportPlayers);
    CommandLine.AddNumber({"--drain-timeout", "S", "How long a stop may take to move players to other instances"},
                          Options.DrainSeconds, 0, MaxFlagSeconds);
}

void AddAdminFlags(FCommandLine& CommandLine, FServerOptions& Out)
{
    CommandLine.BeginGroup("Admin port");
    CommandLine.AddOptionalAddress({"--admin", "HOST:PORT", "Health, metrics and commands over HTTP, or off"},
                                   Out.Admin.Listen);
    CommandLine.Add({"--admin-token", "TOKEN", "In place of the one that is kept in the data folder"}, "",
                    [&Out](const std::string& Text) { Out.Admin.Token = CheckAdminToken(Text); });
    CommandLine.AddNumber({"--stall-timeout", "S", "How late a tick may be before the server is unhealthy"},
                          Out.StallSeconds, 0.1, MaxFlagSeconds);
    CommandLine.AddCommand("--health-check", "Ask the server that has these settings, and exit with 0 if it is healthy",
                           Out.bHealthCheck);
}
}

void FServerOptions::LoadBlueprints(const FGame& Game)
{
    if (Blueprints == nullptr)
    {
        Blueprints = Internal::FServerAccess::LoadBlueprints(Game.Mode, Settings, false, State);
    }
}

void AddServerFlags(FCommandLine& CommandLine, const FLinkedGames& Linked, FServerOptions& Out)
{
    if (Linked.bOfferChoice)
    {
        AddGameFlag(CommandLine, Linked.Games, Out.GameIndex);
    }
    AddRunFlags(CommandLine, Linked, Out);
    AddAdminFlags(CommandLine, Out);
    AddSecurityFlags(CommandLine, Out.Settings);
    AddClusterFlags(CommandLine, Out);
    AddLimitFlags(CommandLine, Out.Settings);
}
}
