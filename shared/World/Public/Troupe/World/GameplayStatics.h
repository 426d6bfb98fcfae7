#pragma once

#include <Troupe/Core/String.h>

class UGameplayStatics
{
public:
    /// The value of `Key` in options such as `?Name=Ada?Team=Red`, or nothing. `%3F` and `%25` stand for `?` and `%`.
    static FString ParseOption(const FString& Options, const FString& Key);
};
