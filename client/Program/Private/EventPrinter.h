#pragma once

#include "Display.h"

#include <Troupe/Client/Client.h>

namespace Troupe
{
/// --watch: a JSON line for everything that arrives.
class FEventPrinter final : public FDisplay, private IMirrorListener
{
public:
    explicit FEventPrinter(FClient& InClient);
    ~FEventPrinter() override;

    bool Update() override;

private:
    void OnJoined() override;
    void OnSpawn(const FMirror& Mirror) override;
    void OnChange(const FMirror& Mirror, const FValue& Changes) override;
    void OnCall(const FMirror& Mirror, std::string_view Function, const FValue& Arguments) override;
    void OnRemove(const FMirror& Mirror, EEndPlayReason::Type Reason) override;

    void Print(std::string_view Event, const FValue::FObject& Details) const;

    FClient& Client;
};
}
