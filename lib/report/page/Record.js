// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The view of one record.
"use strict";

function drawFields(record, moved, indices) {
  const bytes = bits => grouped(bits / 8) + (bits % 8 ? `:${bits % 8}` : "");
  const parts = [...record.fields, ...record.holes].sort((a, b) => a.offset_bits - b.offset_bits);
  const describe = field => {
    const inner = rowOfField(field, record);
    const type = code(field.type || field.kind);
    return [dim(letterOf(indices.get(field.name))), " ", code(field.name), " ", moved.includes(field.name) && tag("moves", "good"),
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
    `The allocator adds ${grouped(tally.rounding)}.`),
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

/** Each way to change the record: a card that says it, its layout, and the fields that it touches. */
function changesOf(row) {
  const {better, advice, steps} = row;
  const changes = steps.map(step => ({card: drawPlanStep(step), layout: step.layout, marked: step.fields}));
  const plans = (layout, isOrder) => steps.some(step =>
    step.layout?.size === layout.size && (isOrder ? step.kind === "reorder" : !["pool", "what-if"].includes(step.kind)));
  if (advice && !plans(advice.layout))
    changes.push({card: drawAdvice(row, "It"), layout: advice.steps.length > 0 && advice.layout,
      marked: advice.steps.flatMap(step => step.fields)});
  for (const finding of row.findings.filter(finding => finding.rule === "padlint-padding")) {
    // A template's order may be for the sake of another instantiation.
    const layout = better ?? finding.layout, other = !layout && rowsOf(finding)[0];
    if (!layout || !plans(layout, true))
      changes.push({card: drawFinding(finding, other && ["This layout stays as large. See ", recordLink(other), "."]),
        layout, marked: layout?.moved ?? []});
  }
  if (better && !changes.length) changes.push({layout: better, marked: better.moved});
  return changes;
}

function drawLayouts(row) {
  const {record, isBound, better} = row;
  const indices = new Map(record.fields.map((field, index) => [field.name, index]));
  const drawOne = (title, layout, marked) => [
    make("h3", {}, `${title}: ${isBound ? "at least " : ""}${counted(layout.size, "byte")} `,
      dim(isBound ? "heap size unknown" : record.trailing_data ? "and its trailing data" :
        `16-byte bucket ${grouped(layout.bucket16)}, ${layout.heap.allocator} block ${grouped(layout.heap.footprint)}`)),
    drawByteMap(layout, {indices, marked, spare: isBound || record.trailing_data ? 0 : layout.heap.spare})];
  const changes = changesOf(row);
  return [
    changes.map(({card, layout, marked}) =>
      make("div", {className: "change"}, card, layout && [drawOne("Now", record, marked), drawOne("After", layout, marked)])),
    !changes.some(change => change.layout) && drawOne("Now", record, []), drawMapKey(changes.length > 0),
    make("h3", {}, "Fields ", better && dim(`the order moves ${counted(better.moves, "field")}, and is `,
      better.minimal ? "proven smallest" : "the best found")),
    drawFields(record, better?.moved ?? [], indices)];
}

function drawRecord(row) {
  const {record, tally} = row;
  return [
    make("h2", {}, code(`${record.kind} ${record.name}`)),
    make("p", {className: "dim"}, drawPlace(record), " \u00b7 ", record.target),
    row.findings.filter(finding => finding.rule !== "padlint-padding").map(finding => drawFinding(finding)),
    drawCaveats(record), drawLayouts(row), tally && drawTally(tally),
    section("Contained in", row.containers, all => drawSome(all, some =>
      list(some.map(({row: outer, field}) => [recordLink(outer), " as ", code(field.name)]))))];
}
