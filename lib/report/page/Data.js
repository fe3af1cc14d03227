// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Joins the report's records with their findings, census and containers.
"use strict";

const report = JSON.parse(document.getElementById("report").textContent);
const census = report.census;
const placeOf = item => `${item.file}:${item.line}`;

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

const rows = report.records.map(record => {
  const isBound = Boolean(record.objc?.lower_bound || record.omissions);
  const better = record.keep.length ? null : record.suggestion;
  const smallest = record.advice ?? better;
  const heapOf = layout => layout && !isBound ? record.heap.footprint - layout.heap.footprint : 0;
  return {
    record, isBound, better, findings: [], containers: [], steps: [], tally: null,
    advice: record.advice ?? record.withheld_advice,
    name: record.name, size: record.size, padding: record.padding_bits / 8,
    saved: smallest ? record.size - smallest.size : 0,
    heap: record.advice?.heap_bytes || heapOf(better),
    held: 0, real: 0,
    names: [record.name, ...record.typedefs ?? []].map(name => name.toLowerCase()),
  };
});
const rowsByName = groupBy(rows, row => row.name);
const rowsByPlace = groupBy(rows, row => placeOf(row.record));

// A record's address is its name alone where that is enough, so that a link
// still works in the next report.
for (const [name, namesakes] of rowsByName)
  for (const [place, layouts] of groupBy(namesakes, row => placeOf(row.record)))
    layouts.forEach((row, index) => {
      row.id = namesakes.length === 1 ? name : `${name}@${place}${index ? `@${index + 1}` : ""}`;
    });
const rowsById = new Map(rows.map(row => [row.id, row]));

/** The layouts of the record that a finding, a tally or a step is about. */
const rowsOf = item => (rowsByPlace.get(placeOf(item)) ?? []).filter(row => row.name === item.record);

/** The record that `field` of `owner` holds, unless its name leaves a doubt. */
function rowOfField(field, owner) {
  const all = (rowsByName.get(field.record) ?? []).filter(row => row.record.target === owner.target);
  if (!field.record_line) {
    const near = all.length > 1 ? all.filter(row => row.record.file === owner.file) : all;
    return near.length === 1 ? near[0] : null;
  }
  // One line, or one macro, can define several records that have no name.
  const isTwin = other => other.record === field.record && other.record_line === field.record_line;
  const onLine = all.filter(row => row.record.line === field.record_line);
  const near = onLine.length > 1 ? onLine.filter(row => row.record.file === owner.file) : onLine;
  const fitting = near.filter(row => row.size * 8 === field.size_bits);
  if (fitting.length === 1) return fitting[0];
  return near[Math.min(owner.fields.filter(isTwin).indexOf(field), near.length - 1)] ?? null;
}

for (const finding of report.findings) {
  // The instantiations of a template share one order, and so one finding.
  const template = finding.rule === "padlint-padding" && rowsOf(finding)[0]?.record.template;
  for (const row of rowsByPlace.get(placeOf(finding)) ?? [])
    if (row.name === finding.record || (template && row.record.template === template))
      row.findings.push(finding);
}
const countedRowsOf = item => rowsOf(item).filter(row => row.record.target === census.target);
for (const tally of census?.records ?? [])
  for (const row of countedRowsOf(tally))
    if (row.size === tally.size) Object.assign(row, {tally, held: tally.footprint});
for (const step of census?.plan ?? [])
  for (const row of countedRowsOf(step)) {
    row.steps.push(step);
    row.real = Math.max(row.real, step.saves);
  }
for (const row of rows)
  for (const field of row.record.fields)
    rowOfField(field, row.record)?.containers.push({row, field});

/** How well `row` answers the lower-case `words`: 0 is best, and -1 is not at all. */
function rankMatch(row, words) {
  const {record, names} = row;
  let rank = 2;
  for (const word of words) {
    const [, file, line] = word.match(/^(.*[^:]):(\d+)(?::\d+)?:?$/) ?? [];
    if (names.includes(word)) rank = 0;
    else if (names.some(name => name.endsWith(`::${word}`))) rank = Math.min(rank, 1);
    else if (file && record.line === Number(line) && record.file.toLowerCase().endsWith(file)) rank = 0;
    else if (word !== record.kind && ![...names, record.file.toLowerCase()].some(text => text.includes(word)))
      return -1;
  }
  return rank;
}
