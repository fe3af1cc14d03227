// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The view that the page opens on: what matters most, in order.
"use strict";

const OVERVIEW_ITEMS = 10;
const TREEMAP_TILES = 24;

/** The first few of `items`, and the rest on request. */
function drawSome(items, draw) {
  const rest = make("details", {}, make("summary", {}, `${items.length - OVERVIEW_ITEMS} more`));
  rest.addEventListener("toggle", () => rest.append(draw(items.slice(OVERVIEW_ITEMS))), {once: true});
  return [draw(items.slice(0, OVERVIEW_ITEMS)), items.length > OVERVIEW_ITEMS && rest];
}

/** Halves `tiles` by weight, across the longer side of `box`, until each has its own. */
function layOutTiles(tiles, box) {
  if (tiles.length === 1) return [{...tiles[0], box}];
  const total = tiles.reduce((sum, tile) => sum + tile.bytes, 0);
  let count = 1, bytes = tiles[0].bytes;
  while (count < tiles.length - 1 && bytes + tiles[count].bytes / 2 < total / 2) bytes += tiles[count++].bytes;
  const [start, side] = 2 * box.width > box.height ? ["left", "width"] : ["top", "height"];
  const share = box[side] * bytes / total;
  return [
    ...layOutTiles(tiles.slice(0, count), {...box, [side]: share}),
    ...layOutTiles(tiles.slice(count), {...box, [start]: box[start] + share, [side]: box[side] - share})];
}

function drawTreemap() {
  // A record inside another is counted in both, so the outer tile gives up those bytes.
  const own = new Map(rows.filter(row => row.held).map(row => [row, row.held]));
  for (const row of own.keys())
    for (const {row: outer, field} of row.containers)
      if (own.has(outer))
        own.set(outer, own.get(outer) - (outer.tally.count + outer.tally.static_count) * field.size_bits / 8);
  const all = [
    ...[...own].map(([row, bytes]) => ({row, bytes, name: row.name})),
    ...census.other_types.map(other => ({bytes: other.bytes, name: other.type})),
    ...census.unattributed.map(rest => ({bytes: rest.bytes, name: `${rest.kind} in ${rest.function}`})),
  ].filter(tile => tile.bytes > 0).sort((a, b) => b.bytes - a.bytes);
  if (!all.length) return [];
  const tiles = all.slice(0, TREEMAP_TILES);
  const rest = all.slice(TREEMAP_TILES).reduce((sum, tile) => sum + tile.bytes, 0);
  if (rest) tiles.push({bytes: rest, name: "the rest"});

  const drawTile = ({row, bytes, name, box}) => {
    const labels = [name, grouped(bytes)].map(text => make("div", {className: "label"}, make("span", {}, text)));
    const node = row ? link({record: row.id}) : make("div");
    node.append(...labels.slice(0, Math.floor(box.height / 9)));
    Object.assign(node, {className: row ? "tint" : "other", title: `${name}: ${grouped(bytes)} bytes`});
    node.style.cssText = Object.entries(box).map(([key, value]) => `${key}:${value}%;`).join("") +
      `--hue:${row?.real || row?.record.advice?.real_bytes ? 140 : 210}`;
    return node;
  };
  return [
    make("div", {className: "treemap"}, layOutTiles(tiles, {left: 0, top: 0, width: 100, height: 100}).map(drawTile)),
    make("p", {className: "dim"}, "Area is bytes. A green record can shrink, a blue one cannot, and grey is no record of yours.")];
}

const drawCensus = () => [
  make("h3", {}, "Real bytes"),
  make("p", {},
    census.profiled && `The heap peaks at ${grouped(census.peak_footprint)} bytes under ${census.allocator}. `,
    `Static RAM is ${counted(census.ram, "byte")}. New orders save ${grouped(census.saves)}.`),
  drawTreemap()];

function drawSavings(findings) {
  const saving = finding => census ? grouped(finding.real_bytes ?? 0)
    : finding.heap_unknown ? "unknown" : grouped(finding.heap_bytes);
  return make("table", {},
    make("tr", {}, make("th", {}, "Record"),
      ["Each", census ? "In all" : "On the heap"].map(text => make("th", {className: "figure"}, text))),
    findings.map(finding => make("tr", {},
      make("td", {}, linkOrName(finding), " ", !finding.fixable && tag("by hand")),
      figure(grouped(finding.bytes)), figure(saving(finding), "good"))));
}

function drawOverview() {
  const descending = keyOf => (a, b) => keyOf(b).map((key, index) => key - keyOf(a)[index]).find(Boolean) ?? 0;
  const byRule = groupBy(report.findings, finding => finding.rule);
  const savings = (byRule.get("padlint-padding") ?? [])
    .sort(descending(finding => [finding.real_bytes ?? 0, finding.heap_bytes, finding.bytes]));
  const others = report.findings.filter(finding => !["padlint-padding", "padlint-budget"].includes(finding.rule));
  const advised = rows.filter(row => row.record.advice).sort(descending(({record: {advice, size}}) =>
    [advice.real_bytes ?? 0, advice.heap_bytes, size - advice.size]));
  const cards = findings => drawSome(findings, some => make("div", {},
    some.map(finding => drawFinding(finding, [linkOrName(finding), " ", dim(drawPlace(finding))]))));
  return [
    make("h2", {}, report.findings.length ? "What matters" : "No findings"),
    section("Failed budgets", byRule.get("padlint-budget") ?? [], cards),
    census && drawCensus(),
    section("Bytes that a new order saves", savings, all => drawSome(all, drawSavings)),
    section("Advice", advised, all => drawSome(all, some => make("div", {}, some.map(row =>
      make("div", {className: "card"}, make("p", {}, recordLink(row), ` ${summariseAdvice(row)}`),
        drawSteps(row.record.advice)))))),
    section("Other findings", others, cards),
    section("Errors: these records are missing from the report", report.errors, all => drawSome(all, some =>
      make("div", {className: "errors"}, some.map(error => make("div", {className: "card failed"},
        make("p", {}, dim(drawPlace(error))), make("p", {}, breakable(error.message)))))))];
}
