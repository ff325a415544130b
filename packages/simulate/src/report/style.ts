import { Markup } from "./markup.ts";

export const STYLE: Markup = new Markup(`
:root { color-scheme: light dark; --ink: #1b2230; --soft: #5a6475; --line: #dde1e8; --page: #f5f6f8; --card: #fff;
  --critical: #c62f35; --major: #d98a0b; --minor: #3f74b5; }
@media (prefers-color-scheme: dark) { :root { --ink: #e7eaf0; --soft: #9ba5b5; --line: #343c4a; --page: #14181f;
  --card: #1c222c; --critical: #f0676c; --major: #eeb04a; --minor: #6ea3e4; } }
* { box-sizing: border-box; print-color-adjust: exact; }
body { margin: 0; background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
main { max-width: 1140px; margin: auto; padding: 36px 20px 56px; }
h1 { margin: 0; font-size: 28px; line-height: 1.2; }
h2 { margin: 36px 0 2px; font-size: 19px; break-after: avoid; }
p { margin: 4px 0 14px; color: var(--soft); }
.critical { --band: var(--critical); } .major { --band: var(--major); } .minor { --band: var(--minor); }
.dot { display: inline-block; width: 10px; height: 10px; margin-right: 7px; border-radius: 50%; background: var(--band); }
.key { margin-left: 12px; white-space: nowrap; }
.cards { display: grid; gap: 14px; grid-template-columns: repeat(auto-fill, minmax(min(100%, 320px), 1fr)); }
figure, .sheet { margin: 0; padding: 14px 16px; background: var(--card); border: 1px solid var(--line); border-radius: 10px; }
figure { break-inside: avoid; }
figcaption { margin-bottom: 6px; font-weight: 600; }
strong { font-size: 30px; line-height: 1.2; }
figure p { margin: 0; }
.row { display: grid; gap: 2px; margin-top: 10px; font-size: 14px; }
.row small { color: var(--soft); font-size: 12px; }
.chosen > span, tr.chosen { font-weight: 600; }
.track { position: relative; width: 100%; height: 14px; border-left: 2px solid var(--band); }
.track i { position: absolute; height: 100%; background: var(--band); border-radius: 0 3px 3px 0; }
.max { opacity: .2; } .p95 { opacity: .4; }
svg { display: block; width: 100%; } svg text { fill: var(--soft); font-size: 11px; }
.grid { stroke: var(--line); } .area { fill: var(--band); }
.sheet { overflow-x: auto; }
table { width: 100%; min-width: 620px; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 5px 10px; text-align: right; white-space: nowrap; }
th { color: var(--soft); font-size: 13px; font-weight: 500; }
.name { text-align: left; white-space: normal; }
tbody { border-top: 1px solid var(--line); }
ul.sheet { padding-left: 34px; margin-top: 12px; } li { margin: 4px 0; }
`);
