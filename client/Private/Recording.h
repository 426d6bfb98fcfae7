#pragma once

#include <Troupe/Transport/Transport.h>

#include <memory>

// Both throw FError if the file cannot be used, also later on, from Poll. schemas/Recording.fbs has the format.

namespace Troupe
{
/// Passes everything through, and writes what arrives to a file.
std::unique_ptr<IClientTransport> Record(std::unique_ptr<IClientTransport> Transport, const std::string& File);

/// Delivers one recorded frame for each Poll, on the recording's own time, and closes for good after the last.
std::unique_ptr<IClientTransport> Replay(const std::string& File);
}
