#pragma once

#include <Troupe/Admin/Vitals.h>
#include <Troupe/Core/Types.h>

#include <functional>
#include <memory>

namespace Troupe
{
class FServer;

struct FAdminSettings
{
    /// HOST:PORT. Port 0 lets the system choose.
    std::string Listen = "127.0.0.1:7780";
    /// If empty, it is read from the data directory, where it is first made if need be.
    std::string Token;
    std::string DataDirectory;
    /// These two are only shown in the metrics.
    std::string GameName;
    int32 MaxBytesPerSecond = 0;
    /// Asks for a reload of the binary, on the tick's thread. Without it there is no such route.
    std::function<void(std::function<void(const std::string& Error)> OnVerdict)> Reload;
};

/// Health, metrics and an operator's commands over HTTP, on threads of its own. docs/operations.md lists the routes.
class FAdminPort
{
public:
    /// Answers from now on, so it can be made before the server. Throws FError for a port in use or an unusable token.
    FAdminPort(const FAdminSettings& Settings, const FVitals& Vitals);
    /// Returns within a moment, whatever the clients are doing. Destroy the server first: a request may be waiting for
    /// it.
    ~FAdminPort();

    /// For the tick's thread, before each tick: takes the measurements, and does what requests are waiting for.
    void Attend(FServer& Server);

    /// With the port that was really bound.
    std::string GetAddress() const;

private:
    class FImpl;
    std::unique_ptr<FImpl> Impl;
};

/// Returns the text without the space around it. Throws FError, without quoting it, if no client could send it.
std::string CheckAdminToken(std::string_view Text);

/// Asks /healthz of the admin port on this machine that listens at that address. Throws FError unless all is well.
void CheckHealth(const std::string& Listen);
}
