// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The list of records, and the tie between the address and what is shown.
"use strict";

const PAGE_ROWS = 200;
const columns = census ? {name: "Record", size: "Size", held: "Holds", real: "Best step saves"}
  : {name: "Record", size: "Size", padding: "Padding", saved: "Bytes saved", heap: "Heap saved"};
const defaultSort = census ? "-real" : "-heap";
let listed = [];
let drawn = null;
/** What each entry of the history showed when it was left, for Back to return to. */
const visited = new Map();
let entry = null;

function drawFigure(row, key) {
  if (key === "size") return figure(sizeOf(row));
  if (key === "padding" || key === "held") return figure(grouped(row[key]));
  if (row.record.keep.length && !row[key]) return figure("kept", "dim");
  if (key === "heap" && row.saved && (row.isBound || row.record.trailing_data))
    return figure(row.isBound ? "unknown" : "varies", "dim");
  return figure(grouped(row[key]), row[key] ? "good" : "dim");
}

function extendList(count) {
  const body = byId("rows");
  for (const row of listed.slice(body.rows.length, count))
    body.append(make("tr", {onclick: event => event.target.closest("a") || go({record: row.id, owner: "", list: ""})},
      make("td", {}, recordLink(row), make("small", {}, breakable(placeOf(row.record)))),
      Object.keys(columns).slice(1).map(key => drawFigure(row, key))));
  const left = listed.length - body.rows.length;
  Object.assign(byId("more"), {
    hidden: !left && listed.length > 0, disabled: !left,
    textContent: left ? `Show more (${grouped(left)} left)` : "No record matches.",
  });
}

function drawList({q = "", folder, findings, sort = defaultSort}) {
  const words = q.toLowerCase().split(/\s+/).filter(Boolean);
  const key = sort.replace("-", ""), sign = key === sort ? 1 : -1;
  listed = rows
    .filter(row => (!findings || row.findings.length) && (!folder || row.record.file.startsWith(`${folder}/`)))
    .map(row => [rankMatch(row, words), row])
    .filter(([rank]) => rank >= 0)
    .sort(([rankA, a], [rankB, b]) =>
      rankA - rankB || sign * ((a[key] > b[key]) - (a[key] < b[key])) || b.held - a.held || b.saved - a.saved)
    .map(([, row]) => row);
  byId("columns").replaceChildren(...Object.entries(columns).map(([column, label]) => {
    const descends = column === key ? sign > 0 : column !== "name";
    return make("th", {
      className: column === "name" ? "" : "figure",
      ariaSort: column !== key ? null : sign < 0 ? "descending" : "ascending",
    }, make("button", {onclick: () => go({sort: descends ? `-${column}` : column}, "replace")}, label));
  }));
  // A narrow list has room for four columns. It never drops the one that it is sorted by.
  if (!census) document.querySelector("nav").dataset.spare = key === "size" ? "third" : "second";
  byId("folder").hidden = !folder;
  byId("folder").replaceChildren("In ", code(`${folder}/`), " \u00b7 ", link({folder: ""}, "show all"));
  byId("search").value = q;
  byId("findings").checked = Boolean(findings);
  byId("rows").replaceChildren();
  extendList(PAGE_ROWS);
  document.querySelector("nav").scrollTop = 0;
}

function drawDetail({record, owner}) {
  const row = rowsById.get(record);
  byId("detail").replaceChildren(make("div", {}, row ? drawRecord(row) : owner && census ? drawOwner(owner) : [
    record && make("p", {className: "card failed"}, "This report has no record ", code(record), "."), drawOverview()]));
  byId("detail").scrollTop = 0;
}

function draw() {
  const view = currentView(), detail = byId("detail"), nav = document.querySelector("nav");
  const changed = (...keys) => !drawn || keys.some(key => view[key] !== drawn[key]);
  visited.set(entry, {content: detail.firstChild, top: detail.scrollTop, listTop: nav.scrollTop,
    rows: byId("rows").rows.length, focus: document.activeElement});
  const earlier = history.state !== entry && visited.get(history.state);
  history.replaceState(entry = history.state ?? Math.random(), "");

  document.body.classList.toggle("listing", Boolean(view.list));
  if (changed("q", "folder", "findings", "sort")) drawList(view);
  if (changed("record", "owner")) drawDetail(view);
  document.title = rowsById.has(view.record) ? `${rowsById.get(view.record).name} \u00b7 padlint` : "padlint report";
  byId("rows").querySelector("[aria-current]")?.removeAttribute("aria-current");
  const index = listed.findIndex(row => row.id === view.record);
  if (index >= 0 && changed("record")) extendList(index + 1);
  const chosen = byId("rows").rows[index];
  if (chosen) chosen.ariaCurrent = "true";
  if (changed("record", "sort")) chosen?.scrollIntoView({block: "nearest"});
  if (earlier?.content) {
    detail.replaceChildren(earlier.content);
    extendList(earlier.rows);
    earlier.focus?.focus({preventScroll: true});
    [detail.scrollTop, nav.scrollTop] = [earlier.top, earlier.listTop];
  } else if (drawn && changed("owner")) {
    detail.focus({preventScroll: true});
  }
  drawn = view;
}

/** `how` is "replace" for a change that is too small for Back to stop at. */
function go(changes, how = "push") {
  history[`${how}State`](how === "push" ? null : entry, "", addressOf(changes));
  draw();
}

function obeyKey(event) {
  const step = {ArrowDown: 1, ArrowUp: -1}[event.key];
  const isSearching = event.target === byId("search");
  if (event.key === "/" && !isSearching) {
    byId("search").select();
    byId("search").focus();
  } else if (isSearching && (event.key === "Enter" || step > 0) && listed.length) {
    byId("search").blur();
    go({record: listed[0].id, owner: "", list: ""});
    // After the arrow key, further ones go on down the list.
    if (!step) byId("detail").focus();
  } else if (event.key.startsWith("Page") && event.target === document.body) {
    byId("detail").focus();
    return;
  } else if (step && !isSearching && !event.target.closest("main")) {
    const next = listed[listed.findIndex(row => row.id === drawn.record) + step];
    if (next) go({record: next.id}, drawn.record ? "replace" : "push");
  } else {
    return;
  }
  event.preventDefault();
}

aim(byId("home"), {record: "", owner: "", list: ""});
aim(byId("to-list"), {list: "1"});
byId("search").oninput = event => go({q: event.target.value, list: "1"}, "replace");
byId("findings").onchange = event => go({findings: event.target.checked ? "1" : "", list: "1"}, "replace");
byId("more").onclick = () => extendList(byId("rows").rows.length + PAGE_ROWS);
byId("totals").append(`${counted(rows.length, "record")} \u00b7 ${counted(report.findings.length, "finding")}`);
if (report.errors.length)
  byId("totals").append(" \u00b7 ", link({record: "", owner: "", list: ""},
    make("b", {className: "bad"}, counted(report.errors.length, "error"))));
document.onkeydown = obeyKey;
window.onhashchange = draw;
draw();
