#include "OpenSsl.h"

#include <Troupe/Core/Error.h>

#include <openssl/err.h>

namespace Troupe
{
std::string TakeOpenSslError()
{
    const char* Reason = ERR_reason_error_string(ERR_peek_error());
    ERR_clear_error();
    return Reason ? Reason : "no reason given";
}

void RequireOpenSsl(bool bSucceeded)
{
    if (!bSucceeded)
    {
        throw FError("OpenSSL failed: " + TakeOpenSslError());
    }
}
}
