#include "Dtls/Session.h"

#include <openssl/err.h>

#include <algorithm>
#include <cstring>
#include <utility>

namespace Troupe
{
namespace
{
constexpr const char* Ciphers = "ECDHE-ECDSA-AES128-GCM-SHA256:ECDHE-RSA-AES128-GCM-SHA256:"
                                "ECDHE-ECDSA-CHACHA20-POLY1305:ECDHE-RSA-CHACHA20-POLY1305:"
                                "ECDHE-ECDSA-AES256-GCM-SHA384:ECDHE-RSA-AES256-GCM-SHA384";

/// OpenSSL's own timer starts at a second and doubles, which makes a player wait seconds for two lost datagrams.
/// It gives up after twelve repeats, which this spreads over about ten seconds.
unsigned GetNextTimeoutMicroseconds(SSL*, unsigned Last)
{
    return Last == 0 ? 250'000 : std::min(Last + Last / 4, 1'000'000U);
}

long ControlBio(BIO*, int Command, long, void*)
{
    return Command == BIO_CTRL_FLUSH ? 1 : 0;
}
}

TOpenSslPtr<SSL_CTX> MakeDtlsContext(const SSL_METHOD* Method)
{
    auto Owned = Own(SSL_CTX_new(Method));
    SSL_CTX* Context = Owned.get();
    SSL_CTX_set_options(Context, SSL_OP_NO_RENEGOTIATION | SSL_OP_NO_TICKET | SSL_OP_NO_COMPRESSION |
                                     SSL_OP_NO_QUERY_MTU | SSL_OP_CIPHER_SERVER_PREFERENCE);
    SSL_CTX_set_session_cache_mode(Context, SSL_SESS_CACHE_OFF);
    SSL_CTX_set_mode(Context, SSL_MODE_NO_AUTO_CHAIN);
    RequireOpenSsl(SSL_CTX_set_min_proto_version(Context, DTLS1_2_VERSION) == 1);
    RequireOpenSsl(SSL_CTX_set_max_proto_version(Context, DTLS1_2_VERSION) == 1);
    RequireOpenSsl(SSL_CTX_set_cipher_list(Context, Ciphers) == 1);
    RequireOpenSsl(SSL_CTX_set1_groups_list(Context, "X25519:P-256:P-384:P-521") == 1);
    // Sizes each session's write buffer, which is otherwise 16 KB.
    RequireOpenSsl(SSL_CTX_set_max_send_fragment(Context, MaxDatagramBytes) == 1);
    return Owned;
}

FDtlsSession::FDtlsSession(SSL_CTX& Context, void* CallbackData) : Ssl(Own(SSL_new(&Context)))
{
    BIO* Bio = Own(BIO_new(GetBioMethod())).release();
    BIO_set_data(Bio, this);
    BIO_set_init(Bio, 1);
    SSL_set_bio(Ssl.get(), Bio, Bio);
    SSL_set_app_data(Ssl.get(), CallbackData);
    SSL_set_mtu(Ssl.get(), MaxDatagramBytes);
    DTLS_set_timer_cb(Ssl.get(), GetNextTimeoutMicroseconds);
}

void FDtlsSession::Connect(FBytes& OutRecords)
{
    Output = &OutRecords;
    SSL_set_connect_state(Ssl.get());
    RequireOpenSsl(ContinueHandshake() != ERecordOutcome::Ended);
}

bool FDtlsSession::Listen(const FRecord& Hello, FBytes& OutRecords)
{
    Input = Hello.GetBytes();
    Output = &OutRecords;
    const bool bHasCookie = DTLSv1_listen(Ssl.get(), Own(BIO_ADDR_new()).get()) == 1;
    Input = {};
    return bHasCookie;
}

bool FDtlsSession::Accept(FBytes& OutRecords)
{
    Output = &OutRecords;
    return ContinueHandshake() != ERecordOutcome::Ended;
}

bool FDtlsSession::Retransmit(FBytes& OutRecords)
{
    Output = &OutRecords;
    if (DTLSv1_handle_timeout(Ssl.get()) < 0)
    {
        ERR_clear_error();
        return false;
    }
    return true;
}

ERecordOutcome FDtlsSession::Receive(const FRecord& Record, FPlaintext& OutMessage, FBytes& OutRecords)
{
    if (!IsPlausible(Record))
    {
        return ERecordOutcome::Dropped;
    }
    Input = Record.GetBytes();
    Output = &OutRecords;
    if (!bOpen)
    {
        return ContinueHandshake();
    }

    // A record holds one message, so one read empties it.
    const int Size = SSL_read(Ssl.get(), OutMessage.Bytes.data(), MaxMessageBytes);
    Input = {};
    if (Size > 0) [[likely]]
    {
        OutMessage.Size = static_cast<size_t>(Size);
        return ERecordOutcome::Message;
    }
    // Not SSL_get_error, which is only right if the thread's error queue was emptied before every read.
    ERR_clear_error();
    return SSL_want_read(Ssl.get()) ? ERecordOutcome::Dropped : ERecordOutcome::Ended;
}

bool FDtlsSession::Seal(FBytesView Message, FBytes& OutRecords)
{
    Output = &OutRecords;
    if (SSL_write(Ssl.get(), Message.data(), static_cast<int>(Message.size())) > 0) [[likely]]
    {
        return true;
    }
    ERR_clear_error();
    return false;
}

void FDtlsSession::Shutdown(FBytes& OutRecords)
{
    Output = &OutRecords;
    if (SSL_shutdown(Ssl.get()) < 0)
    {
        ERR_clear_error();
    }
}

const BIO_METHOD* FDtlsSession::GetBioMethod()
{
    // Never freed, because a session may live in a static object.
    static const BIO_METHOD* const Method = []
    {
        BIO_METHOD* Made = BIO_meth_new(BIO_get_new_index() | BIO_TYPE_SOURCE_SINK, "Troupe records");
        RequireOpenSsl(Made && BIO_meth_set_read(Made, ReadFromBio) && BIO_meth_set_write(Made, WriteToBio) &&
                       BIO_meth_set_ctrl(Made, ControlBio));
        return Made;
    }();
    return Method;
}

int FDtlsSession::ReadFromBio(BIO* Bio, char* Buffer, int Capacity)
{
    const FBytesView Record = std::exchange(static_cast<FDtlsSession*>(BIO_get_data(Bio))->Input, {});
    if (Record.empty() || std::cmp_greater(Record.size(), Capacity))
    {
        BIO_set_retry_read(Bio);
        return -1;
    }
    std::memcpy(Buffer, Record.data(), Record.size());
    return static_cast<int>(Record.size());
}

int FDtlsSession::WriteToBio(BIO* Bio, const char* Data, int Size)
{
    FBytes& Records = *static_cast<FDtlsSession*>(BIO_get_data(Bio))->Output;
    const auto* Bytes = reinterpret_cast<const uint8*>(Data);
    Records.insert(Records.end(), Bytes, Bytes + Size);
    return Size;
}

ERecordOutcome FDtlsSession::ContinueHandshake()
{
    ERR_clear_error();
    const int Result = SSL_do_handshake(Ssl.get());
    Input = {};
    if (Result != 1)
    {
        const bool bWaiting =
            SSL_get_error(Ssl.get(), Result) == SSL_ERROR_WANT_READ && SSL_get_shutdown(Ssl.get()) == 0;
        return bWaiting ? ERecordOutcome::Absorbed : ERecordOutcome::Ended;
    }
    CipherOverhead = static_cast<uint8>(MeasureCipherOverhead());
    bOpen = true;
    return ERecordOutcome::Opened;
}

bool FDtlsSession::IsPlausible(const FRecord& Record) const
{
    if (!Record.IsSealed())
    {
        return !bOpen;
    }
    // OpenSSL ends the session over a record too short for the cipher, before it has checked who sent it.
    const size_t Size = Record.GetBodySize();
    if (bOpen)
    {
        return Size > CipherOverhead && Size <= CipherOverhead + MaxMessageBytes;
    }
    // It would also keep a hundred early records, at 16 KB each. So the only one let in is Finished, in its turn.
    const OSSL_HANDSHAKE_STATE State = SSL_get_state(Ssl.get());
    const bool bAwaitsFinished = State == TLS_ST_SR_CHANGE || State == TLS_ST_CR_CHANGE;
    return bAwaitsFinished && Record.GetType() == ERecordType::Handshake && Size > MeasureCipherOverhead();
}

size_t FDtlsSession::MeasureCipherOverhead() const
{
    return MaxDatagramBytes - FRecord::HeaderBytes - DTLS_get_data_mtu(Ssl.get());
}
}
