#include <Troupe/Internal/ClientFlags.h>

#include <Troupe/Internal/Settings.h>

namespace Troupe
{
namespace
{
std::string CheckFingerprint(const std::string& Text)
{
    std::string Digits = Text;
    std::erase(Digits, ':');
    if (Digits.size() != 64 || Digits.find_first_not_of("0123456789abcdefABCDEF") != std::string::npos)
    {
        throw FError("'" + Text + "' is not the 64 hexadecimal digits of a SHA-256");
    }
    return Text;
}
}

FClientFlags::FClientFlags(FCommandLine& CommandLine)
{
    CommandLine.BeginGroup("Connection");
    CommandLine.AddAddress({"--connect", "HOST:PORT", "The server"}, Settings.Connect);
    CommandLine.Add({"--fingerprint", "SHA256", "Trust only the certificate that the server logs this for"}, "",
                    [this](const std::string& Text) { Settings.Fingerprint = CheckFingerprint(Text); });
    CommandLine.AddText({"--ca", "FILE", "Trust only what these PEM certificates vouch for"}, Settings.CaFile);
    CommandLine.AddSwitch("--insecure", "Allow an unchecked server beyond loopback", Settings.bInsecure);
    CommandLine.AddNumber({"--timeout", "S", "Silence after which joining fails, or the link is down"},
                          Settings.TimeoutSeconds, 0.1, MaxFlagSeconds);
    CommandLine.AddNumber({"--reconnect", "S", "How long to try to get back after that"}, Settings.ReconnectSeconds, 0,
                          MaxFlagSeconds);

    CommandLine.BeginGroup("Simulated link");
    CommandLine.AddNumber({"--rtt", "MS", "Added round trip"}, Link.RoundTripMs, 0, 60'000);
    CommandLine.AddNumber({"--jitter", "MS", "Up to this much more delay, each way"}, Link.JitterMs, 0, 60'000);
    CommandLine.AddNumber({"--loss", "PERCENT", "Datagrams lost, each way"}, Link.LossPercent, 0, 100);
    CommandLine.AddNumber({"--duplicate", "PERCENT", "Datagrams that arrive twice"}, Link.DuplicatePercent, 0, 100);
    CommandLine.AddNumber({"--reorder", "PERCENT", "Datagrams held back"}, Link.ReorderPercent, 0, 100);
    CommandLine.AddNumber({"--seed", "N", "Seeds whatever is random"}, Link.Seed, 0);

    CommandLine.BeginGroup("Limits");
    CommandLine.AddNumber({"--max-update-bytes", "N", "The manifest, one actor's update, or one RPC"},
                          Settings.MaxUpdateBytes, 1, MaxSettingBytes);
    CommandLine.AddNumber({"--max-send-queue-bytes", "N", "RPCs that the server has not acknowledged"},
                          Settings.MaxSendQueueBytes, 1, MaxSettingBytes);
    CommandLine.AddNumber({"--max-mirror-bytes", "N", "All mirrors together"}, Settings.MaxMirrorBytes, 1, 1e15);
    CommandLine.AddValueLimits(Settings.Values);
}

FClientSettings FClientFlags::GetSettings() const
{
    FClientSettings Result = Settings;
    if (Link.RoundTripMs + Link.JitterMs + Link.LossPercent + Link.DuplicatePercent + Link.ReorderPercent > 0)
    {
        Result.Link = Link;
    }
    return Result;
}
}
