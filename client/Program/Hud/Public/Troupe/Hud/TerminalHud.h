#pragma once

#include <Troupe/Client/Client.h>

#include "TerminalHud.generated.h"

namespace Troupe
{
class FLiveView;

enum class EHudColor : uint8
{
    Plain,
    Faint,
    Bold,
    Yellow,
    Cyan,
    Green,
    Magenta,
    Blue,
    Red,
};

/// The world from above, around the player's pawn. A symbol is one column wide, and covers those drawn before it.
class IHudMap
{
public:
    virtual void DrawPoint(const FVector& Location, const FString& Symbol, EHudColor Color) = 0;
    /// Fills the cells that the box or the sphere covers.
    virtual void DrawShape(const UShapeComponent& Shape, const FString& Symbol, EHudColor Color) = 0;

protected:
    ~IHudMap() = default;
};

/// Text beside the map. What does not fit is cut off, and control characters are shown escaped.
class IHudPane
{
public:
    static constexpr int32 Columns = 34;

    /// With a `Width`, it is padded or cut to that many columns.
    virtual IHudPane& Print(const FString& Text, EHudColor Color = EHudColor::Plain, int32 Width = 0) = 0;
    virtual void EndLine() = 0;
    /// With the one that is being printed.
    virtual int32 GetLinesLeft() const = 0;

protected:
    ~IHudPane() = default;
};

/// Makes a game playable in the terminal client. Derive from it, and name the class as HUD in troupe_add_game. It lives
/// in the client's world, among typed mirrors, and its texts read in the client's language. If a hook throws, the
/// client ends with that error.
UCLASS(Abstract)
class UTerminalHud : public UObject
{
    GENERATED_BODY()

public:
    /// From the pawn to the map's nearer edge, in centimetres, until the player zooms.
    UPROPERTY(EditAnywhere, Category = "Hud")
    float MapRadius = 1000;

    /// `Key` is a printable ASCII character, or "Up", "Down", "Left", "Right", "Enter" or "Escape". Compare letters
    /// with Equals, since `==` ignores case. A terminal repeats a held key, and never tells of its release. The client
    /// keeps Tab, q, +, = and - for itself.
    virtual void OnKey(const FString& /*Key*/) {}
    /// Runs in each of the client's frames, after the keys.
    virtual void Tick(float /*DeltaSeconds*/) {}

    /// If this draws nothing, the client draws the mirrors as it does any game's.
    virtual void DrawMap(IHudMap& /*Map*/) const {}
    virtual void DrawStatus(IHudPane& /*Pane*/) const {}

    /// Throws FError in the constructor. Leave the client's Tick to the program.
    FClient& GetClient() const;

private:
    friend class FLiveView;

    FClient* HudClient = nullptr;
};
}
