#pragma once

#include <Troupe/Bots/BotBehavior.h>

#include "CrowdBot.generated.h"

/// Sends its heading in every tick, and picks a new one about once a second.
UCLASS()
class UCrowdBot : public Troupe::UBotBehavior
{
    GENERATED_BODY()

public:
    void Tick(float DeltaSeconds) override;

private:
    /// The heading, kept as the RPC takes it so that a tick allocates nothing.
    std::vector<Troupe::FValue> Arguments;
};
