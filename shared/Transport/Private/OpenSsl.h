#pragma once

#include <openssl/ssl.h>

#include <memory>
#include <string>

namespace Troupe
{
struct FOpenSslDeleter
{
    void operator()(BIO* Bio) const { BIO_free(Bio); }
    void operator()(BIO_ADDR* Address) const { BIO_ADDR_free(Address); }
    void operator()(EVP_PKEY* Key) const { EVP_PKEY_free(Key); }
    void operator()(SSL* Ssl) const { SSL_free(Ssl); }
    void operator()(SSL_CTX* Context) const { SSL_CTX_free(Context); }
    void operator()(X509* Certificate) const { X509_free(Certificate); }
    void operator()(X509_EXTENSION* Extension) const { X509_EXTENSION_free(Extension); }
};

template <class T>
using TOpenSslPtr = std::unique_ptr<T, FOpenSslDeleter>;

/// OpenSSL's words for the first thing that went wrong on this thread. Empties the thread's error queue.
std::string TakeOpenSslError();

/// For calls that no input can make fail. Throws FError.
void RequireOpenSsl(bool bSucceeded);

template <class T>
TOpenSslPtr<T> Own(T* Created)
{
    RequireOpenSsl(Created != nullptr);
    return TOpenSslPtr<T>(Created);
}
}
