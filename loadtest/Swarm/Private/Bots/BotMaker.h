#pragma once

#include "Bots/Bot.h"

#include <Troupe/Internal/LoadTestSettings.h>

#include <atomic>
#include <functional>

namespace Troupe
{
/// Gives each new bot its index, name, seed and ticket. Any thread may use it.
class FBotMaker
{
public:
    using FConnect = std::function<std::unique_ptr<IClientTransport>(const FClientSettings&)>;

    /// `InSettings` must outlive the maker and its bots.
    FBotMaker(const FSwarmSettings& InSettings, FConnect InConnect)
        : Settings(InSettings), Connect(std::move(InConnect))
    {
    }

    /// Throws FError for a bad setting, or if there is no socket to be had.
    FBot Make();

private:
    const FSwarmSettings& Settings;
    FConnect Connect;
    std::atomic<int32> NextIndex = 0;
};
}
