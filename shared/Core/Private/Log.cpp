#include <Troupe/Internal/Log.h>

#include <Troupe/Core/Value.h>

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>

#include <algorithm>
#include <atomic>
#include <mutex>

namespace Troupe
{
namespace
{
struct FLogState
{
    FLogState()
    {
        SetFormat(ELogFormat::Text);
        Logger.set_level(spdlog::level::debug);
    }

    void SetFormat(ELogFormat InFormat)
    {
        Format = InFormat;
        if (Format == ELogFormat::Json)
        {
            Logger.set_pattern(R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l","message":%v})",
                               spdlog::pattern_time_type::utc);
        }
        else
        {
            Logger.set_pattern("%Y-%m-%d %H:%M:%S.%e %^%l%$: %v");
        }
    }

    std::atomic<ELogLevel> Threshold = ELogLevel::Info;
    /// Guards the members below, and each capture's lines.
    std::mutex Mutex;
    ELogFormat Format = ELogFormat::Text;
    spdlog::logger Logger{"troupe", std::make_shared<spdlog::sinks::stderr_color_sink_st>()};
    std::vector<const FLogCapture*> Captures;
};

/// Never destroyed, so that the destructors of static objects may log.
FLogState& GetState()
{
    static FLogState& State = *new FLogState;
    return State;
}

spdlog::level::level_enum ToSpdlog(ELogLevel Level)
{
    constexpr spdlog::level::level_enum Levels[] = {spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                                                    spdlog::level::err};
    return Levels[static_cast<size_t>(Level)];
}
}

void Log(ELogLevel Level, std::string_view Message)
{
    FLogState& State = GetState();
    if (Level < State.Threshold)
    {
        return;
    }

    const std::scoped_lock Lock(State.Mutex);
    if (State.Captures.empty())
    {
        const std::string Line = State.Format == ELogFormat::Json ? FValue(Message).ToJson() : Printable(Message);
        State.Logger.log(ToSpdlog(Level), spdlog::string_view_t(Line));
    }
    else
    {
        State.Captures.back()->Lines.push_back(Printable(Message));
    }
}

void SetLogLevel(ELogLevel Level)
{
    GetState().Threshold = Level;
}

ELogLevel GetLogLevel()
{
    return GetState().Threshold;
}

void SetLogFormat(ELogFormat Format)
{
    const std::scoped_lock Lock(GetState().Mutex);
    GetState().SetFormat(Format);
}

FLogCapture::FLogCapture()
{
    const std::scoped_lock Lock(GetState().Mutex);
    GetState().Captures.push_back(this);
}

FLogCapture::~FLogCapture()
{
    const std::scoped_lock Lock(GetState().Mutex);
    std::erase(GetState().Captures, this);
}

std::vector<std::string> FLogCapture::GetLines() const
{
    const std::scoped_lock Lock(GetState().Mutex);
    return Lines;
}

bool FLogCapture::Contains(std::string_view Text) const
{
    return std::ranges::any_of(GetLines(), [Text](const std::string& Line) { return Line.find(Text) != Line.npos; });
}
}
