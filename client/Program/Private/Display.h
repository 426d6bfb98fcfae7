#pragma once

namespace Troupe
{
/// One way to show a client's mirror world. As it stands, it shows nothing.
class FDisplay
{
public:
    virtual ~FDisplay() = default;

    /// Runs after each of the client's ticks, once it has joined. Returns false if the user wants to leave.
    virtual bool Update() { return true; }
    /// Is someone looking, so that a replay should take as long as the game did?
    virtual bool IsRealTime() const { return false; }
};
}
