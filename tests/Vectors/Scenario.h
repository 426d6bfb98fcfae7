#pragma once

#include <string>

/// Plays a session that uses all of the protocol, and records one client's side of it. Throws FError if that client's
/// mirrors ever fail to converge.
void RecordScenario(const std::string& File);
