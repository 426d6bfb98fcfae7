#pragma once

#include "Http.h"

#include <Troupe/Internal/Time.h>
#include <Troupe/Transport/HostAndPort.h>

namespace Troupe
{
/// Makes one request, whose body is JSON. Throws FError unless a whole response has come within `Timeout`.
FHttpResponse Fetch(const FHostAndPort& Address, const FHttpRequest& Request, FDuration Timeout);
}
