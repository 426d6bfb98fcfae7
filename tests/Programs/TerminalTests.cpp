#include "Process.h"

#include <gtest/gtest.h>

#include <fcntl.h>
#include <pty.h>
#include <unistd.h>

#include <fstream>

namespace Troupe::Testing
{
namespace
{
constexpr const char* LeaveScreen = "\x1b[?25h\x1b[?1049l";

/// The user's end of a pseudo-terminal.
struct FScreen
{
    FScreen()
    {
        EXPECT_EQ(openpty(&User, &Program, nullptr, nullptr, nullptr), 0);
        fcntl(User, F_SETFL, O_NONBLOCK);
        Resize(200, 30);
    }

    ~FScreen()
    {
        close(User);
        close(Program);
    }

    void Resize(uint16 Columns, uint16 Rows) const
    {
        const winsize Size{.ws_row = Rows, .ws_col = Columns};
        ioctl(User, TIOCSWINSZ, &Size);
    }

    void WaitFor(const std::string& Text)
    {
        WaitUntil(Text,
                  [&]
                  {
                      char Buffer[4096];
                      for (ssize_t Count = 0; (Count = read(User, Buffer, sizeof Buffer)) > 0;)
                      {
                          Shown.append(Buffer, Count);
                      }
                      return Shown.find(Text) != std::string::npos;
                  });
    }

    /// Forgets what was shown before.
    void Type(const std::string& Keys)
    {
        Shown.clear();
        EXPECT_EQ(write(User, Keys.data(), Keys.size()), std::ssize(Keys));
    }

    bool IsEchoing() const
    {
        termios Mode{};
        tcgetattr(Program, &Mode);
        return (Mode.c_lflag & ECHO) != 0;
    }

    int User = -1;
    int Program = -1;
    std::string Shown;
};
}

TEST(LiveView, FollowsTheTerminalsSizeAndQuitsOnQ)
{
    const FServerProcess Server("troupe-server", {"--game", "crowd"});
    FScreen Screen;
    FProcess Client("troupe-client", Server.Connect(), Screen.Program);
    Screen.WaitFor("ACrowdPawn");
    EXPECT_FALSE(Screen.IsEchoing());

    Screen.Resize(1, 1);
    Screen.WaitFor("\x1b[1H\x1b[m\x1b[0;1;7m \x1b[m");
    Screen.Resize(80, 50);
    Screen.WaitFor("\x1b[50H");
    ASSERT_EQ(write(Screen.User, "+-jkq", 5), 5);

    Screen.WaitFor(LeaveScreen);
    EXPECT_EQ(Client.Wait(), 0);
    EXPECT_TRUE(Screen.IsEchoing());
}

TEST(LiveView, PlaysArenaByTheKeyboardInThePlayersLanguage)
{
    std::filesystem::create_directories(GetScratchPath("levels"));
    std::ofstream(GetScratchPath("levels/Pit.toml"))
        << "format = 1\nactors = [{ class = 'APickup', location = [0, 100, 0], properties.Contents.Count = 7 }]";
    const FServerProcess Server("troupe-server", {"--levels", "levels", "--level", "Pit"});
    FScreen Screen;
    FProcess Client("troupe-client",
                    Server.Connect({"--translations", TROUPE_SOURCE "/examples/arena/Translations/de.po"}),
                    Screen.Program);
    Screen.WaitFor("Runde 1 in Pit");

    // The letters that end F2's and Home's sequences are not keys: Q would quit.
    for (const auto& [Keys, Outcome] : {std::pair{"\x1bOQ\x1b[Hb", "Dir fehlt das Material"},
                                        {"e", "Gefunden: Schrott × 7"},
                                        {"b", "4/20"},
                                        {"s", "Gehen"},
                                        {"S", "Rennen"},
                                        {"x\x1b[D", "•"},
                                        {"\t", "ABarricade"}})
    {
        Screen.Type(Keys);
        Screen.WaitFor(Outcome);
    }

    Screen.Type("q");
    Screen.WaitFor(LeaveScreen);
    EXPECT_EQ(Client.Wait(), 0);
}

TEST(LiveView, KeepsTheAddressesOfTheDemosPagesOnAScreenOf80Columns)
{
    FScreen Screen;
    Screen.Resize(80, 24);
    FProcess Demo(TROUPE_SOURCE "/loadtest/demo.sh", {"--bots", "1"}, Screen.Program);
    Screen.WaitFor("quit");
    const std::string Printed = Screen.Shown.substr(0, Screen.Shown.find_first_of('\x1b'));

    Screen.Type("");
    Screen.Resize(80, 25);
    ASSERT_EQ(SplitLines(Printed).size(), 2U) << Printed;
    for (const std::string& Line : SplitLines(Printed))
    {
        Screen.WaitFor(Line.substr(0, Line.find('\r')));
    }

    Screen.Type("q");
    Screen.WaitFor(LeaveScreen);
    EXPECT_EQ(Demo.Wait(), 0);
}

TEST(LiveView, GivesTheTerminalBackOnSignals)
{
    const FServerProcess Server("vault-server");
    for (const auto& [Signal, Status] : {std::pair{SIGTERM, 0}, {SIGHUP, 128 + SIGHUP}})
    {
        FScreen Screen;
        FProcess Client("troupe-client", Server.Connect(), Screen.Program);
        Screen.WaitFor("AChest");

        EXPECT_EQ(Client.Stop(Signal), Status);

        Screen.WaitFor(LeaveScreen);
        EXPECT_TRUE(Screen.IsEchoing());
    }
}

TEST(LiveView, ShowsAGamesEscapesAsText)
{
    const FServerProcess Server("echo-server");
    FScreen Screen;
    const FProcess Client("troupe-client",
                          Server.Connect({"--call", R"(EchoController.ServerSay=["\u001b]0;title\u0007\u009b2J"])"}),
                          Screen.Program);

    Screen.WaitFor(R"(\u001b]0;title\u0007\u009b2J)");

    EXPECT_EQ(Screen.Shown.find("\x1b]"), std::string::npos);
}
}
