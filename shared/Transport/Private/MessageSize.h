#pragma once

#include <Troupe/Core/Error.h>
#include <Troupe/Internal/Bytes.h>

#include <string>

namespace Troupe
{
/// Sending any other size is the caller's bug, which dropping the message would disguise as loss.
inline void RequireSendable(FBytesView Message)
{
    if (Message.empty() || Message.size() > MaxMessageBytes) [[unlikely]]
    {
        throw FError("a message must hold 1 to " + std::to_string(MaxMessageBytes) + " bytes, not " +
                     std::to_string(Message.size()));
    }
}
}
