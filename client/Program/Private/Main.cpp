#include "EventPrinter.h"
#include "LiveView.h"
#include "PendingCalls.h"
#include "StatusLines.h"

#include <Troupe/Internal/ClientFlags.h>
#include <Troupe/Internal/ClientQueries.h>
#include <Troupe/Internal/Games.h>
#include <Troupe/Internal/Log.h>
#include <Troupe/Internal/Output.h>
#include <Troupe/Internal/Process.h>

#include <thread>

namespace Troupe
{
namespace
{
struct FClientOptions
{
    std::string Name = FClientSettings().Name;
    std::string Ticket;
    std::string RecordFile;
    std::string ReplayFile;
    std::optional<double> DurationSeconds;
    FTranslations Translations;
    std::vector<std::string> Captions;
    bool bDump = false;
    bool bWatch = false;
    FPendingCalls Calls;
};

void AddFlags(FCommandLine& CommandLine, FClientOptions& Out)
{
    CommandLine.AddPlayerName({"--name", "NAME", "The player's name"}, Out.Name);
    CommandLine.AddText({"--ticket", "JWT", "For a server that asks for one"}, Out.Ticket);
    CommandLine.AddDuration("Leave this long after joining", Out.DurationSeconds);
    CommandLine.AddSwitch("--watch", "Print a JSON line per spawn, change, RPC and removal", Out.bWatch);
    CommandLine.AddSwitch("--dump", "Print the mirror world as JSON at exit", Out.bDump);
    CommandLine.Add({"--call", "Target.Function=[ARGUMENTS]", "Call a Server RPC; may be repeated"}, "",
                    [&Out](const std::string& Text) { Out.Calls.Add(Text); });
    CommandLine.Add({"--translations", "FILE", "Show the game's texts in the language of this PO file"}, "",
                    [&Out](const std::string& Path) { Out.Translations = FTranslations::Load(Path); });
    CommandLine.Add({"--caption", "TEXT", "Keep a line at the foot of the live view; may be repeated"}, "",
                    [&Out](const std::string& Text) { Out.Captions.push_back(Text); });
    CommandLine.AddText({"--record", "FILE", "Write what the server sends"}, Out.RecordFile);
    CommandLine.AddText({"--replay", "FILE", "Play such a file in place of connecting"}, Out.ReplayFile);
}

std::unique_ptr<FDisplay> ChooseDisplay(FClient& Client, const FClientOptions& Options)
{
    if (Options.bWatch)
    {
        return std::make_unique<FEventPrinter>(Client);
    }
    if (Options.bDump)
    {
        return std::make_unique<FDisplay>();
    }
    if (FTerminal::IsAvailable())
    {
        return std::make_unique<FLiveView>(Client, Options.Translations, Options.Captions);
    }
    return std::make_unique<FStatusLines>(Client);
}

/// Returns whether the client ever joined.
bool Play(FClient& Client, FClientOptions& Options)
{
    const std::unique_ptr<FDisplay> Display = ChooseDisplay(Client, Options);
    std::optional<FTime> End;
    FTime NextFrame = Now();
    while (!IsStopRequested() && !HasEnded(Client) && Now() < End.value_or(FTime::max()))
    {
        const uint32 TickBefore = Client.GetServerTick();
        Client.Tick();
        Options.Calls.CallWhatIsReady(Client);
        if (!End && (Client.GetState() == EClientState::Joined || Client.GetNumMirrors() > 0))
        {
            End = GetDeadline(Options.DurationSeconds);
        }
        if (End && !Display->Update())
        {
            break;
        }

        if (Options.ReplayFile.empty())
        {
            NextFrame += FromSeconds(1 / std::max(60.0, Client.GetTickRate()));
        }
        else if (Display->IsRealTime() && TickBefore != 0 && Client.GetServerTick() > TickBefore)
        {
            NextFrame += FromSeconds(std::min(1.0, (Client.GetServerTick() - TickBefore) / Client.GetTickRate()));
        }
        NextFrame = std::max(NextFrame, Now());
        std::this_thread::sleep_until(NextFrame);
    }
    return End.has_value();
}

void CheckOutcome(const FClient& Client, bool bJoined, const FPendingCalls& Calls)
{
    if (Client.GetState() == EClientState::Failed)
    {
        throw FError(Client.GetReason());
    }
    if (!bJoined)
    {
        throw FError(HasEnded(Client) ? "never joined: " + Client.GetReason() : "stopped before it had joined");
    }
    if (Client.GetState() == EClientState::Reconnecting)
    {
        throw FError("the link to the server was lost, and had not come back");
    }
    if (const uint64 Mismatches = Client.GetStats().MirrorMismatches; Mismatches > 0)
    {
        throw FError(std::to_string(Mismatches) + " checks found a mirror that differed from the server's actor");
    }
    Calls.CheckAllCalled();
}

void RunClient(FClientSettings Settings, FClientOptions& Options)
{
    if (!Options.ReplayFile.empty() && (!Options.RecordFile.empty() || !Options.Calls.IsEmpty()))
    {
        throw FUsageError("--replay goes with neither --record nor --call");
    }
    Settings.Name = Options.Name;
    Settings.Translations = Options.Translations;
    Settings.Ticket = Options.Ticket;
    Settings.RecordFile = Options.RecordFile;
    Settings.ReplayFile = Options.ReplayFile;
    // The stock client must watch any game, so it binds no classes until the live view has found a HUD.
    Settings.bTypedMirrors = !GetLinkedGames().bOfferChoice;

    CatchStopSignals();
    FClient Client(Settings);
    const bool bJoined = Play(Client, Options);
    if (bJoined && Client.GetState() == EClientState::Left && Options.ReplayFile.empty())
    {
        Log(ELogLevel::Info, Client.GetReason());
    }
    if (Options.bDump && bJoined)
    {
        PrintLine(Client.Dump().ToJson());
    }
    FlushOutput();
    CheckOutcome(Client, bJoined, Options.Calls);
}
}
}

int main(int ArgumentCount, char** Arguments)
{
    using namespace Troupe;

    FClientOptions Options;
    FCommandLine CommandLine("Joins a server, and shows the world that it mirrors.",
                             ESettingSources::FlagsAndVariables);
    AddFlags(CommandLine, Options);
    FClientFlags Flags(CommandLine);
    return CommandLine.Run(ArgumentCount, Arguments, [&] { RunClient(Flags.GetSettings(), Options); });
}
