#pragma once

#include "Dtls/Record.h"
#include "OpenSsl.h"

#include <array>

namespace Troupe
{
/// The protocol version, ciphers and options that both ends share.
TOpenSslPtr<SSL_CTX> MakeDtlsContext(const SSL_METHOD* Method);

struct FPlaintext
{
    FBytesView GetView() const { return {Bytes.data(), Size}; }

    alignas(8) std::array<uint8, MaxMessageBytes> Bytes;
    size_t Size = 0;
};

enum class ERecordOutcome : uint8
{
    /// Forged, replayed or out of place. The session is as it was.
    Dropped,
    /// Taken, with nothing to report.
    Absorbed,
    /// Completed the handshake.
    Opened,
    Message,
    /// The session is over. After a failed handshake, TakeOpenSslError says why.
    Ended,
};

/// One end of a DTLS session, without a socket: a record goes in, and records are appended to `OutRecords`.
/// It may move between threads, and is used by one at a time.
class FDtlsSession
{
public:
    /// The context's callbacks find `CallbackData` through SSL_get_app_data.
    FDtlsSession(SSL_CTX& Context, void* CallbackData);
    FDtlsSession(const FDtlsSession&) = delete;
    FDtlsSession& operator=(const FDtlsSession&) = delete;

    /// Starts a client's handshake.
    void Connect(FBytes& OutRecords);
    /// True for a ClientHello with a good cookie, which Accept then answers. Otherwise at most a cookie goes out,
    /// nothing is remembered, and the session can listen to somebody else.
    bool Listen(const FRecord& Hello, FBytes& OutRecords);
    /// False if the two ends have no cipher in common, or the hello is otherwise unacceptable.
    bool Accept(FBytes& OutRecords);
    /// Repeats the last flight of the handshake if its answer is overdue. False when it has done so for too long.
    bool Retransmit(FBytes& OutRecords);

    ERecordOutcome Receive(const FRecord& Record, FPlaintext& OutMessage, FBytes& OutRecords);
    bool Seal(FBytesView Message, FBytes& OutRecords);
    /// Tells the peer that the session is over.
    void Shutdown(FBytes& OutRecords);

    bool IsOpen() const { return bOpen; }
    SSL& GetSsl() { return *Ssl; }

private:
    static const BIO_METHOD* GetBioMethod();
    static int ReadFromBio(BIO* Bio, char* Buffer, int Capacity);
    static int WriteToBio(BIO* Bio, const char* Data, int Size);

    ERecordOutcome ContinueHandshake();
    bool IsPlausible(const FRecord& Record) const;
    size_t MeasureCipherOverhead() const;

    TOpenSslPtr<SSL> Ssl;
    /// What the BIO reads and writes, valid during one call into OpenSSL.
    FBytesView Input;
    FBytes* Output = nullptr;
    uint8 CipherOverhead = 0;
    bool bOpen = false;
};
}
