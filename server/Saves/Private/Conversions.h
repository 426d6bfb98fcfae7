#pragma once

#include "Packing.h"
#include "Redirects.h"

namespace Troupe
{
/// Reads a saved bool, number or enum into one that may since have changed its type. Throws FError, and changes
/// nothing, if the type cannot hold it. The one loss allowed is the rounding of a double to a float.
void ConvertNumber(FPackReader& Reader, const FSavedType& Saved, const Internal::FType& Type, void* Value,
                   const FRedirects& Redirects);
}
