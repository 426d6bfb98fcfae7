#include "Measures/Timeline.h"

namespace Troupe
{
void FTimeline::Add(const FSpan& Span)
{
    // The rates of a sliver would be noise.
    constexpr double SliverSeconds = 0.5;
    if (!Spans.empty() && (Span.Seconds < SliverSeconds || Spans.back().Seconds < SpanSeconds - SliverSeconds))
    {
        Spans.back() += Span;
        return;
    }
    if (Spans.size() == MaxSpans)
    {
        for (size_t Index = 0; Index < MaxSpans / 2; ++Index)
        {
            Spans[Index] = Spans[2 * Index] += Spans[2 * Index + 1];
        }
        Spans.resize(MaxSpans / 2);
        SpanSeconds *= 2;
    }
    Spans.push_back(Span);
}
}
