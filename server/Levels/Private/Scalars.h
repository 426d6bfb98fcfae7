#pragma once

#include "ValueReader.h"

namespace Troupe
{
/// For a bool, a number, an enum, an FString or an FName.
FLevel::FSetter ReadScalar(const Internal::FType& Type, const toml::node& Node, const std::string& What);
/// The same for the key of a table, which is always text. `Place` gives the line.
FLevel::FSetter ReadScalarKey(const Internal::FType& Type, std::string_view Key, const toml::node& Place,
                              const std::string& What);
/// As ReadScalar, but JSON has to put 64-bit integers and the infinities in quotes.
FLevel::FSetter ReadJsonScalar(const Internal::FType& Type, const toml::node& Node, const std::string& What);

bool HasClamps(const FProperty& Property);
/// Refuses a number outside the property's ClampMin and ClampMax.
void CheckClamps(const FProperty& Property, const toml::node& Node, const std::string& What);

template <class T>
FLevel::FSetter SetTo(T Given)
{
    return [Given = std::move(Given)](void* Value, FLevel::FActors /*Actors*/) { *static_cast<T*>(Value) = Given; };
}
}
