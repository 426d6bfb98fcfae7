#include "Process.h"

#include <gtest/gtest.h>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <thread>

namespace Troupe::Testing
{
namespace
{
struct FScratchFolder
{
    FScratchFolder() : Path(std::filesystem::temp_directory_path() / "troupe-XXXXXX") { mkdtemp(Path.data()); }
    ~FScratchFolder() { std::filesystem::remove_all(Path); }

    std::string Path;
};

std::filesystem::path MakeUniquePath(const char* Stem)
{
    static int Count = 0;
    return GetScratchPath(Stem + std::to_string(++Count));
}

FArguments Concatenate(FArguments First, const FArguments& Second)
{
    First.insert(First.end(), Second.begin(), Second.end());
    return First;
}
}

std::filesystem::path GetScratchPath(const std::string& Name)
{
    static const FScratchFolder Folder;
    return Folder.Path + "/" + Name;
}

std::string ReadFile(const std::filesystem::path& Path)
{
    std::ostringstream Text;
    Text << std::ifstream(Path).rdbuf();
    return Text.str();
}

std::vector<std::string> SplitLines(const std::string& Text)
{
    std::vector<std::string> Lines;
    std::istringstream Stream(Text);
    for (std::string Line; std::getline(Stream, Line);)
    {
        Lines.push_back(Line);
    }
    return Lines;
}

std::string ExtractAfter(const std::string& Text, const std::string& Label)
{
    const size_t Start = Text.find(Label) + Label.size();
    return Text.substr(Start, Text.find_first_of(", \"\n", Start) - Start);
}

void Touch(const std::string& Name)
{
    std::ofstream(GetScratchPath(Name)).flush();
}

void WaitUntil(const std::string& What, const std::function<bool()>& IsDone)
{
    for (int Tries = 0; !IsDone(); ++Tries)
    {
        if (Tries == 6000)
        {
            throw std::runtime_error("gave up waiting for " + What);
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
}

FVariables::FVariables(std::initializer_list<std::pair<std::string, std::string>> Variables)
{
    for (const auto& [Name, Value] : Variables)
    {
        setenv(Name.c_str(), Value.c_str(), 1);
        Names.push_back(Name);
    }
}

FVariables::~FVariables()
{
    std::ranges::for_each(Names, [](const std::string& Name) { unsetenv(Name.c_str()); });
}

FProcess::FProcess(const std::string& Program, const FArguments& Arguments, int Terminal)
    : OutputFile(MakeUniquePath("output")), LogFile(MakeUniquePath("log"))
{
    const std::filesystem::path Own = std::filesystem::path(TROUPE_BIN) / Program;
    FArguments Words = Concatenate({std::filesystem::exists(Own) ? Own.string() : Program}, Arguments);
    std::vector<char*> Pointers(Words.size() + 1);
    std::ranges::transform(Words, Pointers.begin(), [](std::string& Word) { return Word.data(); });

    Id = fork();
    if (Id < 0)
    {
        throw std::runtime_error("cannot start " + Program);
    }
    if (Id == 0)
    {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        std::filesystem::current_path(GetScratchPath(""));
        setenv("TERM", "xterm", 1);
        setenv("TROUPE_BIN", TROUPE_BIN, 1);
        setenv("TROUPE_ADMIN", "off", 0);
        setenv("TROUPE_WS", "off", 0);
        dup2(Terminal >= 0 ? Terminal : open("/dev/null", O_RDONLY), STDIN_FILENO);
        dup2(Terminal >= 0 ? Terminal : creat(OutputFile.c_str(), 0600), STDOUT_FILENO);
        dup2(Terminal >= 0 ? Terminal : creat(LogFile.c_str(), 0600), STDERR_FILENO);
        execvp(Pointers[0], Pointers.data());
        _exit(127);
    }
}

FProcess::~FProcess()
{
    if (!HasEnded())
    {
        kill(Id, SIGKILL);
        waitpid(Id, nullptr, 0);
    }
}

std::vector<FValue> FProcess::GetJsonLines() const
{
    std::vector<FValue> Values;
    std::ranges::transform(SplitLines(GetOutput()), std::back_inserter(Values), FValue::FromJson);
    return Values;
}

void FProcess::WaitFor(const std::string& Text)
{
    const auto IsThere = [&] { return (GetOutput() + GetLog()).find(Text) != std::string::npos; };
    WaitUntil(Text, [&] { return HasEnded() || IsThere(); });
    if (!IsThere())
    {
        throw std::runtime_error("the program ended without printing " + Text + ":\n" + GetLog());
    }
}

int FProcess::Wait()
{
    WaitUntil("the program to end", [this] { return HasEnded(); });
    return *Status;
}

void FProcess::Send(int Signal)
{
    if (!HasEnded())
    {
        kill(Id, Signal);
    }
}

void FProcess::LimitFileSize(uint64 Bytes) const
{
    const rlimit Limit{Bytes, RLIM_INFINITY};
    EXPECT_EQ(prlimit(Id, RLIMIT_FSIZE, &Limit, nullptr), 0);
}

int FProcess::Stop(int Signal)
{
    Send(Signal);
    return Wait();
}

bool FProcess::HasEnded()
{
    if (int Raw = 0; !Status && waitpid(Id, &Raw, WNOHANG) == Id)
    {
        Status = WIFEXITED(Raw) ? WEXITSTATUS(Raw) : 128 + WTERMSIG(Raw);
    }
    return Status.has_value();
}

FServerProcess::FServerProcess(const std::string& Program, const FArguments& Arguments)
    : FProcess(Program,
               Concatenate({"--listen", "127.0.0.1:0", "--report", "server.json", "--data", MakeUniquePath("data")},
                           Arguments))
{
    WaitFor("listening on ");
    Address = ExtractAfter(GetLog(), "listening on ");
    Fingerprint = ExtractAfter(GetLog(), "fingerprint ");
}

FArguments FServerProcess::Connect(const FArguments& Arguments) const
{
    return Concatenate({"--connect", Address, "--timeout", "30"}, Arguments);
}

FValue FServerProcess::Finish()
{
    EXPECT_EQ(Stop(), 0) << GetLog();
    EXPECT_EQ(GetOutput(), "");
    return FValue::FromJson(ReadFile(GetScratchPath("server.json")));
}

void ExpectFailure(const std::string& Program, const FArguments& Arguments, int Status, const std::string& Cause)
{
    FProcess Process(Program, Arguments);
    SCOPED_TRACE(Program + " " + testing::PrintToString(Arguments));
    EXPECT_EQ(Process.Wait(), Status);
    EXPECT_EQ(Process.GetOutput(), "");
    EXPECT_EQ(SplitLines(Process.GetLog()).size(), 1) << Process.GetLog();
    EXPECT_PRED_FORMAT2(testing::IsSubstring, Cause, Process.GetLog());
}
}
