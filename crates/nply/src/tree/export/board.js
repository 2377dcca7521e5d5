// Drawing a board. The game's text only ever becomes text nodes.

function element(tag, className, ...content) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...content);
  return made;
}

const circle = (r) => `M${50 - r} 50a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

const CROWN = "M30 64L26 38L40 49L50 32L60 49L74 38L70 64Z";

// For each symbol, its classes and its outline in a square of 100.
const PIECES = {
  "●": ["first filled", circle(41)],
  "○": ["second filled", circle(41)],
  X: ["first outline", "M25 25L75 75M75 25L25 75"],
  O: ["second outline", circle(28)],
  S: ["first filled", circle(16)],
  s: ["second filled", circle(16)],
  M: ["first filled", circle(29)],
  m: ["second filled", circle(29)],
  L: ["first filled", circle(43)],
  l: ["second filled", circle(43)],
  K: ["first filled", circle(41) + CROWN],
  k: ["second filled", circle(41) + CROWN],
};

// `content` is a symbol, or a list that holds the cell's text.
function drawCell(content) {
  if (Array.isArray(content)) return element("div", "cell", content[0]);
  const cell = element("div", content === " " ? "cell gap" : "cell");
  if (content in PIECES) {
    const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS(edges.namespaceURI, tag));
    svg.setAttribute("viewBox", "0 0 100 100");
    path.setAttribute("class", PIECES[content][0]);
    path.setAttribute("d", PIECES[content][1]);
    svg.append(path);
    cell.append(svg);
  }
  return cell;
}

// The cells that differ from the picture `before` are lighter.
function drawBoard(picture, before, sides) {
  const width = Math.max(1, ...picture.rows.map((row) => row.length));
  const grid = element("div", `grid ${picture.tiling}`);
  // A cell spans two columns of the grid, so that a row of hexagons can lie half a cell further on.
  const slant = picture.tiling === "hexagons" ? 1 : 0;
  grid.style.gridTemplateColumns = `auto repeat(${2 * width + slant * (picture.rows.length - 1)}, minmax(0, 1fr))`;
  const put = (item, x, y) => {
    item.style.gridArea = `${y + 2} / ${x < 0 ? 1 : 2 * x + 2 + slant * Math.max(y, 0)} / auto / span ${x < 0 ? 1 : 2}`;
    grid.append(item);
  };
  const label = (text) => element("div", "label", text ?? "");
  for (let x = 0; x < width; x++) put(label(picture.columnLabels[x]), x, -1);
  picture.rows.forEach((row, y) => {
    put(label(picture.rowLabels[y]), -1, y);
    for (let x = 0; x < width; x++) {
      const [cell, isHere] = [drawCell(row[x] ?? " "), (spot) => spot[0] === x && spot[1] === y];
      cell.classList.toggle("light", picture.tiling === "chequered" && (x + y) % 2 === 0);
      cell.classList.toggle("changed", String(row[x]) !== String(before.rows[y]?.[x]));
      cell.classList.toggle("decisive", picture.decisive.some(isHere));
      for (const [spot, name] of picture.names) if (isHere(spot)) cell.append(element("small", "", name));
      put(cell, x, y);
    }
  });
  const counts = picture.counts.map((count, side) => `${sides[side]} ${count}`).join(", ");
  const reserves = picture.reserves.flatMap(([symbol, left]) => [drawCell(symbol), element("span", "", `×${left}`)]);
  return [grid, element("div", "beside", counts, ...reserves)];
}

