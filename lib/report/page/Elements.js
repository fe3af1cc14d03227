// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The pieces that every view is made of.
"use strict";

const byId = id => document.getElementById(id);
const grouped = number => Math.floor(number).toLocaleString("en");
const counted = (number, noun) => `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;

/** Users' text only ever enters the page as text nodes and property values. */
function make(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  for (const child of children.flat(Infinity))
    if (child || child === 0) node.append(child);
  return node;
}

/** Lets a long name or path wrap between its parts. */
const breakable = text => text.split(/(?<=[^_]_|[/<]|::)|(?<=,)(?!\d)|(?<=[a-z]{4})(?=[A-Z])/).map(part => [part, make("wbr")]);
const code = text => make("code", {}, breakable(text));
const dim = (...children) => make("span", {className: "dim"}, children);
const tag = (text, className = "dim") => make("span", {className: `tag ${className}`}, text);
const figure = (text, className = "") => make("td", {className: `figure ${className}`}, text);
const list = items => make("ul", {}, items.map(item => make("li", {}, item)));
const section = (title, items, draw = all => all) => items.length ? [make("h3", {}, title), draw(items)] : [];

/** The whole view is in the address, which gives links, reload and Back. */
const currentView = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
const addressOf = changes =>
  `#${new URLSearchParams(Object.entries({...currentView(), ...changes}).filter(([, value]) => value))}`;

/** Its address is renewed before each use, since the rest of the view may have changed. */
function aim(anchor, changes) {
  anchor.onpointerenter = anchor.onfocus = anchor.onclick = () => { anchor.href = addressOf(changes); };
  anchor.href = addressOf(changes);
  return anchor;
}
const link = (changes, ...children) => aim(make("a", {}, children), changes);
const recordLink = row => link({record: row.id, owner: "", list: ""}, code(row.name));
const linkOrName = item => rowsOf(item).length ? recordLink(rowsOf(item)[0]) : code(item.record);

/** `file:line`, in which each folder lists its records. */
function drawPlace(item) {
  const parts = item.file.split("/");
  return [
    parts.slice(0, -1).map((part, index) => [
      link({folder: parts.slice(0, index + 1).join("/"), q: "", list: "1"}, breakable(part)), "/", make("wbr")]),
    breakable(parts.at(-1)), item.line ? `:${item.line}` : ""];
}

const sizeOf = (row, size = row.size) => `${row.isBound ? "\u2265\u00a0" : ""}${grouped(size)}`;

function drawFinding(finding, heading) {
  return make("div", {className: `card finding ${finding.rule === "padlint-budget" ? "failed" : ""}`},
    heading && make("p", {}, heading),
    make("p", {}, make("b", {}, breakable(finding.message))),
    finding.notes.length > 0 && list(finding.notes.map(breakable)));
}

/** `subject` starts the sentence. */
function drawAdvice(row, subject) {
  const {size, real_bytes: real, heap_bytes: heap, steps, obstacle} = row.advice;
  const claim = {"false-sharing": "may slow its threads down", reorder: "can leave room for its derived classes"}[
    steps[0]?.kind] ?? `${obstacle ? "could" : "can"} go from ${sizeOf(row)} to ${sizeOf(row, size)} bytes`;
  return make("div", {className: "card"},
    make("p", {}, subject, ` ${claim}`,
      real ? `, which saves ${grouped(real)} in all` : heap > 0 && `, which saves ${grouped(heap)} on the heap`,
      obstacle && ["; but ", drawCause(obstacle)]),
    list(steps.map(step => [
      step.proven ? tag("proven", "good") : tag("check"), " ", code(step.fields.join(", ")), ": ", breakable(step.message)])));
}
