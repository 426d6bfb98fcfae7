#pragma once

#include <Troupe/Core/Value.h>

#include <csignal>
#include <filesystem>
#include <functional>
#include <optional>

namespace Troupe::Testing
{
using FArguments = std::vector<std::string>;

/// In a folder that lasts as long as this process. Programs run there.
std::filesystem::path GetScratchPath(const std::string& Name);
std::string ReadFile(const std::filesystem::path& Path);
std::vector<std::string> SplitLines(const std::string& Text);
/// The word that follows the label.
std::string ExtractAfter(const std::string& Text, const std::string& Label);
/// Makes an empty file in the scratch folder.
void Touch(const std::string& Name);
/// Throws if it takes so long that something must be hanging.
void WaitUntil(const std::string& What, const std::function<bool()>& IsDone);

/// Environment variables of this process and its programs, for as long as it lives.
class FVariables
{
public:
    FVariables(std::initializer_list<std::pair<std::string, std::string>> Variables);
    ~FVariables();
    FVariables(const FVariables&) = delete;

private:
    std::vector<std::string> Names;
};

/// A running program, which is killed if it outlives this object or this process. A server has neither an admin port
/// nor one for browsers unless it is given one.
class FProcess
{
public:
    /// A program that is not one of Troupe's is looked up in PATH. `Terminal` takes the place of all three streams.
    FProcess(const std::string& Program, const FArguments& Arguments, int Terminal = -1);
    ~FProcess();
    FProcess(const FProcess&) = delete;
    FProcess& operator=(const FProcess&) = delete;

    pid_t GetId() const { return Id; }
    std::string GetOutput() const { return ReadFile(OutputFile); }
    std::string GetLog() const { return ReadFile(LogFile); }
    /// Standard output, a JSON value per line.
    std::vector<FValue> GetJsonLines() const;

    /// Waits for the text on either stream. Throws if the program ends first.
    void WaitFor(const std::string& Text);
    /// The exit status, or 128 plus the signal that killed it.
    int Wait();
    void Send(int Signal);
    /// From now on it cannot write past that offset in any file, its log included.
    void LimitFileSize(uint64 Bytes) const;
    int Stop(int Signal = SIGTERM);

private:
    bool HasEnded();

    std::filesystem::path OutputFile;
    std::filesystem::path LogFile;
    pid_t Id;
    std::optional<int> Status;
};

/// A server on a free port and with a data folder of its own, ready for clients.
class FServerProcess : public FProcess
{
public:
    explicit FServerProcess(const std::string& Program = "troupe-server", const FArguments& Arguments = {});

    /// `Arguments` and the --connect that leads here.
    FArguments Connect(const FArguments& Arguments = {}) const;
    std::string GetPort() const { return Address.substr(Address.rfind(':') + 1); }
    /// Stops the server, and returns its --report.
    FValue Finish();

    std::string Address;
    std::string Fingerprint;
};

/// Expects the status, nothing on standard output, and one line on standard error that holds `Cause`.
void ExpectFailure(const std::string& Program, const FArguments& Arguments, int Status, const std::string& Cause);
}
