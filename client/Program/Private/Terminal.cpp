#include "Terminal.h"

#include <absl/strings/str_cat.h>

#include <poll.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>

namespace Troupe
{
namespace
{
// The alternate screen, without a cursor or wrapping; and back.
constexpr std::string_view EnterScreen = "\x1b[?1049h\x1b[?25l\x1b[?7l";
constexpr std::string_view LeaveScreen = "\x1b[m\x1b[?7h\x1b[?25h\x1b[?1049l";

/// The signals that stop the program cleanly need no handler here.
constexpr std::array FatalSignals{SIGHUP, SIGQUIT, SIGILL, SIGABRT, SIGBUS, SIGFPE, SIGSEGV};

/// Global, because a signal handler needs it.
struct
{
    termios InputMode{};
    bool bHasKeyboard = false;
    int StandardError = -1;
    int HeldLog = -1;
} Saved;

void WriteAll(int File, std::string_view Bytes)
{
    for (ssize_t Count = 0; !Bytes.empty() && (Count = write(File, Bytes.data(), Bytes.size())) > 0;)
    {
        Bytes.remove_prefix(Count);
    }
}

/// Safe in a signal handler.
void Restore()
{
    WriteAll(STDOUT_FILENO, LeaveScreen);
    if (Saved.bHasKeyboard)
    {
        tcsetattr(STDIN_FILENO, TCSAFLUSH, &Saved.InputMode);
    }
    if (Saved.HeldLog >= 0)
    {
        dup2(Saved.StandardError, STDERR_FILENO);
        lseek(Saved.HeldLog, 0, SEEK_SET);
        std::array<char, 4096> Buffer;
        for (ssize_t Count = 0; (Count = read(Saved.HeldLog, Buffer.data(), Buffer.size())) > 0;)
        {
            WriteAll(STDERR_FILENO, {Buffer.data(), static_cast<size_t>(Count)});
        }
        close(Saved.HeldLog);
        close(Saved.StandardError);
    }
    Saved = {};
}

void RestoreAndDie(int Signal)
{
    Restore();
    std::signal(Signal, SIG_DFL);
    std::raise(Signal);
}

std::string RemoveColors(std::string Text)
{
    for (size_t Start = 0; (Start = Text.find("\x1b[", Start)) != std::string::npos;)
    {
        Text.erase(Start, std::min(Text.find('m', Start), Text.size()) - Start + 1);
    }
    return Text;
}
}

bool FTerminal::IsAvailable()
{
    const char* Kind = std::getenv("TERM");
    return isatty(STDOUT_FILENO) != 0 && (Kind == nullptr || std::string_view(Kind) != "dumb");
}

FTerminal::FTerminal()
{
    Saved.bHasKeyboard = tcgetattr(STDIN_FILENO, &Saved.InputMode) == 0;
    if (Saved.bHasKeyboard)
    {
        termios Mode = Saved.InputMode;
        Mode.c_lflag &= ~(ICANON | ECHO);
        // A suspended client would lose its link, and leave the shell on this screen.
        Mode.c_cc[VSUSP] = _POSIX_VDISABLE;
        tcsetattr(STDIN_FILENO, TCSANOW, &Mode);
    }
    if (isatty(STDERR_FILENO) != 0)
    {
        Saved.StandardError = dup(STDERR_FILENO);
        Saved.HeldLog = memfd_create("log", MFD_CLOEXEC);
        dup2(Saved.HeldLog, STDERR_FILENO);
    }
    for (const int Signal : FatalSignals)
    {
        std::signal(Signal, RestoreAndDie);
    }
    WriteAll(STDOUT_FILENO, EnterScreen);
}

FTerminal::~FTerminal()
{
    for (const int Signal : FatalSignals)
    {
        std::signal(Signal, SIG_DFL);
    }
    Restore();
}

FScreenSize FTerminal::GetSize() const
{
    winsize Size{};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &Size);
    return Size.ws_col > 0 && Size.ws_row > 0 ? FScreenSize{Size.ws_col, Size.ws_row} : FScreenSize{80, 24};
}

std::string FTerminal::ReadKeys() const
{
    pollfd Input{.fd = STDIN_FILENO, .events = POLLIN};
    if (!Saved.bHasKeyboard || poll(&Input, 1, 0) <= 0)
    {
        return {};
    }
    std::string Keys(64, '\0');
    Keys.resize(std::max<ssize_t>(0, read(STDIN_FILENO, Keys.data(), Keys.size())));
    return Keys;
}

std::string FTerminal::GetLastLogLine() const
{
    std::string Tail(1024, '\0');
    const off_t Start = std::max<off_t>(0, lseek(Saved.HeldLog, 0, SEEK_CUR) - std::ssize(Tail));
    Tail.resize(std::max<ssize_t>(0, pread(Saved.HeldLog, Tail.data(), Tail.size(), Start)));
    Tail.erase(Tail.find_last_not_of('\n') + 1);
    return RemoveColors(Tail.substr(Tail.rfind('\n') + 1));
}

void FTerminal::Draw(FScreenSize Size, const std::vector<FStyledLine>& Lines)
{
    if (Size != ShownSize)
    {
        ShownSize = Size;
        ShownRows.assign(Size.Rows, {});
    }
    std::string Output;
    for (size_t Row = 0; Row < std::min(Lines.size(), ShownRows.size()); ++Row)
    {
        std::string Bytes = Lines[Row].Render();
        if (Bytes != ShownRows[Row])
        {
            absl::StrAppend(&Output, "\x1b[", Row + 1, "H", Bytes);
            ShownRows[Row] = std::move(Bytes);
        }
    }
    WriteAll(STDOUT_FILENO, Output);
}
}
