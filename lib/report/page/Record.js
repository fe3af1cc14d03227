// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The view of one record.
"use strict";

function drawFields(record, moved) {
  const bytes = bits => grouped(bits / 8) + (bits % 8 ? `:${bits % 8}` : "");
  const parts = [...record.fields, ...record.holes].sort((a, b) => a.offset_bits - b.offset_bits);
  const describe = field => {
    const inner = rowOfField(field, record);
    const type = code(field.type || field.kind);
    return [code(field.name), " ", moved.includes(field.name) && tag("moves", "good"),
      !field.size_bits && tag("no size"), " ", inner ? link({record: inner.id}, type) : dim(type)];
  };
  return [
    make("table", {id: "fields"},
      make("tr", {}, ["Offset", "Size"].map(text => make("th", {className: "figure"}, text)), make("th", {}, "Field")),
      parts.map(part => make("tr", {className: part.kind ? "" : "bad"},
        figure(bytes(part.offset_bits)), figure(bytes(part.size_bits)),
        make("td", {style: "width:100%"}, part.kind ? describe(part) : "padding")))),
    parts.some(part => part.size_bits % 8) &&
      make("p", {className: "dim"}, "Figures are bytes; 12:3 is 12 bytes and 3 bits.")];
}

const drawTally = tally => [
  make("h3", {}, "Census ", dim(tally.storage.join(", ") || "no object is in sight")),
  make("p", {}, !tally.bytes ? "None is on the heap at the peak, and none is static." :
    `${grouped(tally.count)} at the peak and ${grouped(tally.static_count)} static: ` +
    `${counted(tally.bytes, "byte")}, of which ${grouped(tally.padding)} are padding. ` +
    `The allocator adds ${grouped(tally.rounding)}. A new order saves ${grouped(tally.saves)}.`),
  list([...tally.sites, ...tally.variables].slice(0, OVERVIEW_ITEMS).map(origin =>
    [grouped(origin.count), origin.member && [" in ", code(origin.member)], " at ", drawPlace(origin)]))];

/** Why the figures are not exact, or the layout is not to be touched. */
function drawCaveats(record) {
  const card = (title, ...text) => make("div", {className: "card"}, make("p", {}, make("b", {}, title), text));
  return [
    record.keep.map(keep => card("Kept on purpose: ", breakable(keep.reason), " ", dim(drawPlace(keep)))),
    record.objc?.lower_bound && card("A lower bound: ", "the ivars of ", code(record.objc.unseen ?? record.name),
      " are not all in sight."),
    record.rules.reason && card(record.omissions ? "A lower bound: " : "In doubt: ", breakable(record.rules.reason))];
}

function drawLayouts(row) {
  const {record, isBound} = row;
  const better = record.keep.length ? null : record.suggestion;
  const moved = better?.moved ?? [];
  // The hues stay clear of red, which means padding.
  const hues = new Map(record.fields.map((field, index) => [field.name, 50 + index * 97 % 250]));
  const drawOne = (title, layout) => [
    make("h3", {}, `${title}: ${isBound ? "at least " : ""}${counted(layout.size, "byte")} `,
      dim(isBound ? "heap size unknown" : record.trailing_data ? "and its trailing data" :
        `16-byte bucket ${grouped(layout.bucket16)}, ${layout.heap.allocator} block ${grouped(layout.heap.footprint)}`)),
    drawByteMap(layout, {hues, moved, spare: isBound || record.trailing_data ? 0 : layout.heap.spare})];
  return [
    drawOne("Now", record), better && drawOne("Reordered", better), drawMapKey(moved.length > 0),
    better && [
      make("h3", {}, "Order ", dim(`moves ${counted(better.moves, "field")}; `,
        better.minimal ? "proven smallest" : "the best found")),
      make("p", {}, better.order.map((name, index) =>
        [index > 0 && ", ", moved.includes(name) ? make("b", {className: "good"}, code(name)) : code(name)]))],
    make("h3", {}, "Fields"), drawFields(record, moved)];
}

function drawRecord(row) {
  const {record, tally} = row;
  return [
    make("h2", {}, code(`${record.kind} ${record.name}`)),
    make("p", {className: "dim"}, drawPlace(record), " \u00b7 ", record.target),
    row.findings.map(finding => drawFinding(finding)), drawCaveats(record),
    record.advice && make("div", {className: "card"},
      make("p", {}, make("b", {}, `It ${summariseAdvice(row)}`)), drawSteps(record.advice)),
    tally && drawTally(tally), drawLayouts(row),
    section("Contained in", row.containers, all => drawSome(all, some =>
      list(some.map(({row: outer, field}) => [recordLink(outer), " as ", code(field.name)]))))];
}
