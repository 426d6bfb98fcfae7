#pragma once

#include <Troupe/Internal/Process.h>

#include <absl/strings/match.h>
#include <httplib.h>
#include <poll.h>

#include <array>
#include <string_view>

namespace Troupe
{
/// One request and its response. cpp-httplib's own stream reads headers and chunks without limit, and gives a client
/// more time with each byte. This one limits the whole.
class FHttpStream final : public httplib::Stream
{
public:
    static constexpr size_t MaxRequestBytes = 128 * 1024;
    static constexpr size_t MaxRangeBytes = 128;
    /// For the request, and again for the response.
    static constexpr FDuration Patience = std::chrono::seconds(5);

    /// The socket does not block, and stays the caller's.
    explicit FHttpStream(int InSocket) : Socket(InSocket) {}

    ssize_t read(char* Data, size_t Size) override
    {
        if (Unread.empty())
        {
            const ssize_t Count = is_readable() ? recv(Socket, Buffer.data(), Buffer.size(), 0) : -1;
            if (Count <= 0)
            {
                return Count;
            }
            Unread = {Buffer.data(), static_cast<size_t>(Count)};
            Received += Unread.size();
        }
        const size_t Count = Unread.copy(Data, Size);
        Unread.remove_prefix(Count);
        return ExtendsLongRange({Data, Count}) ? -1 : static_cast<ssize_t>(Count);
    }

    ssize_t write(const char* Data, size_t Size) override
    {
        WriteDeadline = WriteDeadline.value_or(Now() + Patience);
        return is_writable() ? send(Socket, Data, Size, MSG_NOSIGNAL) : -1;
    }

    /// Closing on unread bytes would reset the connection, and the client might never see why it was refused.
    void Finish()
    {
        shutdown(Socket, SHUT_WR);
        while (WaitFor(POLLIN, ReadDeadline) && recv(Socket, Buffer.data(), Buffer.size(), 0) > 0)
        {
        }
    }

    bool is_readable() const override { return Received < MaxRequestBytes && WaitFor(POLLIN, ReadDeadline); }
    bool is_writable() const override { return WaitFor(POLLOUT, WriteDeadline.value_or(Now() + Patience)); }
    void get_remote_ip_and_port(std::string& /*Host*/, int& /*Port*/) const override {}
    void get_local_ip_and_port(std::string& /*Host*/, int& /*Port*/) const override {}
    socket_t socket() const override { return Socket; }

private:
    /// The library matches a Range header against a std::regex, which takes stack for each byte: 8 KiB of it overflow
    /// the 2 MiB that a thread may have.
    bool ExtendsLongRange(std::string_view Bytes)
    {
        Line += Bytes;
        if (Line.ends_with('\n'))
        {
            Line.clear();
        }
        return Line.size() > MaxRangeBytes && absl::StartsWithIgnoreCase(Line, "range:");
    }

    bool WaitFor(short Event, FTime Deadline) const
    {
        pollfd Wanted{Socket, Event};
        const auto GetMilliseconds = [&]
        { return std::chrono::ceil<std::chrono::duration<int, std::milli>>(Deadline - Now()).count(); };
        return Now() < Deadline && TEMP_FAILURE_RETRY(poll(&Wanted, 1, std::max(GetMilliseconds(), 0))) > 0;
    }

    const int Socket;
    const FTime ReadDeadline = Now() + Patience;
    /// From the first write.
    std::optional<FTime> WriteDeadline;
    size_t Received = 0;
    std::array<char, 4096> Buffer{};
    std::string_view Unread;
    /// As far as it has been read. The library reads headers a byte at a time.
    std::string Line;
};
}
