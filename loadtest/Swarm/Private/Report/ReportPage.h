#pragma once

#include "Report/BotsReport.h"

namespace Troupe
{
/// One HTML file that needs no other.
std::string RenderPage(const FBotsReport& Report);
}
