#pragma once

class UWorld;

namespace Troupe::Internal
{
/// Decides when a world's garbage is collected.
class FWorldGarbage
{
public:
    void Collect(UWorld& World, bool bNow);

private:
    double NextCollectionSeconds = 0;
};
}
