#pragma once

#include <Troupe/Admin/AdminPort.h>
#include <Troupe/Internal/CommandLine.h>
#include <Troupe/Internal/Games.h>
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
    size_t GameIndex = 0;
    std::optional<double> DurationSeconds;
    std::string ReportFile;
    bool bHealthCheck = false;
};

void AddServerFlags(FCommandLine& CommandLine, const FLinkedGames& Linked, FServerOptions& Out);
}
