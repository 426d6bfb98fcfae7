#pragma once

#include <string>
#include <type_traits>
#include <vector>

class UClass;

namespace Troupe
{
struct FGame
{
    std::string Name;
    UClass* Mode = nullptr;
    /// A UBotBehavior. Null leaves the bots watching.
    UClass* Bot = nullptr;
    /// A UTerminalHud. Null leaves the client watching.
    UClass* Hud = nullptr;
};

struct FLinkedGames
{
    /// The first is the default.
    std::vector<FGame> Games;
    /// Are these the stock programs, whose server takes --game and whose client watches any game?
    bool bOfferChoice = false;
};

/// The libraries that hold the programs' `main` leave this undefined. troupe_add_game writes it for a game, and the
/// stock programs have their own.
FLinkedGames GetLinkedGames();

/// False for a class that was only ever declared. A concept would bury a failed assertion's message under its own.
template <class T, class Base>
inline constexpr bool IsReflectedSubclass =
    requires { requires std::is_same_v<typename T::ThisClass, T> && std::is_base_of_v<Base, T>; };

template <class T>
UClass* GetClassOrNull()
{
    if constexpr (IsReflectedSubclass<T, T>)
    {
        return T::StaticClass();
    }
    return nullptr;
}
}
