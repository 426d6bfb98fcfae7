#pragma once

#include <Troupe/Internal/Bytes.h>

#include <wslay/wslay.h>

#include <functional>

namespace Troupe
{
/// The server's end of the WebSocket protocol, from bytes to bytes.
///
/// Each frame is written out at once. If any waited in wslay's queue, a close would overtake it.
class FFraming
{
public:
    enum class EOutcome : uint8
    {
        Open,
        /// The peer closed it.
        Left,
        /// The peer sent a frame that is malformed, text, empty or too large.
        Refused,
    };

    /// Frames are appended to `InOutput`. A message is valid during the call.
    FFraming(FBytes& InOutput, std::function<void(FBytesView Message)> InOnMessage);
    ~FFraming();
    FFraming(const FFraming&) = delete;

    /// Unless it stays Open, the closing frame has been written.
    EOutcome Receive(FBytesView Bytes);
    void Send(FBytesView Message);
    void Close(wslay_status_code Code);

private:
    static ssize_t ReadInput(wslay_event_context_ptr, uint8* Out, size_t Room, int, void* Self);
    static ssize_t WriteOutput(wslay_event_context_ptr, const uint8* Bytes, size_t Size, int, void* Self);
    static void Deliver(wslay_event_context_ptr, const wslay_event_on_msg_recv_arg* Message, void* Self);

    FBytesView Input;
    FBytes& Output;
    const std::function<void(FBytesView)> OnMessage;
    wslay_event_context_ptr Context = nullptr;
};
}
