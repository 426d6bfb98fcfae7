#pragma once

#include <Troupe/Core/ClusterSettings.h>
#include <Troupe/Core/Value.h>
#include <Troupe/Internal/Time.h>

#include <nats/nats.h>

#include <functional>
#include <memory>
#include <optional>
#include <thread>

namespace Troupe::Cluster
{
struct FBucketShape
{
    int32 History = 1;
    /// 0 means never.
    FDuration Expiry{};
    /// As in FClusterSettings.
    int32 Replicas = 0;
};

struct FBucketState
{
    FDuration Expiry{};
    uint64 LastRevision = 0;
};

struct FBucketValue
{
    uint64 Revision = 0;
    /// Empty if the key was deleted.
    std::string Data;
};

/// A connection to NATS, which mends itself until IsClosed. Any thread may use it. Every call may wait for a second, or
/// for a few when it makes a bucket, and throws FError with the cause.
class FNats
{
public:
    using FListener = std::function<std::string(std::string_view Subject, std::string_view Data)>;

    /// Throws FError for a file or URL that could never work.
    static void Check(const FClusterSettings& Settings);
    explicit FNats(const FClusterSettings& Settings);
    ~FNats();

    bool IsClosed() const;
    size_t GetMaxPayload() const;

    void Publish(const std::string& Subject, std::string_view Data) const;
    std::string Request(const std::string& Subject, std::string_view Data) const;
    /// From one thread. The listener gets one of its own, and what it returns answers a request.
    void Subscribe(const std::string& Subject, FListener Listener);

    /// Makes the bucket unless it is there.
    FBucketState OpenBucket(const std::string& Bucket, FBucketShape Shape) const;
    static std::string GetSubject(const std::string& Bucket, const std::string& Key);
    uint64 Put(const std::string& Bucket, const std::string& Key, std::string_view Data) const;
    /// Nothing if the key's revision is not `Expected`, which is 0 for a key that is not there.
    std::optional<uint64> Update(const std::string& Bucket, const std::string& Key, std::string_view Data,
                                 uint64 Expected) const;
    // These two ask the bucket's leader. The library's own reads go to any replica, however far behind.
    std::optional<FBucketValue> GetLast(const std::string& Bucket, const std::string& Key) const;
    /// The first that is later than the revision. The key may be `*`.
    std::optional<FBucketValue> GetNext(const std::string& Bucket, const std::string& Key, uint64 After) const;

private:
    template <class T>
    using THandle = std::unique_ptr<T, void (*)(T*)>;

    void RequireConnection() const;
    std::optional<uint64> Store(const std::string& Subject, std::string_view Data, jsPubOptions& Options) const;
    std::optional<FBucketValue> Get(const std::string& Bucket, FValue::FObject Query) const;

    THandle<natsConnection> Connection{nullptr, natsConnection_Destroy};
    THandle<jsCtx> Streams{nullptr, jsCtx_Destroy};
    std::vector<std::jthread> Readers;
};
}
