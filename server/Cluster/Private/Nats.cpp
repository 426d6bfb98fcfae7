#include "Nats.h"

#include <Troupe/Core/Error.h>

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>

#include <cstring>
#include <unistd.h>

namespace Troupe::Cluster
{
namespace
{
constexpr int64 RequestMs = 1000;
constexpr int64 BucketMs = 5000;
constexpr int64 ReconnectMs = 250;
/// How soon a reader notices that it is to stop.
constexpr int64 ReadMs = 50;
constexpr int MaxPendingMessages = 10'000;
constexpr int MaxPendingBytes = 16 << 20;

using FNatsOptions = std::unique_ptr<natsOptions, decltype(&natsOptions_Destroy)>;
using FNatsMessage = std::unique_ptr<natsMsg, decltype(&natsMsg_Destroy)>;

void Require(natsStatus Status)
{
    if (Status == NATS_NO_RESPONDERS)
    {
        throw FError("nobody answers: JetStream may be off, or choosing a leader");
    }
    if (Status != NATS_OK)
    {
        natsStatus Last = NATS_OK;
        const char* Detail = nats_GetLastError(&Last);
        // The library's words start with a place in its source.
        const char* Words = Last == Status && Detail != nullptr ? std::strstr(Detail, "): ") : nullptr;
        throw FError(Words != nullptr ? Words + std::strlen("): ") : natsStatus_GetText(Status));
    }
}

const char* RequireReadable(const std::string& File)
{
    return access(File.c_str(), R_OK) == 0 ? File.c_str()
                                           : throw FError("cannot read " + File + ": " + std::strerror(errno));
}

bool IsNatsUrl(std::string_view Url)
{
    // After the last colon, unless that is the scheme's, a password's or an IPv6 address's.
    const std::string_view Tail = Url.substr(Url.rfind(':') + 1);
    const bool bPort = Tail.find_first_of("/@]") == std::string_view::npos;
    uint32 Port = 0;
    return (Url.starts_with("nats://") || Url.starts_with("tls://")) && !Url.ends_with('/') &&
           (!bPort || (absl::SimpleAtoi(std::string(Tail), &Port) && Port > 0 && Port <= UINT16_MAX));
}

/// The error does not quote it, since it may hold a password.
std::vector<std::string> SplitUrls(const std::string& List)
{
    std::vector<std::string> Urls = absl::StrSplit(List, ',');
    for (std::string& Url : Urls)
    {
        absl::StripAsciiWhitespace(&Url);
        if (!IsNatsUrl(Url))
        {
            throw FError("a cluster is one or more of nats://HOST:PORT and tls://HOST:PORT, between commas");
        }
    }
    return Urls;
}

void SetSecurity(natsOptions* Options, const FClusterSettings& Settings)
{
    if (Settings.CertificateFile.empty() && !Settings.KeyFile.empty())
    {
        throw FError("--cluster-key needs --cluster-cert");
    }
    if (!Settings.CredentialsFile.empty())
    {
        Require(natsOptions_SetUserCredentialsFromFiles(Options, RequireReadable(Settings.CredentialsFile), nullptr));
    }
    if (Settings.Urls.find("tls://") != std::string::npos || !Settings.CaFile.empty() ||
        !Settings.CertificateFile.empty())
    {
        Require(natsOptions_SetSecure(Options, true));
    }
    if (!Settings.CaFile.empty())
    {
        Require(natsOptions_LoadCATrustedCertificates(Options, RequireReadable(Settings.CaFile)));
    }
    if (!Settings.CertificateFile.empty())
    {
        const std::string& Key = Settings.KeyFile.empty() ? Settings.CertificateFile : Settings.KeyFile;
        Require(natsOptions_LoadCertificatesChain(Options, RequireReadable(Settings.CertificateFile),
                                                  RequireReadable(Key)));
    }
}

FNatsOptions MakeOptions(const FClusterSettings& Settings)
{
    natsOptions* Options = nullptr;
    Require(natsOptions_Create(&Options));
    FNatsOptions Owned(Options, natsOptions_Destroy);

    const std::vector<std::string> Urls = SplitUrls(Settings.Urls);
    std::vector<const char*> Pointers(Urls.size());
    std::ranges::transform(Urls, Pointers.begin(), &std::string::c_str);
    Require(natsOptions_SetServers(Options, Pointers.data(), static_cast<int>(Pointers.size())));
    Require(natsOptions_SetName(Options, (Settings.Name + '/' + Settings.Zone).c_str()));
    Require(natsOptions_SetTimeout(Options, RequestMs));
    Require(natsOptions_SetWriteDeadline(Options, RequestMs));
    Require(natsOptions_SetPingInterval(Options, RequestMs));
    Require(natsOptions_SetMaxReconnect(Options, -1));
    Require(natsOptions_SetReconnectWait(Options, ReconnectMs));
    Require(natsOptions_SetFailRequestsOnDisconnect(Options, true));
    Require(natsOptions_SetSendAsap(Options, true));
    Require(natsOptions_SetNoEcho(Options, true));
    // It would print to standard error. What goes wrong shows in the calls that fail.
    Require(
        natsOptions_SetErrorHandler(Options, [](natsConnection*, natsSubscription*, natsStatus, void*) {}, nullptr));
    SetSecurity(Options, Settings);
    return Owned;
}

std::string_view GetData(const natsMsg* Message)
{
    return {natsMsg_GetData(Message), static_cast<size_t>(natsMsg_GetDataLength(Message))};
}

void Read(const std::stop_token& Stop, natsConnection* Connection, natsSubscription* Subscription,
          const FNats::FListener& Listener)
{
    while (!Stop.stop_requested() && natsSubscription_IsValid(Subscription))
    {
        natsMsg* Next = nullptr;
        if (natsSubscription_NextMsg(&Next, Subscription, ReadMs) == NATS_OK)
        {
            const FNatsMessage Message(Next, natsMsg_Destroy);
            if (const std::string Answer = Listener(natsMsg_GetSubject(Next), GetData(Next));
                !Answer.empty() && natsMsg_GetReply(Next) != nullptr)
            {
                natsConnection_PublishString(Connection, natsMsg_GetReply(Next), Answer.c_str());
            }
        }
    }
    natsSubscription_Destroy(Subscription);
}
}

void FNats::Check(const FClusterSettings& Settings)
{
    MakeOptions(Settings);
}

FNats::FNats(const FClusterSettings& Settings)
{
    natsConnection* Made = nullptr;
    Require(natsConnection_Connect(&Made, MakeOptions(Settings).get()));
    Connection.reset(Made);

    jsOptions Options{.Wait = BucketMs};
    jsCtx* Context = nullptr;
    Require(natsConnection_JetStream(&Context, Made, &Options));
    Streams.reset(Context);
}

FNats::~FNats()
{
    std::ranges::for_each(Readers, &std::jthread::request_stop);
}

bool FNats::IsClosed() const
{
    return natsConnection_IsClosed(Connection.get());
}

size_t FNats::GetMaxPayload() const
{
    return static_cast<size_t>(natsConnection_GetMaxPayload(Connection.get()));
}

/// The library would keep what is sent meanwhile, and deliver it when it is long out of date.
void FNats::RequireConnection() const
{
    if (natsConnection_Status(Connection.get()) != NATS_CONN_STATUS_CONNECTED)
    {
        throw FError("the connection is down");
    }
}

void FNats::Publish(const std::string& Subject, std::string_view Data) const
{
    RequireConnection();
    Require(natsConnection_Publish(Connection.get(), Subject.c_str(), Data.data(), static_cast<int>(Data.size())));
}

std::string FNats::Request(const std::string& Subject, std::string_view Data) const
{
    RequireConnection();
    natsMsg* Reply = nullptr;
    Require(natsConnection_Request(&Reply, Connection.get(), Subject.c_str(), Data.data(),
                                   static_cast<int>(Data.size()), RequestMs));
    return std::string(GetData(FNatsMessage(Reply, natsMsg_Destroy).get()));
}

void FNats::Subscribe(const std::string& Subject, FListener Listener)
{
    natsSubscription* Subscription = nullptr;
    Require(natsConnection_SubscribeSync(&Subscription, Connection.get(), Subject.c_str()));
    natsSubscription_SetPendingLimits(Subscription, MaxPendingMessages, MaxPendingBytes);
    Readers.emplace_back(Read, Connection.get(), Subscription, std::move(Listener));
}

FBucketState FNats::OpenBucket(const std::string& Bucket, FBucketShape Shape) const
{
    RequireConnection();
    const std::string Stream = "KV_" + Bucket;
    const FValue Info = FValue::FromJson(Request("$JS.API.STREAM.INFO." + Stream, ""));
    const FValue* Error = Info.Find("error");
    if (Error == nullptr)
    {
        return {std::chrono::nanoseconds(Info["config"]["max_age"].AsInt64()), Info["state"]["last_seq"].AsUInt64()};
    }
    if ((*Error)["err_code"] != static_cast<int>(JSStreamNotFoundErr))
    {
        throw FError((*Error)["description"].AsString());
    }

    constexpr int32 UsualReplicas = 3;
    // Only a server that is part of a cluster has others to tell of.
    char** Known = nullptr;
    int Count = 0;
    Require(natsConnection_GetServers(Connection.get(), &Known, &Count));
    std::for_each(Known, Known + Count, std::free);
    std::free(static_cast<void*>(Known));
    kvConfig Config{.Bucket = Bucket.c_str(),
                    .History = static_cast<uint8>(Shape.History),
                    .TTL = std::chrono::nanoseconds(Shape.Expiry).count(),
                    .StorageType = js_FileStorage,
                    .Replicas = Shape.Replicas > 0 ? Shape.Replicas : (Count > 1 ? UsualReplicas : 1)};
    kvStore* Made = nullptr;
    Require(js_CreateKeyValue(&Made, Streams.get(), &Config));
    kvStore_Destroy(Made);
    return {Shape.Expiry};
}

std::string FNats::GetSubject(const std::string& Bucket, const std::string& Key)
{
    return "$KV." + Bucket + '.' + Key;
}

std::optional<uint64> FNats::Store(const std::string& Subject, std::string_view Data, jsPubOptions& Options) const
{
    RequireConnection();
    Options.MaxWait = RequestMs;
    jsPubAck* Receipt = nullptr;
    jsErrCode Code{};
    const natsStatus Status = js_Publish(&Receipt, Streams.get(), Subject.c_str(), Data.data(),
                                         static_cast<int>(Data.size()), &Options, &Code);
    if (Code == JSStreamWrongLastSequenceErr)
    {
        return std::nullopt;
    }
    Require(Status);
    const uint64 Revision = Receipt->Sequence;
    jsPubAck_Destroy(Receipt);
    return Revision;
}

uint64 FNats::Put(const std::string& Bucket, const std::string& Key, std::string_view Data) const
{
    jsPubOptions Options{};
    return Store(GetSubject(Bucket, Key), Data, Options).value();
}

std::optional<uint64> FNats::Update(const std::string& Bucket, const std::string& Key, std::string_view Data,
                                    uint64 Expected) const
{
    jsPubOptions Options{.ExpectLastSubjectSeq = Expected, .ExpectNoMessage = Expected == 0};
    return Store(GetSubject(Bucket, Key), Data, Options);
}

std::optional<FBucketValue> FNats::Get(const std::string& Bucket, FValue::FObject Query) const
{
    const FValue Answer =
        FValue::FromJson(Request("$JS.API.STREAM.MSG.GET.KV_" + Bucket, FValue::Object(std::move(Query)).ToJson()));
    if (const FValue* Error = Answer.Find("error"))
    {
        return (*Error)["err_code"] == static_cast<int>(JSNoMessageFoundErr)
                   ? std::nullopt
                   : throw FError((*Error)["description"].AsString());
    }
    FBucketValue Value{Answer["message"]["seq"].AsUInt64()};
    if (const FValue* Data = Answer["message"].Find("data");
        Data && !absl::Base64Unescape(Data->AsString(), &Value.Data))
    {
        throw FError("a value is not in Base64");
    }
    return Value;
}

std::optional<FBucketValue> FNats::GetLast(const std::string& Bucket, const std::string& Key) const
{
    return Get(Bucket, {{"last_by_subj", GetSubject(Bucket, Key)}});
}

std::optional<FBucketValue> FNats::GetNext(const std::string& Bucket, const std::string& Key, uint64 After) const
{
    return Get(Bucket, {{"seq", After + 1}, {"next_by_subj", GetSubject(Bucket, Key)}});
}
}
