#include "Web/Framing.h"

#include <algorithm>

namespace Troupe
{
namespace
{
/// wslay's calls fail only for want of memory, or once a close is queued, when there is nothing left to say.
void RequireMemory(int Result)
{
    if (Result == WSLAY_ERR_NOMEM)
    {
        throw std::bad_alloc();
    }
}
}

FFraming::FFraming(FBytes& InOutput, std::function<void(FBytesView)> InOnMessage)
    : Output(InOutput), OnMessage(std::move(InOnMessage))
{
    const wslay_event_callbacks Callbacks{
        .recv_callback = ReadInput, .send_callback = WriteOutput, .on_msg_recv_callback = Deliver};
    RequireMemory(wslay_event_context_server_init(&Context, &Callbacks, this));
    wslay_event_config_set_max_recv_msg_length(Context, MaxMessageBytes);
}

FFraming::~FFraming()
{
    wslay_event_context_free(Context);
}

FFraming::EOutcome FFraming::Receive(FBytesView Bytes)
{
    Input = Bytes;
    RequireMemory(wslay_event_recv(Context));
    RequireMemory(wslay_event_send(Context));
    if (wslay_event_want_read(Context) != 0)
    {
        return EOutcome::Open;
    }
    return wslay_event_get_close_received(Context) != 0 ? EOutcome::Left : EOutcome::Refused;
}

void FFraming::Send(FBytesView Message)
{
    const wslay_event_msg Frame{WSLAY_BINARY_FRAME, Message.data(), Message.size()};
    RequireMemory(wslay_event_queue_msg(Context, &Frame));
    RequireMemory(wslay_event_send(Context));
}

void FFraming::Close(wslay_status_code Code)
{
    RequireMemory(wslay_event_queue_close(Context, Code, nullptr, 0));
    RequireMemory(wslay_event_send(Context));
}

ssize_t FFraming::ReadInput(wslay_event_context_ptr Context, uint8* Out, size_t Room, int /*Flags*/, void* Self)
{
    FBytesView& Input = static_cast<FFraming*>(Self)->Input;
    if (Input.empty())
    {
        wslay_event_set_error(Context, WSLAY_ERR_WOULDBLOCK);
        return -1;
    }
    const size_t Size = std::min(Room, Input.size());
    std::ranges::copy(Input.first(Size), Out);
    Input = Input.subspan(Size);
    return static_cast<ssize_t>(Size);
}

ssize_t FFraming::WriteOutput(wslay_event_context_ptr /*Context*/, const uint8* Bytes, size_t Size, int /*Flags*/,
                              void* Self)
{
    FBytes& Output = static_cast<FFraming*>(Self)->Output;
    Output.insert(Output.end(), Bytes, Bytes + Size);
    return static_cast<ssize_t>(Size);
}

void FFraming::Deliver(wslay_event_context_ptr Context, const wslay_event_on_msg_recv_arg* Message, void* Self)
{
    if (Message->opcode == WSLAY_BINARY_FRAME && Message->msg_length > 0)
    {
        static_cast<FFraming*>(Self)->OnMessage({Message->msg, Message->msg_length});
    }
    else if (!wslay_is_ctrl_frame(Message->opcode))
    {
        wslay_event_shutdown_read(Context);
        wslay_event_queue_close(Context, WSLAY_CODE_UNSUPPORTED_DATA, nullptr, 0);
    }
}
}
