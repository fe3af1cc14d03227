// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The view that the page opens on: what matters most, in order.
"use strict";

const OVERVIEW_ITEMS = 10;

/** The first few of `items`, and the rest on request. */
function drawSome(items, draw) {
  const rest = make("details", {}, make("summary", {}, `${items.length - OVERVIEW_ITEMS} more`));
  rest.addEventListener("toggle", () => rest.append(draw(items.slice(OVERVIEW_ITEMS))), {once: true});
  return [draw(items.slice(0, OVERVIEW_ITEMS)), items.length > OVERVIEW_ITEMS && rest];
}

const drawCards = draw => items => drawSome(items, some => make("div", {}, some.map(draw)));
const drawCause = cause => [breakable(cause.message), cause.file && [" ", dim(drawPlace(cause))]];

/** `heading` names the record, where the view does not. */
const drawPlanStep = (step, heading) => make("div", {className: "card step"},
  make("p", {}, make("b", {className: step.saves > 0 ? "good" : "bad"}, `Saves ${grouped(step.saves)}`), " ",
    tag(step.kind), " ", heading, " ", dim(`With the steps above it: ${grouped(step.together)}`)),
  make("p", {}, breakable(step.message)),
  make("p", {}, step.proven && [tag("proven", "good"), " "], step.command ? code(step.command) : tag("by hand"),
    step.obstacle && [step.command ? " assumes: " : " since ", drawCause(step.obstacle)]));

function drawCensus() {
  const root = rootOwner();
  return [
    section("What the profile cannot see", census.blind_spots,
      drawCards(cause => make("div", {className: "card failed"}, make("p", {}, drawCause(cause))))),
    make("h3", {}, "Plan ", census.estimated && dim("from sampled counts")),
    census.plan.length ? drawCards(step => drawPlanStep(step, step.record && linkOrName(step)))(census.plan)
      : make("p", {}, "No step saves any of the bytes that were counted."),
    make("h3", {}, "Owners"),
    make("p", {},
      census.peak_footprint > 0 && `The heap takes ${counted(census.peak_footprint, "byte")} under ${census.allocator}. `,
      `Static variables take ${counted(census.ram, "byte")} of RAM.`),
    drawOwnerParts(root, [])];
}

const drawSavings = findings => make("table", {},
  make("tr", {}, make("th", {}, "Record"),
    ["Bytes saved", "Heap saved"].map(text => make("th", {className: "figure"}, text))),
  findings.map(finding => make("tr", {},
    make("td", {}, linkOrName(finding), " ", !finding.fixable && tag("by hand")),
    figure(grouped(finding.bytes)), figure(finding.heap_unknown ? "unknown" : grouped(finding.heap_bytes), "good"))));

function drawOverview() {
  const descending = keyOf => (a, b) => keyOf(b).map((key, index) => key - keyOf(a)[index]).find(Boolean) ?? 0;
  const byRule = groupBy(report.findings, finding => finding.rule);
  const others = report.findings.filter(finding => !["padlint-padding", "padlint-budget"].includes(finding.rule));
  // A plan has all the orders and advice that save real bytes.
  const savings = (!census && byRule.get("padlint-padding") || [])
    .sort(descending(finding => [finding.heap_bytes, finding.bytes]));
  const advised = rows.filter(row => row.advice && !(census && row.advice.steps.length))
    .sort(descending(({advice, size}) => [advice.real_bytes ?? 0, advice.heap_bytes, size - advice.size]));
  const drawFindings = drawCards(finding => drawFinding(finding, [linkOrName(finding), " ", dim(drawPlace(finding))]));
  return [
    make("h2", {}, census || report.findings.length || advised.length ? "What to do first" : "No findings"),
    census && drawCensus(),
    section("Failed budgets", byRule.get("padlint-budget") ?? [], drawFindings),
    section("Bytes that a new order saves", savings, all => drawSome(all, drawSavings)),
    section(census ? "Advice that is withheld" : "Advice", advised, drawCards(row => drawAdvice(row, recordLink(row)))),
    section("Other findings", others, drawFindings),
    section("Errors: these records are missing from the report", report.errors.filter(error => error.file),
      drawCards(error => make("div", {className: "card failed errors"}, make("p", {}, drawCause(error)))))];
}
