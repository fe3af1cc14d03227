// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Draws a layout as rows of bytes.
"use strict";

const MAP_ROWS = 96;
const endOf = part => part.offset_bits + part.size_bits;

/** As many bytes as leave each the room for a letter. */
const rowBytes = () => innerWidth < 640 ? 16 : 32;

/** A to Z, then a to z, then A again. The table of fields has the same letters. */
const letterOf = index => String.fromCharCode(index % 26 + (index % 52 < 26 ? 65 : 97));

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

function drawPart(part, start, rowBits) {
  const from = Math.max(part.offset_bits, start), to = Math.min(endOf(part), start + rowBits);
  const size = part.size_bits % 8 ? counted(part.size_bits, "bit") : counted(part.size_bits / 8, "byte");
  const cell = make("div", {
    className: part.size_bits ? part.className : "separator",
    title: `${part.title ?? part.name}: ${size} at ${Math.floor(part.offset_bits / 8)}`,
  }, part.letter && to - from >= 8 &&
    make("span", {className: "label"}, make("b", {}, part.letter), make("span", {}, part.name)));
  const percent = bits => `${100 * bits / rowBits}%`;
  cell.style.cssText = `left:${percent(from - start)};width:${percent(to - from)};--hue:${part.hue ?? 0}`;
  return cell;
}

/** `indices` gives each field its letter and colour by name. `marked` names those that change. */
function drawByteMap(layout, {indices, marked, spare}) {
  const parts = [
    ...layout.fields.map(field => {
      const index = indices.get(field.name) ?? indices.size;
      // The hues stay clear of red, which means padding.
      return {...field, letter: letterOf(index), hue: 50 + index * 97 % 250,
        className: marked.includes(field.name) ? "tint marked" : "tint"};
    }),
    ...layout.holes.map(hole => ({...hole, className: "hole", title: "padding"})),
  ];
  if (spare) parts.push({offset_bits: layout.size * 8, size_bits: spare * 8, className: "spare", title: "spare room"});
  const end = (layout.size + spare) * 8, rowBits = 8 * rowBytes();
  const map = make("div", {className: "map", role: "img", ariaLabel: `Byte map of ${layout.size} bytes`});
  const note = (className, ...text) => map.append(make("p", {className: `${className} dim`}, text));
  for (let start = 0, count = 0; start < end; start += rowBits, ++count) {
    if (count === MAP_ROWS) {
      note("fold", `\u22ee ${counted((end - start) / 8, "more byte")}; the table has them all`);
      break;
    }
    const next = start + rowBits;
    const here = parts.filter(part => part.offset_bits < next && (endOf(part) > start || part.offset_bits >= start));
    map.append(make("div", {className: start % 512 ? "line" : "line cached"}, make("span", {className: "figure"}, start / 8),
      make("div", {className: "lanes"}, assignLanes(here).map(lane =>
        make("div", {className: "lane"}, lane.map(part => drawPart(part, start, rowBits)))))));
    const bits = here.filter(part => part.letter && part.size_bits > 0 && part.size_bits < 8);
    if (bits.length) note("bits", "Bits: ", bits.map((part, index) => [index > 0 && ", ", code(part.name)]));
    const alike = Math.floor((here.reduce((least, part) => Math.min(least, endOf(part)), end) - next) / rowBits);
    if (alike > 0 && here.every(part => part.offset_bits <= start)) {
      note("fold", `\u22ee ${counted(alike, "more row")} like this`);
      start += alike * rowBits;
    }
  }
  return map;
}

function drawMapKey(hasChanges) {
  const item = (className, text) => [make("span", {}, make("i", {className}), text), " "];
  return make("p", {className: "key dim"},
    item("tint", "field"), hasChanges && item("tint marked", "field that moves or changes"), item("hole", "padding"),
    item("spare", "spare in the heap block"), `A row is ${rowBytes()} bytes, and a gap comes after each 64.`);
}
