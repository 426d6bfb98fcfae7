#pragma once

#include "Http.h"

#include <initializer_list>

namespace Troupe
{
/// A request's query. Every fault is an FHttpError of 400 that names the parameter.
class FQuery
{
public:
    /// The request has to outlive it.
    FQuery(const FHttpRequest& InRequest, std::initializer_list<std::string_view> Known);

    /// Empty if it is left out.
    std::string GetText(std::string_view Name) const;
    bool GetFlag(std::string_view Name) const;
    uint64 GetCount(std::string_view Name, uint64 Default, uint64 Max = UINT64_MAX) const;
    /// Finite.
    double GetNumber(std::string_view Name, double Default) const;

private:
    const FHttpRequest& Request;
};
}
