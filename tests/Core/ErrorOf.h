#pragma once

#include <Troupe/Core/Error.h>

#include <string>

/// The message of the FError that `Action` throws.
template <typename TAction>
std::string ErrorOf(TAction Action)
{
    try
    {
        Action();
    }
    catch (const Troupe::FError& Error)
    {
        return Error.what();
    }
    return "no error";
}
