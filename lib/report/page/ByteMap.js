// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Draws a layout as rows of cache lines.
"use strict";

const LINE_BITS = 512;
const MAP_LINES = 48;
const endOf = part => part.offset_bits + part.size_bits;

/** Parts that overlap, as a union's members do, go in lanes below each other. */
function assignLanes(parts) {
  const lanes = [];
  for (const part of parts.sort((a, b) => a.offset_bits - b.offset_bits)) {
    const free = lanes.find(lane => endOf(lane.at(-1)) <= part.offset_bits);
    if (free) free.push(part);
    else lanes.push([part]);
  }
  return lanes;
}

function drawPart(part, start) {
  const from = Math.max(part.offset_bits, start), to = Math.min(endOf(part), start + LINE_BITS);
  const size = part.size_bits % 8 ? counted(part.size_bits, "bit") : counted(part.size_bits / 8, "byte");
  const cell = make("div", {
    className: part.size_bits ? part.className : "separator",
    title: `${part.title ?? part.name}: ${size} at ${Math.floor(part.offset_bits / 8)}`,
  }, part.size_bits > 0 && make("span", {className: "label"}, make("span", {}, part.name)));
  const percent = bits => `${100 * bits / LINE_BITS}%`;
  cell.style.cssText = `left:${percent(from - start)};width:${percent(to - from)};--hue:${part.hue ?? 0}`;
  return cell;
}

/** `hues` gives each field's colour by name. `moved` names the fields to mark. */
function drawByteMap(layout, {hues, moved, spare}) {
  const parts = [
    ...layout.fields.map(field =>
      ({...field, hue: hues.get(field.name), className: moved.includes(field.name) ? "tint moved" : "tint"})),
    ...layout.holes.map(hole => ({...hole, className: "hole", title: "padding"})),
  ];
  if (spare) parts.push({offset_bits: layout.size * 8, size_bits: spare * 8, className: "spare", title: "spare room"});
  const end = (layout.size + spare) * 8;
  const map = make("div", {role: "img", ariaLabel: `Byte map of ${layout.size} bytes`});
  const fold = text => map.append(make("p", {className: "fold dim"}, `\u22ee ${text}`));
  for (let start = 0, count = 0; start < end; start += LINE_BITS, ++count) {
    if (count === MAP_LINES) {
      fold(`${counted((end - start) / 8, "more byte")}; the table has them all`);
      break;
    }
    const next = start + LINE_BITS;
    const here = parts.filter(part => part.offset_bits < next && (endOf(part) > start || part.offset_bits >= start));
    map.append(make("div", {className: "line"}, make("span", {className: "figure"}, start / 8),
      make("div", {className: "lanes"}, assignLanes(here).map(lane =>
        make("div", {className: "lane"}, lane.map(part => drawPart(part, start)))))));
    const alike = Math.floor((here.reduce((least, part) => Math.min(least, endOf(part)), end) - next) / LINE_BITS);
    if (alike > 0 && here.every(part => part.offset_bits <= start)) {
      fold(`${counted(alike, "more row")} like this`);
      start += alike * LINE_BITS;
    }
  }
  return map;
}

function drawMapKey(hasMoves) {
  const item = (className, text) => [make("span", {}, make("i", {className}), text), " "];
  return make("p", {className: "key dim"},
    item("tint", "field"), hasMoves && item("tint moved", "field that moves"), item("hole", "padding"),
    item("spare", "spare in the heap block"), "A row is 64 bytes.");
}
