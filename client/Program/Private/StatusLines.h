#pragma once

#include "Display.h"

#include <Troupe/Client/Client.h>

#include <optional>

namespace Troupe
{
/// For output that is no terminal: a plain line about the mirror world for each second of the server's ticks.
class FStatusLines final : public FDisplay
{
public:
    explicit FStatusLines(const FClient& InClient) : Client(InClient) {}

    bool Update() override;

private:
    const FClient& Client;
    std::optional<uint32> LastTick;
};
}
