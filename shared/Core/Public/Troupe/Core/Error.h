#pragma once

#include <stdexcept>

namespace Troupe
{
/// Bad input, or something that the machine refused. `what()` is one line that names the cause, fit to show a user.
class FError : public std::runtime_error
{
public:
    using std::runtime_error::runtime_error;
    ~FError() override;
};
}
