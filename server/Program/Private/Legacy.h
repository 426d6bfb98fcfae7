#pragma once

#include <Troupe/Internal/Bytes.h>

#include <optional>
#include <string>

namespace Troupe
{
/// What one binary tells the next, in a variable of the environment. Every later binary has to understand it.
struct FLegacy
{
    /// The new binary is only asked whether it could take over.
    bool bTrial = false;
    /// A descriptor, of the server's state.
    int State = -1;
    /// As they were bound.
    std::string Listen;
    std::string WebSocketListen;
    std::string AdminListen;
    std::optional<double> SecondsLeft;
    std::string DataDirectory;
    /// `NAME/ZONE`, or empty outside a cluster.
    std::string Zone;

    /// What a trial prints if all is well. A program that merely exits with 0 need not be a server.
    static constexpr std::string_view TrialPassed = "ready to take over\n";

    /// `NAME=VALUE`.
    std::string ToVariable() const;
    /// Nothing after an ordinary start. It takes the variable out of the environment, and so goes before any thread.
    static std::optional<FLegacy> Receive();
};

/// A file in memory, which a program that this one starts can read or write.
class FMemoryFile
{
public:
    /// Throws FError if there is no room.
    explicit FMemoryFile(FBytesView Bytes = {});
    /// Takes the descriptor over.
    explicit FMemoryFile(int InDescriptor) : Descriptor(InDescriptor) {}
    ~FMemoryFile();
    FMemoryFile(const FMemoryFile&) = delete;
    FMemoryFile& operator=(const FMemoryFile&) = delete;

    int GetDescriptor() const { return Descriptor; }
    std::string Read() const;

private:
    int Descriptor;
};
}
