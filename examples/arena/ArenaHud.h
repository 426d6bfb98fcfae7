#pragma once

#include "Gladiator.h"
#include "Keyboard.h"

#include <Troupe/Hud/TerminalHud.h>

#include "ArenaHud.generated.h"

/// Arena in the terminal client.
UCLASS()
class UArenaHud : public Troupe::UTerminalHud
{
    GENERATED_BODY()

public:
    void OnKey(const FString& Key) override;
    void Tick(float DeltaSeconds) override;
    void DrawMap(Troupe::IHudMap& Map) const override;
    void DrawStatus(Troupe::IHudPane& Pane) const override;

private:
    /// Null until its mirror is here.
    AGladiator* GetSelf() const;

    FArenaKeyboard Keyboard;
    FRotator Facing;
};
