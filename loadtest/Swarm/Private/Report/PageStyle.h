#pragma once

namespace Troupe
{
/// The page runs no script and loads nothing, and says so to the browser.
inline constexpr char PageHead[] = R"(<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
:root { color-scheme: light dark; --page: #f5f6f8; --card: #fff; --ink: #1b2029; --faint: #636c7a; --rule: #e0e3e9;
    --good: #17794a; --bad: #c2352b; --s0: #2468d4; --s1: #d97a06; --s2: #8a94a3 }
@media (prefers-color-scheme: dark) { :root { --page: #14171c; --card: #1d2128; --ink: #e6e9ee; --faint: #9aa3b1;
    --rule: #323843; --good: #52c58b; --bad: #f57c72; --s0: #6aa3fa; --s1: #f2ab45; --s2: #7d8796 } }
* { box-sizing: border-box }
body { max-width: 1200px; margin: 0 auto; padding: 28px 20px; background: var(--page); color: var(--ink);
    font: 14px/1.45 system-ui, sans-serif; font-variant-numeric: tabular-nums; overflow-wrap: break-word }
h1 { margin: 2px 0 4px; font-size: 26px; line-height: 1.25 }
h1::first-letter, .check b::first-letter { text-transform: uppercase }
h2 { margin: 30px 0 10px; font-size: 18px }
h3 { margin: 0; font-size: 14px }
p { margin: 0 }
small, .faint, .legend, th, .empty { color: var(--faint); font-weight: normal; font-size: 13px }
.good { color: var(--good) }
.bad { color: var(--bad) }
.checks, .tiles, .plots { display: grid; gap: 12px }
.checks { grid-template-columns: repeat(auto-fit, minmax(min(300px, 100%), 1fr)) }
.tiles { grid-template-columns: repeat(auto-fit, minmax(min(250px, 100%), 1fr)) }
.plots { grid-template-columns: repeat(auto-fit, minmax(min(440px, 100%), 1fr)) }
figure, .check, .tile, .sheet { margin: 0; padding: 14px 16px; min-width: 0; background: var(--card);
    border: 1px solid var(--rule); border-radius: 8px }
.check { border-left: 4px solid }
.check b, .tile b { display: block }
.check p { color: var(--ink) }
.tile b { font-size: 22px }
.sheet { overflow-x: auto }
.sheet + .plots { margin-top: 12px }
table { width: 100%; border-collapse: collapse }
th, td { padding: 5px 10px; text-align: right }
td { border-top: 1px solid var(--rule) }
th:first-child, td:first-child, th:last-child, td:last-child { text-align: left }
.bar { display: block; min-width: 200px; width: 100%; height: 14px; fill: var(--s0) }
.traffic td:last-child { width: 40% }
figcaption, .legend { display: flex; flex-wrap: wrap; gap: 0 14px; justify-content: space-between }
figure svg { display: block; width: 100%; margin-top: 6px }
.empty { padding: 60px 0; text-align: center }
.s0 { --line: var(--s0) } .s1 { --line: var(--s1) } .s2 { --line: var(--s2) }
.key::before { content: ""; display: inline-block; width: 14px; margin: 0 5px 3px 0; border-top: 3px solid var(--line) }
.key.limit::before { border-top: 2px dashed var(--bad) }
text { fill: var(--faint); font-size: 12px }
.end { text-anchor: end } .middle { text-anchor: middle }
.grid { stroke: var(--rule) }
.band { fill: var(--s0); opacity: .07 }
path.limit { stroke: var(--bad); stroke-width: 1.5; stroke-dasharray: 5 4 }
.series { fill: var(--line) }
.series path { fill: none; stroke: var(--line); stroke-width: 2; stroke-linejoin: round }
</style>
)";
}
