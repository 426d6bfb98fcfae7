#pragma once

#include <Troupe/Core/Types.h>

/// Each reads the number that the text starts with, after any white space, whatever the locale. It gives 0 if there
/// is none, or if it does not fit.
struct FCString
{
    static int32 Atoi(const TCHAR* Text);
    static int64 Atoi64(const TCHAR* Text);
    static float Atof(const TCHAR* Text);
    static double Atod(const TCHAR* Text);
};
