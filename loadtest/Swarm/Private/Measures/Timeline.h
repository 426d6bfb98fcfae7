#pragma once

#include "Measures/Totals.h"

#include <vector>

namespace Troupe
{
/// The whole run in spans of about a second. When there are too many, they become twice as long, so that a run without
/// an end does not grow.
class FTimeline
{
public:
    static constexpr size_t MaxSpans = 600;

    void Add(const FSpan& Span);
    const std::vector<FSpan>& GetSpans() const { return Spans; }

private:
    std::vector<FSpan> Spans;
    double SpanSeconds = 1;
};
}
