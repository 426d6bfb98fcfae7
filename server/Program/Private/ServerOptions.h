#pragma once

#include "Legacy.h"

#include <Troupe/Admin/AdminPort.h>
#include <Troupe/Internal/CommandLine.h>
#include <Troupe/Internal/Games.h>
#include <Troupe/Scripts/Blueprints.h>
#include <Troupe/Server/ServerSettings.h>

namespace Troupe
{
/// All that the server program can be told.
struct FServerOptions
{
    FServerSettings Settings{.DataDirectory = "./troupe-data", .WebSocketListen = "127.0.0.1:7778"};
    /// Its address is empty when the port is off.
    FAdminSettings Admin;
    double StallSeconds = 5;
    double DrainSeconds = 20;
    size_t GameIndex = 0;
    std::optional<double> DurationSeconds;
    std::string ReportFile;
    bool bHealthCheck = false;
    bool bAnnotations = false;
    bool bImportPlayers = false;
    /// From the binary that this one takes over from.
    std::optional<FLegacy> Legacy;
    FBytes State;

    /// Ahead of the server's own, since --set and the game mode's constructor may name their classes. Throws FError.
    void LoadBlueprints(const FGame& Game);
    std::shared_ptr<FBlueprints> Blueprints;
};

void AddServerFlags(FCommandLine& CommandLine, const FLinkedGames& Linked, FServerOptions& Out);
}
