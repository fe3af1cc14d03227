// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The tree of owners, one level at a time, as a treemap and as a table.
"use strict";

/** A smaller tile would have no room for its name. */
const LEAST_SHARE = 0.04;
const TILES_AT_LEAST = 3;

/** Halves `tiles` by weight, across the longer side of `box`, until each has its own. */
function layOutTiles(tiles, box) {
  if (tiles.length === 1) return [{...tiles[0], box}];
  const total = tiles.reduce((sum, tile) => sum + tile.footprint, 0);
  let count = 1, bytes = tiles[0].footprint;
  while (count < tiles.length - 1 && bytes + tiles[count].footprint / 2 < total / 2) bytes += tiles[count++].footprint;
  // A name needs more width than height.
  const [start, side] = box.width > 1.2 * box.height ? ["left", "width"] : ["top", "height"];
  const share = box[side] * bytes / total;
  return [
    ...layOutTiles(tiles.slice(0, count), {...box, [side]: share}),
    ...layOutTiles(tiles.slice(count), {...box, [start]: box[start] + share, [side]: box[side] - share})];
}

const sumOf = nodes => nodes.reduce((sum, node) => sum + node.footprint, 0);

/** The nodes that `node` is drawn as, which add up to it. */
function partsOf(node) {
  const own = node.footprint - sumOf(node.children);
  const all = own && node.children.length ? [...node.children, {...node, footprint: own, children: [], isOwn: true}]
    : [...node.children];
  all.sort((a, b) => b.footprint - a.footprint);
  const large = all.filter(part => part.footprint >= LEAST_SHARE * node.footprint).length;
  const shown = Math.max(large, large ? 1 : TILES_AT_LEAST), rest = all.slice(shown);
  return rest.length < 2 ? all : [...all.slice(0, shown),
    {name: `${grouped(rest.length)} smaller owners`, footprint: sumOf(rest), children: rest, isRest: true}];
}

function rootOwner() {
  const [name, children] = census.owners.length ? ["The heap", census.owners] : ["Static data", census.variables];
  return {name, children, footprint: sumOf(children)};
}

const nameOfOwner = node => node.isOwn ? `${node.name} itself` : node.name;

/** `path` is the indices that lead from the root to `node`. */
function drawOwnerParts(node, path) {
  const parts = partsOf(node).map((part, index) => ({...part, address: {owner: [...path, index].join("."), record: ""}}));
  if (!parts.length) return [];
  const drawTile = part => {
    const tile = link(part.address, make("b", {}, nameOfOwner(part)), make("span", {}, grouped(part.footprint)));
    const title = `${nameOfOwner(part)}: ${counted(part.footprint, "byte")}`;
    Object.assign(tile, {className: part.isRest ? "other" : "tint", title, ariaLabel: title});
    tile.style.cssText = Object.entries(part.box).map(([key, value]) => `${key}:${value}%;`).join("") +
      `--hue:${rowsOf(part)[0]?.real ? 140 : 210}`;
    return tile;
  };
  return [
    make("div", {className: "treemap"}, layOutTiles(parts, {left: 0, top: 0, width: 100, height: 100}).map(drawTile)),
    make("p", {className: "dim"}, "Area is bytes. The plan has a step for the record of a green tile."),
    make("table", {className: "owners"},
      make("tr", {}, make("th", {}, "Owner"), ["Count", "Bytes"].map(text => make("th", {className: "figure"}, text))),
      parts.map(part => make("tr", {}, make("td", {}, link(part.address, code(nameOfOwner(part)))),
        figure(part.isRest ? "" : grouped(part.count)), figure(grouped(part.footprint)))))];
}

/** The view of the owner at `address`, such as "0.2". */
function drawOwner(address) {
  const trail = [rootOwner()], path = [];
  for (const index of address.split(".")) {
    const part = partsOf(trail.at(-1))[index];
    if (!part?.children) break;
    trail.push(part);
    path.push(index);
  }
  const node = trail.at(-1);
  return [
    make("p", {}, trail.slice(0, -1).map((outer, depth) =>
      [link({owner: path.slice(0, depth).join(".")}, code(outer.name)), " \u203a "])),
    make("h2", {}, code(nameOfOwner(node))),
    make("p", {}, `It holds ${counted(node.footprint, "byte")}`,
      node.record ? [`, and ${grouped(node.count)} of `, linkOrName(node)]
        : node.count > 0 && ` in ${counted(node.count, "block")}`, "."),
    drawOwnerParts(node, path)];
}
